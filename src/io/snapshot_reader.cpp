#include <algorithm>
#include <cfloat>
#include <map>

#include "core/columns.hpp"
#include "core/key_path.hpp"
#include "core/memory.hpp"
#include "core/text.hpp"
#include "io/archive.hpp"
#include "io/fields.hpp"
#include "io/files.hpp"
#include "io/preset.hpp"
#include "io/snapshot.hpp"
#include "io/track_fields.hpp"
#include "motes/roles.hpp"

namespace motes {
namespace {

constexpr Range any_float{-FLT_MAX, FLT_MAX};
/// Of the places and moves in commands, so that adding them to a position cannot overflow.
constexpr Range any_offset{-1e31, 1e31};
constexpr std::size_t max_pasted_columns = 32;
/// Scalars are counts, cells and phases.
constexpr Range any_scalar{-1e18, 1e18};

float float_in(const std::string& what, const Value& value, Range limits = any_float) {
  return static_cast<float>(number_in(what, value, limits));
}

Vec3 vector_in(const Value& object, const std::string& key, Range limits = any_float) {
  const Value::List& items = items_of(key, field_of(object, key));
  if (items.size() != 3) throw InputError(key + " must have three numbers");
  return {float_in(key, items[0], limits), float_in(key, items[1], limits),
          float_in(key, items[2], limits)};
}

/// New kinds of content come as new keys. Skipping one would silently give another world.
void require_known_keys(const Value& object, std::initializer_list<std::string_view> keys) {
  for (const auto& [key, value] : fields_of("a part of the header", object)) {
    if (std::ranges::find(keys, key) == keys.end())
      throw InputError("holds " + in_quotes(key) + ", which needs a newer Motes");
  }
}

Brush brush_from(const Value& value) {
  require_known_keys(value,
                     {"tool", "at", "previous", "ray", "begins", "radius", "strength", "species"});
  return {.tool = text_in(value, "tool"),
          .at = vector_in(value, "at"),
          .previous = vector_in(value, "previous"),
          .ray = vector_in(value, "ray"),
          .begins = field_of(value, "begins") == Value(true),
          .radius = float_in("radius", field_of(value, "radius"), {0, 1e6}),
          .strength = float_in("strength", field_of(value, "strength"), {0, 1e6}),
          .species = static_cast<int>(
              whole_number("species", field_of(value, "species"), 0, max_species))};
}

std::optional<Brush> brush_if_any(const Value& value) {
  return value == Value() ? std::nullopt : std::optional(brush_from(value));
}

std::vector<Change> changes_from(const Value& value) {
  std::vector<Change> changes;
  for (const Value& pair : items_of("a list of changes", value)) {
    if (items_of("a change", pair).size() != 2 || !pair[0].is_text())
      throw InputError("a change must be a key and a value");
    changes.push_back({pair[0].text(), pair[1]});
  }
  return changes;
}

EditSelection::Action selection_action_from(const Value& value) {
  require_known_keys(value,
                     {"particles", "move", "rotate", "throw", "recolor", "delete", "keep_only"});
  if (value.record().size() != 2)
    throw InputError("a selection must have particles and one action");
  if (value.find("move") != nullptr)
    return EditSelection::Move{vector_in(value, "move", any_offset)};
  if (value.find("throw") != nullptr)
    return EditSelection::Throw{vector_in(value, "throw", any_offset)};
  if (const Value* rotate = value.find("rotate")) {
    require_known_keys(*rotate, {"axis", "turns"});
    return EditSelection::Rotate{vector_in(*rotate, "axis", {-2, 2}),
                                 float_in("turns", field_of(*rotate, "turns"))};
  }
  if (const Value* recolor = value.find("recolor")) {
    require_known_keys(*recolor, {"species", "set"});
    std::vector<int> species;
    for (const Value& each : items_of("species", field_of(*recolor, "species")))
      species.push_back(static_cast<int>(whole_number("a species", each, 0, max_species)));
    return EditSelection::Recolor{std::move(species), changes_from(field_of(*recolor, "set"))};
  }
  if (value.find("delete") != nullptr) return EditSelection::Delete{};
  return EditSelection::KeepOnly{};
}

Neighbors neighbors_from(const Value& value) {
  return static_cast<Neighbors>(choice_among("neighbors", value, neighbors_names));
}

std::optional<Device> device_from(const Value& value) {
  if (value == Value()) return std::nullopt;
  constexpr std::array backends{"cpu", "gpu"};
  if (choice_among("backend", field_of(value, "backend"), backends) == 0) return Device{};
  return Device{text_in(value, "name")};
}

Look look_from(const Value& value) { return Look().with(changes_from(value)); }

/// Those of keys that an edit of a rule has taken away no longer matter.
std::vector<Change> bases_from(const Value& value, const Params& params) {
  std::vector<Change> bases = changes_from(value);
  std::erase_if(bases, [&](const Change& base) { return !params.has(motes::key_of(base.key)); });
  for (Change& base : bases)
    base.value = part_at(params.declaration(base.key), base.key).validated(base.value);
  return bases;
}

void check_ids(std::span<const std::uint32_t> ids) {
  std::vector<std::uint32_t> sorted(ids.begin(), ids.end());
  std::sort(sorted.begin(), sorted.end());
  if (std::adjacent_find(sorted.begin(), sorted.end()) != sorted.end())
    throw InputError("two particles have the same id");
}

class SnapshotReader {
 public:
  explicit SnapshotReader(const ArchiveReader& archive) : archive_(archive) {}

