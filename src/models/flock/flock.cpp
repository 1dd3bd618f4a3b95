#include "models/flock/flock.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "flock_law.hpp"
#include "models/flock/lettering.hpp"
#include "models/flock/text_sequence.hpp"
#include "motes/error.hpp"
#include "motes/tools.hpp"

namespace motes::flock {
namespace {

/// The zone radius of a bird that has settled on its slot.
constexpr float settled_radius = 14;
constexpr std::size_t birds_per_letter = 40;
/// Finding eaten prey means waiting for the GPU, so a large one is searched less often.
constexpr std::size_t large_flock = 30'000;
constexpr Color predator_color{255, 64, 64};

ModelInfo describe_flock() {
  std::vector<Column> columns{{"x"}, {"y"}, {"z"}, {"vx"}, {"vy"}, {"vz"}, {"species"}};
  for (const char* name : {"hx", "hy", "hz", "crowding", "tightness", "drive", "slowest", "fastest",
                           "neighbors", "size", "slot_x", "slot_y", "settled"}) {
    columns.push_back({name, false});
  }
  std::vector<Tool> tools{repel_tool(), attract_tool(), add_tool(), erase_tool()};
  for (Tool& tool : attractor_tools()) tools.push_back(std::move(tool));
  std::vector<ModelInfo::Scalar> scalars{{.key = caught_key, .required = true},
                                         {.key = grabbed_key, .limits = {0, 1e6}}};
  for (const char* key : TextSequence::scalar_keys)
    scalars.push_back({.key = key, .required = true});
  return {
      .name = "flock",
      .title = "Flock",
      .summary =
          "Birds keep their distance, match their neighbors' heading and stay together, in three "
          "dimensions. They flee predators, circle attractors and spell any text.",
      .credit =
          "After \"Flocking Study 2\" by William Chyr, built on Robert Hodgin's flocking tutorial.",
      .showcase = "murmuration",
      .dimensions = 3,
      .law = &flock_law(),
      .params = param_table(),
      .columns = columns,
      .tools = tools,
      .measures = measure_list(),
      .scalars = scalars};
}

std::size_t count_of(const Params& params, std::string_view key) {
  return static_cast<std::size_t>(params[key].number());
}
float alarm_radius(const Params& params) { return std::sqrt(5.0f) * params["zone_radius"].real(); }

FlockLaw<>::Constants constants_of(const World& world) {
  const auto real = [&](std::string_view key) { return world.params[key].real(); };
  const float zone = real("zone_radius");
  const float low = real("separation_threshold");
  const float high = std::max(low, real("alignment_threshold"));
  const TextSequence sequence(world);
  const Brush brush = force_of(world.brush);
  return {.over_zone2 = 1 / (zone * zone),
          .alarm2 = 5 * zone * zone,
          .low = low,
          .high = high,
          .over_middle_band = 1 / std::max(high - low, 1e-6f),
          .over_outer_band = 1 / std::max(1 - high, 1e-6f),
          .separation = real("separation"),
          .alignment = real("alignment"),
          .cohesion = real("cohesion"),
          .current = real("current"),
          .current_seed = static_cast<std::uint32_t>(Random(world.seed, "current").bits()),
          .attractors = static_cast<int>(world.params["attractors"].list().size()),
          .attractor_pull = real("attractor_pull"),
          .center_pull = world.params["center_pull"].flag() && !sequence.running() ? 1.0f : 0.0f,
          .depth = world.params["flatten"].flag() ? 0.0f : 1.0f,
          .chase = real("chase"),
          .panic_limit = real("panic_limit"),
          .slot_weight = sequence.slot_weight(),
          .steering = sequence.steering(),
          .wind = sequence.wind(),
          .burst = sequence.burst(),
          .settled_zone = std::min(settled_radius / zone, 1.0f),
          .burst_seed = static_cast<std::uint32_t>(Random(world.seed, "burst").bits()),
          .brush_x = brush.at.x,
          .brush_y = brush.at.y,
          .brush_z = brush.at.z,
          .ray_x = brush.ray.x,
          .ray_y = brush.ray.y,
          .ray_z = brush.ray.z,
          .brush_radius = brush.radius,
          .brush_strength = brush.strength};
}

/// Where the birds will stay, if anything holds them.
std::optional<Box> bounds_of(const World& world) {
  const Params& params = world.params;
  const float depth = params["flatten"].flag() ? 0 : 1;
  if (const TextSequence sequence(world); sequence.running()) {
    const Vec3 half = sequence.text_size() * 0.6f + Vec3{30, 60, 0};
    return Box{half * -1, half};
  }
  // The frame ignores where attractors are dragged to, or the view would move during a drag.
  const bool has_attractors = !params["attractors"].list().empty();
  if (!has_attractors && !params["center_pull"].flag()) return std::nullopt;
  const float half = has_attractors ? 1.25f * alarm_radius(params) : 360;
  return Box{Vec3{-half, -half, -half * depth}, Vec3{half, half, half * depth}};
}

void add_birds(World& world, const Brush& brush) {
  const std::size_t first = add_particles(world, brush, 2 * brush.strength);
  Particles& birds = world.particles.write_from(first);
  for (std::size_t row = first; row < birds.size(); ++row) {
    birds.set_velocity(row, world.random("take off").of(birds.ids()[row]).on_sphere());
    initialize_bird(world, birds, row);
  }
}

/// The message gives code points, since the reader's font may lack the letters too.
std::string missing_letters_text(const std::u32string& missing) {
  constexpr std::size_t max_named = 4;
  std::vector<std::string> names;
  for (const char32_t letter : missing.substr(0, max_named))
    names.push_back(fmt::format("U+{:04X}", static_cast<std::uint32_t>(letter)));
  if (missing.size() > max_named)
    names.push_back(fmt::format("and {} more", missing.size() - max_named));
  return fmt::format(
      "The font lacks {} of the text's letters ({}), so the birds form squares or gaps there. It "
      "has Latin, Greek and Cyrillic.",
      missing.size(), joined(names));
}

class Flock final : public Model {
 public:
  Flock() : Model(describe_flock()) {}

