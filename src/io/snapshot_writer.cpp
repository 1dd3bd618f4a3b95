#include <map>
#include <utility>

#include "core/columns.hpp"
#include "io/archive.hpp"
#include "io/json.hpp"
#include "io/preset.hpp"
#include "io/snapshot.hpp"
#include "io/track_fields.hpp"

namespace motes {
namespace {

Value value_of(Vec3 vector) {
  return Value::List{double{vector.x}, double{vector.y}, double{vector.z}};
}

Value value_of(const std::optional<Brush>& brush) {
  if (!brush) return {};
  return Value::Record{{"tool", brush->tool},
                       {"at", value_of(brush->at)},
                       {"previous", value_of(brush->previous)},
                       {"ray", value_of(brush->ray)},
                       {"begins", brush->begins},
                       {"radius", double{brush->radius}},
                       {"strength", double{brush->strength}},
                       {"species", brush->species}};
}

/// As pairs, since one edit may name a key twice.
Value value_of(std::span<const Change> changes) {
  Value::List pairs;
  for (const Change& change : changes) pairs.emplace_back(Value::List{change.key, change.value});
  return pairs;
}

Value value_of(const std::optional<Device>& device) {
  if (!device) return {};
  if (!device->gpu) return Value::Record{{"backend", "cpu"}};
  return Value::Record{{"backend", "gpu"}, {"name", *device->gpu}};
}

/// Makes the header, and adds the columns that it names to the archive.
class SnapshotWriter {
 public:
  Value moment(const Moment& moment) {
    const Scene& start = *moment.scene;
    const World& world = moment.world;
    const Particles& particles = world.particles.read();
    Value::Record columns{{"id", block(particles.ids())}};
    for (std::size_t c = 0; c < particles.column_count(); ++c) {
      const Column& column = start.model->info().columns[c];
      check_column(column, particles[c]);  // What would never open must not replace a good file.
      columns.emplace_back(column.name, block(particles[c]));
    }
    Value::Record fields{{"scene", scene(start)},
                         {"step", static_cast<double>(world.step)},
                         {"changed", value_of(world.params.changes_since(start.params))},
                         {"scalars", Value::Record(world.scalars.begin(), world.scalars.end())},
                         {"brush", value_of(world.brush)},
                         {"particles", table(particles.size(), columns)}};
    if (!moment.bases.empty()) fields.emplace_back("bases", value_of(moment.bases));
    return fields;
  }

  Value recording(const Recording& recording) {
    Value::List commands;
    // The engine and the tools' look are written only where they change.
    EngineChoice engine_so_far;
    Look look_so_far;
    for (const auto& [step, command, engine, look] : recording.commands) {
      Value::Record fields{{"step", static_cast<double>(step)},
                           std::visit([&](const auto& each) { return field(each); }, command)};
      if (engine.neighbors && engine.neighbors != engine_so_far.neighbors)
        fields.emplace_back("neighbors", name_of(*engine.neighbors));
      if (engine.device != engine_so_far.device)
        fields.emplace_back("device", value_of(engine.device));
      engine_so_far = engine;
      if (uses_tool(command) && look != look_so_far) {
        fields.emplace_back("look", value_of(look.overrides()));
        look_so_far = look;
      }
      commands.emplace_back(fields);
    }
    return Value::Record{{"end", static_cast<double>(recording.end)}, {"commands", commands}};
  }

  ArchiveWriter archive;

 private:
  using Field = std::pair<std::string, Value>;