  std::shared_ptr<const Moment> moment(const Value& value) const {
    require_known_keys(value,
                       {"scene", "step", "changed", "scalars", "brush", "particles", "bases"});
    const auto start = std::make_shared<const Scene>(scene(field_of(value, "scene")));
    const Model& model = *start->model;
    World world{.params = start->params,
                .seed = start->seed,
                .step = whole_number("step", field_of(value, "step")),
                .particles = ParticleStore(particles(field_of(value, "particles"), model)),
                .brush = brush_if_any(field_of(value, "brush"))};
    world.params.set(changes_from(field_of(value, "changed")));
    model.settle(world.params, world.seed);
    for (const auto& [name, number] : fields_of("scalars", field_of(value, "scalars")))
      world.scalars[name] = number_in(name, number, any_scalar);
    check_stored_world(model, world);
    const Value* bases = value.find("bases");
    return std::make_shared<Moment>(
        Moment{start, std::move(world),
               bases != nullptr ? bases_from(*bases, start->params) : std::vector<Change>()});
  }

  /// `engine` holds until a command names another.
  std::shared_ptr<const Recording> recording(const Value& value, const Moment& last,
                                             EngineChoice engine) {
    require_known_keys(value, {"end", "commands"});
    Recording recording{.end = whole_number("end", field_of(value, "end"), last.world.step)};
    auto& commands = recording.commands;
    Look look;
    for (const Value& item : items_of("commands", field_of(value, "commands"))) {
      const std::uint64_t step = whole_number("a command's step", field_of(item, "step"),
                                              commands.empty() ? 0 : commands.back().step,
                                              commands.empty() ? last.world.step : recording.end);
      if (const Value* neighbors = item.find("neighbors"))
        engine.neighbors = neighbors_from(*neighbors);
      if (const Value* device = item.find("device")) engine.device = device_from(*device);
      if (const Value* overrides = item.find("look")) look = look_from(*overrides);
      Value::Record actions = item.record();
      std::erase_if(actions, [](const auto& field) {
        const std::string& key = field.first;
        return key == "step" || key == "neighbors" || key == "device" || key == "look";
      });
      if (actions.size() != 1) throw InputError("a command must have one action");
      const auto& [name, detail] = actions.front();
      const Model& model = *last.scene->model;
      const Command command =
          commands.empty() ? opening(name, detail, step, model) : edit(name, detail, model);
      commands.push_back({step, command, engine, uses_tool(command) ? look : Look()});
    }
    if (commands.empty()) throw InputError("the recording is empty");
    return std::make_shared<Recording>(std::move(recording));
  }

 private:
  Command opening(const std::string& name, const Value& detail, std::uint64_t step,
                  const Model& model) const {
    // By name, since an edit on the way may have selected another variant of the model.
    const auto is_of_model = [&](const Scene& start) {
      return start.model->info().name == model.info().name;
    };
    if (name == "open" && step == 0) {
      if (Scene start = scene(detail); is_of_model(start)) return Open{std::move(start)};
    } else if (name == "resume") {
      if (const auto start = moment(detail);
          is_of_model(*start->scene) && start->world.step == step)
        return Resume{start};
    }
    throw InputError("the recording does not begin by opening this model at its first step");
  }

  Command edit(const std::string& name, const Value& detail, const Model& model) {
    if (name == "set") return SetParams{changes_from(detail)};
    if (name == "hold") return HoldBrush{brush_if_any(detail)};
    if (name == "dab") return Dab{brush_from(detail)};
    if (name == "remove_species") return RemoveSpecies{whole_number(name, detail, 0, max_species)};
    if (name == "selection")
      return EditSelection{selected_ids(field_of(detail, "particles"), model),
                           selection_action_from(detail)};
    if (name == "paste") return paste(detail, model);
    throw InputError("its recording has the unknown command " + in_quotes(name) +
                     ", which needs a newer Motes");
  }

  std::shared_ptr<const ParticleIds> selected_ids(const Value& table, const Model& model) {
    const std::size_t count = count_of(table, model);
    const std::size_t block = whole_number("id", field_of(table.at("columns"), "id"));
    std::shared_ptr<const ParticleIds>& shared = selections_[block];
    if (shared) return shared;
    count_unpacked(count);
    ParticleIds ids(count);
    archive_.read(block, std::as_writable_bytes(std::span(ids)));
    if (std::ranges::adjacent_find(ids, std::greater_equal()) != ids.end())
      throw InputError("the ids of a selection must ascend");
    shared = std::make_shared<const ParticleIds>(std::move(ids));
    return shared;
  }