  void settle(Params& params, std::uint64_t /*seed*/) const override {
    inked_letters_in(params["text"].text());  // Throws unless it is UTF-8.
    check_shape(params);
    if (count_of(params, "count") + count_of(params, "predators") > max_particles) {
      throw InputError("count and predators add up to more than the limit of 33,554,432 particles");
    }
  }

  std::vector<Change> revise(const Params& params, std::vector<Change> changes,
                             std::uint64_t /*seed*/) const override {
    Params after = params;
    after.set(changes);
    if (after["text"] == params["text"]) return changes;
    // These go first, so that the user's own values win.
    const std::size_t legible_count = birds_per_letter * inked_letters_in(after["text"].text());
    if (legible_count == 0) changes.insert(changes.begin(), {"center_pull", true});
    if (legible_count > count_of(params, "count"))
      changes.insert(changes.begin(), {"count", static_cast<double>(legible_count)});
    return changes;
  }

  void start(World& world) const override {
    set_population(world, false, count_of(world.params, "count"));
    set_population(world, true, count_of(world.params, "predators"));
    TextSequence::restart(world);
  }

  void adopt(World& world) const override {
    Particles& birds = world.particles.write();
    for (std::size_t row = 0; row < birds.size(); ++row) {
      if (const float species = birds[column::species][row]; species != 0 && species != 1) {
        throw InputError(
            fmt::format("particle {} has species {}, but it must be 0 for prey or 1 for a predator",
                        row, species));
      }
      initialize_bird(world, birds, row);
    }
    TextSequence::update_text(world);
  }

  void adapt(World& world, const Params& before) const override {
    const auto changed = [&](std::string_view key) { return world.params[key] != before[key]; };
    if (changed("count") || changed("predators")) remove_eaten(world);
    if (changed("count")) set_population(world, false, count_of(world.params, "count"));
    if (changed("predators")) set_population(world, true, count_of(world.params, "predators"));
    if (changed("count") || changed("text") || changed("shape") || changed("use_shape"))
      TextSequence::update_text(world);
  }

  Stepper stepper(const Params& params) const override {
    auto attractors = std::make_shared<LawTable>();
    for (const Value& point : params["attractors"].list()) {
      for (const Value& coordinate : point.list()) attractors->values.push_back(coordinate.real());
    }
    const float zone = params["zone_radius"].real();
    const bool has_predators = count_of(params, "predators") > 0;
    Pass pass{.table = attractors, .links = {{zone}}};
    if (has_predators)
      pass.links = {{zone, 0, 0},
                    {alarm_radius(params), 0, 1},
                    {alarm_radius(params), 1, 0},
                    {2 * zone, 1, 1}};
    return [pass, has_predators](World& world, PassRunner& runner) mutable {
      pass.constants = pack(constants_of(world));
      runner.run(pass, world.particles);
      if (has_predators && (!world.particles.on_device() || world.particles.size() < large_flock ||
                            world.step % 16 == 0))
        remove_eaten(world);
      TextSequence::advance_clock(world);
    };
  }

  void dab(World& world, const Brush& brush) const override {
    if (edit_attractors(world, brush)) return;
    if (brush.tool == "erase") {
      erase_particles(world.particles, brush);
    } else if (brush.tool == "add") {
      add_birds(world, brush);
      TextSequence::update_text(world);
    } else {
      push_particles(world.particles, brush);
    }
  }

  std::vector<double> measure(const World& world) const override { return measure_flock(world); }

  std::vector<Advice> advise(const World& world) const override {
    const std::u32string missing = letters_missing_in_font(world.params["text"].text());
    if (missing.empty()) return {};
    return {{.text = missing_letters_text(missing)}};
  }

  Fate judge(const World& world) const override {
    const double alignment = measure(world)[1];
    return alignment < 0.3 && !TextSequence(world).running() ? Fate::gas : Model::judge(world);
  }

  Drawing draw(const World& world) const override {
    const Params& params = world.params;
    const TextSequence sequence(world);
    Drawing drawing{.sprites = {.shape = Sprites::Shape::dart,
                                .radius = 6 * params["view.size"].real() * sequence.visibility(),
                                .tint = Sprites::Tint::heading,
                                .palette = {{110, 160, 255},
                                            {190, 150, 255},
                                            {255, 226, 190},
                                            {120, 235, 225},
                                            {110, 160, 255}},
                                .scale_column = column::size,
                                .accent_column = column::species,
                                .accent = predator_color,
                                .trail_light = 0.12f},
                    .bounds = bounds_of(world)};
    if (sequence.visibility() < 0.1f) drawing.sprites.shape = Sprites::Shape::none;
    if (params["view.color_by"].text() == "neighbors") {
      drawing.sprites.tint = Sprites::Tint::ramp;
      drawing.sprites.column = column::neighbors;
      drawing.sprites.range = {0, 50};
      drawing.sprites.palette = {{90, 130, 255}, {90, 225, 215}, {255, 240, 170}};
    }
    draw_attractors(params, drawing);
    if (count_of(params, "predators") > 0) {
      drawing.legend.push_back(
          {Mark::Shape::arrow, predator_color,
           fmt::format("Predators have caught {}", world.scalars.at(caught_key))});
    }
    return drawing;
  }
};

}  // namespace

const Model& model() {
  static const Flock flock;
  return flock;
}

}  // namespace motes::flock
