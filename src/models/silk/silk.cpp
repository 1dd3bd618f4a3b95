#include "models/silk/silk.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "motes/measures.hpp"
#include "motes/parallel.hpp"
#include "motes/roles.hpp"
#include "motes/tools.hpp"
#include "silk_law.hpp"

namespace motes::silk {
namespace {

using Law = SilkLaw<>;

enum : std::size_t { vorticity_column = 4, age_column, span_column, opacity_column };

/// The scalars that hold the phases, in turns. They are stored, and not derived from the step, so
/// that moving a slider causes no jump; and they are wrapped doubles, so that a day-long run stays
/// smooth.
constexpr std::array phase_names{"phase1", "phase2", "phase3", "phase4"};
constexpr std::size_t coverage_side = 20;
constexpr float default_count = 8000;

ModelInfo describe_silk() {
  std::vector<ModelInfo::Scalar> scalars;
  scalars.reserve(phase_names.size());
  for (const char* name : phase_names) scalars.push_back({.key = name, .required = true});
  return {
      .name = "silk",
      .title = "Silk flow",
      .summary =
          "Weightless particles ride a slowly changing, incompressible flow and leave glossy "
          "threads, colored by how fast the flow turns.",
      .credit = "After \"Silk Particle Simulation: Mathematical Formulation\" (marsultor/exalock).",
      .showcase = "silk",
      .law = &silk_law(),
      .params = param_table(),
      .view_defaults = {{"view.trail", 0.98}},
      .columns = {{"x"},
                  {"y"},
                  {"vx", false},
                  {"vy", false},
                  {"vorticity"},
                  {"age", false},
                  {"span", false},
                  {"opacity", false}},
      .tools = {repel_tool(), attract_tool(), add_tool(), erase_tool()},
      .measures =
          {{"mean_speed",
            "Mean speed",
            "The mean distance that particles moved in the last step, in sides of the square. It "
            "grows with dt. One that has just started counts 0, as all do at step 0.",
            {},
            "sides per step"},
           {"coverage", "Coverage",
            "The share of the cells of a 20 x 20 grid on the unit square that hold a particle. "
            "With "
            "fewer than about 2,000 particles inside, cells are empty by chance."},
           {"inside", "Share inside",
            "The share of particles within the unit square. Respawning also places some outside "
            "it, "
            "so with it the share stays under 1."}},
      .scalars = scalars};
}

double phase_after(const World& world, std::size_t term, double steps) {
  const double speed =
      (term < 3 ? world.params["phase_speeds"] : world.params["frequencies"])[term].number();
  const double turns = world.scalars.at(phase_names.at(term)) +
                       speed * world.params["dt"].number() * steps / (2 * std::numbers::pi);
  return turns - std::floor(turns + 0.5);
}

Law::Phases phases_after(const World& world, double steps) {
  const auto phase = [&](std::size_t term) {
    return static_cast<float>(phase_after(world, term, steps));
  };
  return {phase(0), phase(1), phase(2),
          world.params["amplitudes"][3].real() * on_circle(phase_after(world, 3, steps)).y};
}

Law::Constants constants_of(const World& world) {
  const auto real = [&](std::string_view key) { return world.params[key].real(); };
  const Value& amplitudes = world.params["amplitudes"];
  const Value& frequencies = world.params["frequencies"];
  const Brush brush = force_of(world.brush);
  return {.now = phases_after(world, 0),
          .halfway = phases_after(world, 0.5),
          .next = phases_after(world, 1),
          .amplitude1 = amplitudes[0].real(),
          .amplitude2 = amplitudes[1].real(),
          .amplitude3 = amplitudes[2].real(),
          .frequency1 = frequencies[0].real(),
          .frequency2 = frequencies[1].real(),
          .frequency3 = frequencies[2].real(),
          // Without any softening, the very center would divide by zero.
          .softening2 = std::max(real("softening") * real("softening"), 1e-14f),
          .flow_share = 1 - real("damping"),
          .wall = 4 * real("boundary_strength") * real("boundary_stiffness"),
          .dt = real("dt"),
          .respawn = world.params["respawn"].flag() ? 1 : 0,
          .shortest_life = std::min(real("lifetime_min"), real("lifetime_max")),
          .life_range = std::abs(real("lifetime_max") - real("lifetime_min")),
          .brush_x = brush.at.x,
          .brush_y = brush.at.y,
          .brush_radius = brush.radius,
          .brush_strength = brush.strength};
}

void take_step(World& world, PassRunner& runner) {
  runner.run({.constants = pack(constants_of(world)), .random_key = world.random("respawn").bits()},
             world.particles);
  for (std::size_t term = 0; term < phase_names.size(); ++term)
    world.scalars[phase_names.at(term)] = phase_after(world, term, 1);
}

/// Gives the particles from row `first` on a random age and their vorticity, and with `scatter` a
/// random position too.
void initialize_particles(World& world, std::size_t first, bool scatter) {
  Particles& particles = world.particles.write_from(first);
  const Law::Constants constants = constants_of(world);
  const float margin = constants.respawn != 0 ? 0.1f : 0;
  const FlowField flow = flow_of(world);
  const Random random = world.random("birth");
  parallel_for(particles.size() - first, 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = first + begin; row < first + end; ++row) {
      Random own = random.of(particles.ids()[row]);
      const float span = own.unit();
      particles[span_column][row] = span;
      particles[age_column][row] =
          own.unit() * (constants.shortest_life + constants.life_range * span);
      particles[opacity_column][row] = 1;
      if (scatter)
        particles.set_position(
            row, {own.between(-margin, 1 + margin), own.between(-margin, 1 + margin)});
      particles[vorticity_column][row] = flow(particles.position(row)).vorticity;
    }
  });
}