  Paste paste(const Value& value, const Model& model) {
    require_known_keys(value, {"particles", "at", "set"});
    const Value& table = field_of(value, "particles");
    NamedColumns pasted{.count = count_of(table, model)};
    const Value::Record& columns = table.at("columns").record();
    if (columns.empty() || columns.size() > max_pasted_columns)
      throw InputError("pasted particles must have 1 to 32 columns");
    count_unpacked(pasted.count * columns.size());
    for (const auto& [name, block] : columns) {
      auto& values = pasted.columns.emplace_back(name, pasted.count).second;
      read_column(table, {name}, values);
    }
    return {std::make_shared<const NamedColumns>(std::move(pasted)),
            vector_in(value, "at", any_offset), changes_from(field_of(value, "set"))};
  }

  /// A small file can hold any number of commands whose blocks pack well.
  void count_unpacked(std::size_t words) {
    unpacked_bytes_ += sizeof(float) * words;
    if (unpacked_bytes_ > available_memory() / 2)
      throw InputError("its recording selects and pastes more particles than fit into memory");
  }

  /// A table's count, once it is sure that there is memory and that each block holds so many.
  std::size_t count_of(const Value& table, const Model& model) const {
    const std::size_t count = whole_number("count", field_of(table, "count"), 0, max_particles);
    for (const auto& [name, block] : fields_of("columns", field_of(table, "columns")))
      archive_.expect(whole_number(name, block), sizeof(float) * count);
    check_memory(model, count);
    return count;
  }

  void read_column(const Value& table, const Column& column, std::span<float> values) const {
    archive_.read(whole_number(column.name, field_of(table.at("columns"), column.name)),
                  std::as_writable_bytes(values));
    check_column(column, values);
  }

  Particles particles(const Value& table, const Model& model) const {
    const std::vector<Column>& columns = model.info().columns;
    const std::size_t count = count_of(table, model);
    const Value& ids = field_of(table.at("columns"), "id");
    Particles particles(model.info().dimensions, model.info().columns);
    particles.resize(count);
    archive_.read(whole_number("id", ids), std::as_writable_bytes(particles.ids()));
    check_ids(particles.ids());
    for (std::size_t c = 0; c < columns.size(); ++c) read_column(table, columns[c], particles[c]);
    return particles;
  }

  Scene scene(const Value& value) const {
    require_known_keys(value, {"preset", "particles"});
    Scene scene = preset_from(field_of(value, "preset"));
    const Value* table = value.find("particles");
    if (table == nullptr) return scene;
    const std::vector<Column>& columns = scene.model->info().columns;
    ParticleTable start{.rows = count_of(*table, *scene.model)};
    for (std::size_t c = 0; c < columns.size(); ++c) {
      if (c >= scene.model->info().dimensions &&
          table->at("columns").find(columns[c].name) == nullptr)
        continue;
      std::vector<float> values(start.rows);
      read_column(*table, columns[c], values);
      start.columns[c] = std::move(values);
    }
    scene.particles = std::make_shared<ParticleTable>(std::move(start));
    return scene;
  }

  const ArchiveReader& archive_;
  std::map<std::size_t, std::shared_ptr<const ParticleIds>> selections_;  ///< By block.
  std::size_t unpacked_bytes_ = 0;
};

}  // namespace

Document parse_snapshot(std::string_view bytes) {
  const ArchiveReader archive(bytes);
  SnapshotReader reader(archive);
  const Value& header = archive.header();
  require_known_keys(header,
                     {"moment", "recording", "neighbors", "look", "made_on_gpu", "automation"});
  const auto moment = reader.moment(field_of(header, "moment"));

  // Format 1 does not say which device took which steps, only whether a GPU was involved.
  const bool is_format_1 = archive.format() == 1;
  const bool made_on_gpu = is_format_1 && field_of(header, "made_on_gpu") == Value(true);
  EngineChoice first_engine;
  if (is_format_1 && !made_on_gpu) first_engine.device = Device{};

  const Value* recording = header.find("recording");
  Document document(
      moment, recording != nullptr ? reader.recording(*recording, *moment, first_engine) : nullptr,
      is_format_1 ? Look() : look_from(field_of(header, "look")));
  document.neighbors = neighbors_from(field_of(header, "neighbors"));
  if (const Value* automation = header.find("automation"))
    document.automation =
        about("automation", [&] { return automation_from(*automation, archive); });
  if (made_on_gpu) {
    document.notes.emplace_back(
        "It was made on a GPU. On another device, continuing or replaying it gives slightly "
        "different "
        "results.");
  }
  return document;
}

}  // namespace motes
