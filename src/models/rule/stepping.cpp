#include "models/rule/stepping.hpp"

#include <array>
#include <cfloat>
#include <limits>

#include "models/rule/declaration.hpp"
#include "models/rule/rule.hpp"
#include "motes/kit.hpp"
#include "rule/inputs.hpp"

namespace motes::rule {
namespace {

/// Counts the substeps, whose number per step may change.
constexpr const char* time_scalar = "time";
/// The pointer's last place, which stays when it leaves the world.
constexpr std::array<const char*, 3> mouse_scalars{"mouse_x", "mouse_y", "mouse_z"};

/// Asking the GPU whether all states are finite stalls it, so a large world is asked less often.
constexpr std::size_t large_world = 30'000;
constexpr std::uint64_t steps_between_checks = 32;

float reach_in(const Params& params) {
  if (params["reach"].number() == 0) return std::numeric_limits<float>::infinity();
  return std::max(params["reach"].real(), 1e-18f);  // Its square must not vanish.
}

std::vector<float> inputs_of(const CompiledRule& rule, const World& world) {
  const Params& params = world.params;
  std::vector<float> inputs(input::first_slider);
  const Vec3 size{params["world_width"].real(), params["world_height"].real(),
                  params["world_depth"].real()};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    inputs[input::world_size + axis] = size[axis];
    inputs[input::last_inside + axis] = std::nextafter(size[axis] / 2, 0.0f);
    inputs[input::mouse + axis] = static_cast<float>(world.scalar(mouse_scalars[axis]));
  }
  inputs[input::count] = static_cast<float>(world.particles.size());
  inputs[input::boundary] = static_cast<float>(params.choice("boundary"));
  inputs[input::reach] = reach_in(params);
  inputs[input::substeps] = params["substeps"].real();
  inputs[input::species_count] = params["species"].real();
  inputs[input::noise_seed] = static_cast<float>(Random(world.seed, "noise").bits() >> 40U);
  inputs[input::time] = static_cast<float>(world.scalar(time_scalar));
  for (const Slider& slider : rule.sliders) inputs.push_back(params[slider.name].real());
  return inputs;
}

void add_held_tool(const World& world, std::vector<float>& inputs) {
  if (!world.brush || world.brush->tool == hover_tool) return;
  inputs[input::mouse_down] = 1;
  if (world.brush->tool == pointer_tool) return;
  const Brush push = force_of(world.brush);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    inputs[input::push_center + axis] = push.at[axis];
    inputs[input::push_ray + axis] = push.ray[axis];
  }
  inputs[input::push_radius] = push.radius;
  // Velocities are per substep, so this gives the same motion for any number of substeps.
  inputs[input::push_strength] =
      push.strength / (inputs[input::substeps] * inputs[input::substeps]);
}

std::shared_ptr<const LawTable> matrix_table(const Params& params) {
  const Matrix matrix(params["matrix"]);
  LawTable table{.species = matrix.side(), .coefficients = 1, .varying = 1};
  for (const double cell : matrix.cells()) table.values.push_back(static_cast<float>(cell));
  return std::make_shared<LawTable>(std::move(table));
}

bool checks_finiteness(const World& world, bool is_last_substep) {
  if (world.scalar(stuck_scalar) != 0 || world.particles.size() == 0) return false;
  if (!world.particles.on_device()) return true;
  return is_last_substep &&
         (world.particles.size() < large_world || world.step % steps_between_checks == 0);
}

void run_start(const CompiledRule& rule, World& world, Particles& particles, std::size_t first,
               ColumnSet kept) {
  std::vector<float> inputs = inputs_of(rule, world);
  for (std::size_t column = 0; column < kept.size(); ++column)
    inputs[input::keeps_column + column] = kept[column] ? 1 : 0;
  const double share_not_finite =
      rule.start.run_rows(inputs, world.random("start").bits(), particles, first);
  if (share_not_finite > 0) world.scalars[bad_start_scalar] = 1;
}

}  // namespace

std::vector<ModelInfo::Scalar> scalar_declarations() {
  std::vector<ModelInfo::Scalar> scalars{{time_scalar}, {stuck_scalar}, {bad_start_scalar}};
  for (const char* key : mouse_scalars) scalars.push_back({.key = key, .limits = {-1e38, 1e38}});
  return scalars;
}

void start_rows(const CompiledRule& rule, World& world, std::size_t first, ColumnSet kept) {
  run_start(rule, world, world.particles.write_from(first), first, kept);
}

void confine(const CompiledRule& rule, World& world) {
  const Box domain = domain_of(world.params).box;
  Box inside{{-FLT_MAX, -FLT_MAX, -FLT_MAX}, {FLT_MAX, FLT_MAX, FLT_MAX}};
  for (std::size_t axis = 0; axis < rule.dimensions && !is_open(world.params); ++axis) {
    inside.min[axis] = domain.min[axis];
    inside.max[axis] = std::nextafter(domain.max[axis], 0.0f);
  }
  confine_strays(world.particles, inside,
                 [&](Particles& strays) { run_start(rule, world, strays, 0, ColumnSet().set()); });
}

Stepper make_stepper(std::shared_ptr<const CompiledRule> rule, const Params& params) {
  Pass pass{.links = {{reach_in(params)}}};
  if (rule->reads_matrix) pass.table = matrix_table(params);
  pass.domain = closed_domain_of(params);
  pass.walls = walls_for_pass(params, pass.domain);
  const int substeps = params["substeps"].integer();

  return [rule = std::move(rule), pass, substeps](World& world, PassRunner& runner) mutable {
    if (rule->reads_mouse && world.brush) {
      for (std::size_t axis = 0; axis < 3; ++axis)
        world.scalars[mouse_scalars[axis]] = world.brush->at[axis];
    }
    std::vector<float> inputs = inputs_of(*rule, world);
    add_held_tool(world, inputs);
    Random random = world.random("substep");
    double& time = world.scalars[time_scalar];
    for (int substep = 1; substep <= substeps; ++substep) {
      inputs[input::time] = static_cast<float>(time);
      pass.random_key = random.bits();
      rule->substep.run(inputs, pass, runner, world.particles);
      time += 1;
      if (checks_finiteness(world, substep == substeps) && rule->substep.tally(runner) > 0)
        world.scalars[stuck_scalar] = 1;
    }
  };
}

std::vector<double> measures_of(const CompiledRule& rule, const World& world) {
  const std::vector<float> values =
      rule.measure.results(inputs_of(rule, world), world.particles.read());
  std::vector<double> measures;
  measures.reserve(values.size());
  // Processors differ in the sign of a NaN, which tables would show.
  for (const float value : values) measures.push_back(std::isnan(value) ? NAN : value);
  return measures;
}

}  // namespace motes::rule