class Silk final : public Model {
 public:
  Silk() : Model(describe_silk()) {}

  void start(World& world) const override { adapt(world, world.params); }

  void adopt(World& world) const override { initialize_particles(world, 0, false); }

  void adapt(World& world, const Params& /*before*/) const override {
    const std::size_t count = count_in(world.params);
    if (count == world.particles.size()) return;
    Particles& particles = world.particles.write();
    particles.keep_oldest(count);
    initialize_particles(world, particles.append(count - particles.size()), true);
  }

  Stepper stepper(const Params& /*params*/) const override { return take_step; }

  void dab(World& world, const Brush& brush) const override {
    if (brush.tool == "add") {
      initialize_particles(world, add_particles(world, brush, 600 * brush.strength), false);
    } else if (brush.tool == "erase") {
      erase_particles(world.particles, brush);
    } else {
      push_particles(world.particles, brush);
    }
  }

  std::vector<double> measure(const World& world) const override {
    const Particles& particles = world.particles.read();
    std::array<bool, coverage_side * coverage_side> occupied{};
    double inside = 0;
    for (std::size_t row = 0; row < particles.size(); ++row) {
      const Vec3 cell = particles.position(row) * coverage_side;
      if (std::min(cell.x, cell.y) < 0 || std::max(cell.x, cell.y) >= coverage_side) continue;
      occupied.at(static_cast<std::size_t>(cell.y) * coverage_side +
                  static_cast<std::size_t>(cell.x)) = true;
      ++inside;
    }
    return {
        mean_speed(particles),
        static_cast<double>(std::count(occupied.begin(), occupied.end(), true)) / occupied.size(),
        inside / std::max(1.0, static_cast<double>(particles.size()))};
  }

  Fate judge(const World& world) const override {
    const std::vector<double> measures = measure(world);
    const auto [speed, coverage, inside] = std::tie(measures[0], measures[1], measures[2]);
    if (inside < 0.3) return Fate::flown_apart;
    if (coverage < 0.3) return Fate::speck;
    // Threads that cross the square in a few steps are a tangle, and no flow shows in them.
    return speed < 2e-4 ? Fate::frozen : (speed > 0.04 ? Fate::gas : Fate::lively);
  }

  Drawing draw(const World& world) const override {
    const Params& params = world.params;
    const double range = params["vorticity_range"].number();
    // More threads share the same light, or a large count would wash the picture out.
    const float crowding =
        std::max(1.0f, static_cast<float>(world.particles.size()) / default_count);
    Drawing drawing{.sprites = {.shape = Sprites::Shape::thread,
                                .radius = 0.001f * params["view.size"].real(),
                                .tint = Sprites::Tint::ramp,
                                .column = vorticity_column,
                                .range = {-range, range},
                                .palette = vorticity_palette(params),
                                .opacity_column = opacity_column,
                                .trail_light = 0.8f / crowding},
                    .bounds = field_box,
                    .fills = true};
    add_overlays(world, drawing);
    return drawing;
  }
};

}  // namespace

FlowField flow_of(const World& world) {
  return [constants = constants_of(world)](Vec3 point) {
    Law law;
    law.k = constants;
    const Law::Flow flow = law.flow_at(law.bounded(point.x), law.bounded(point.y), constants.now);
    return FlowSample{{flow.u, flow.v}, flow.vorticity, flow.psi};
  };
}

const Model& model() {
  static const Silk silk;
  return silk;
}

}  // namespace motes::silk