  static Field field(const SetParams& command) { return {"set", value_of(command.changes)}; }
  static Field field(const HoldBrush& command) { return {"hold", value_of(command.brush)}; }
  static Field field(const Dab& command) { return {"dab", value_of(command.brush)}; }
  static Field field(const RemoveSpecies& command) {
    return {"remove_species", static_cast<double>(command.species)};
  }
  Field field(const EditSelection& command) {
    Value& ids = selections_[command.ids.get()];
    if (ids == Value()) ids = table(command.ids->size(), {{"id", block(std::span(*command.ids))}});
    return {"selection", Value::Record{{"particles", ids},
                                       std::visit([](const auto& each) { return field(each); },
                                                  command.action)}};
  }
  static Field field(const EditSelection::Move& move) { return {"move", value_of(move.by)}; }
  static Field field(const EditSelection::Rotate& rotate) {
    return {"rotate",
            Value::Record{{"axis", value_of(rotate.axis)}, {"turns", double{rotate.turns}}}};
  }
  static Field field(const EditSelection::Throw& thrown) {
    return {"throw", value_of(thrown.velocity)};
  }
  static Field field(const EditSelection::Recolor& recolor) {
    return {"recolor",
            Value::Record{{"species", Value::List(recolor.species.begin(), recolor.species.end())},
                          {"set", value_of(recolor.changes)}}};
  }
  static Field field(const EditSelection::Delete& /*action*/) { return {"delete", true}; }
  static Field field(const EditSelection::KeepOnly& /*action*/) { return {"keep_only", true}; }
  Field field(const Paste& command) {
    Value::Record columns;
    for (const auto& [name, values] : command.particles->columns)
      columns.emplace_back(name, block(std::span(values)));
    return {"paste", Value::Record{{"particles", table(command.particles->count, columns)},
                                   {"at", value_of(command.at)},
                                   {"set", value_of(command.changes)}}};
  }
  static Field field(const Restart& /*command*/) {
    throw std::logic_error("a restart begins a new recording");
  }
  Field field(const Open& command) { return {"open", scene(command.scene)}; }
  Field field(const Resume& command) { return {"resume", moment(*command.moment)}; }

  template <class Word>
  Value block(std::span<const Word> words) {
    return static_cast<double>(archive.add(std::as_bytes(words)));
  }

  static Value table(std::size_t count, const Value::Record& columns) {
    return Value::Record{{"count", static_cast<double>(count)}, {"columns", columns}};
  }

  Value scene(const Scene& scene) {
    // Not settled: what the scene leaves to the seed must still be left to it after a resume.
    Value::Record fields{{"preset", preset_value(scene, scene.params)}};
    if (!scene.particles) return fields;
    Value::Record columns;
    for (const auto& [c, values] : scene.particles->columns)
      columns.emplace_back(scene.model->info().columns[c].name, block(std::span(values)));
    fields.emplace_back("particles", table(scene.particles->rows, columns));
    return fields;
  }

  std::map<const ParticleIds*, Value> selections_;  ///< So that a drag's ids are written once.
};

}  // namespace

std::string snapshot_bytes(const Document& document, std::vector<std::string>& warnings) {
  std::shared_ptr<const Moment> moment = document.moment;
  if (!moment) {
    moment = std::make_shared<Moment>(
        Moment{std::make_shared<Scene>(document.scene), document.scene.start()});
  }
  SnapshotWriter writer;
  Value::Record header{{"moment", writer.moment(*moment)},
                       {"neighbors", name_of(document.neighbors.value_or(Neighbors::automatic))},
                       {"look", value_of(document.look.overrides())}};
  const bool recorded = document.moment && document.recording;
  if (recorded) header.emplace_back("recording", writer.recording(*document.recording));
  if (const Automation automation = document.opening_automation();
      !automation.tracks.empty() || !automation.signals.empty())
    header.emplace_back("automation", automation_value(automation, writer.archive));
  const std::string text = compact_json(header);
  if (text.size() <= max_header_bytes) return writer.archive.finish(text);
  if (!recorded) throw std::runtime_error("the scene's parameters are too large for a snapshot");
  warnings.emplace_back(
      "the recording is too long to be kept, so the snapshot holds the present state without its "
      "timeline");
  return snapshot_bytes(document.without_recording(), warnings);
}

}  // namespace motes
