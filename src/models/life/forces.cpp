#include <algorithm>

#include "life_law.hpp"
#include "models/life/formula.hpp"
#include "models/life/life.hpp"
#include "motes/tools.hpp"
#include "motes/walls.hpp"

namespace motes::life {
namespace {

enum Variant : int { tent, flat, exact_sine, original_sine, linear };

constexpr std::size_t coefficients = 4;
constexpr std::size_t curve_points = 160;
/// A link's reach must be above zero.
constexpr float min_reach = 1e-6f;

Variant variant_of(const Params& params) {
  if (params["law"].text() == "lj_sine")
    return params["sine"].text() == "exact" ? exact_sine : original_sine;
  if (params["law"].text() == "linear") return linear;
  return params["law"].text() == "tent" ? tent : flat;
}

/// Looks up the parameters of a pair of species.
class Pairs {
 public:
  explicit Pairs(const Params& params)
      : strengths_(params["matrix"]),
        radii_(params),
        core_strength_(params["core_strength"].number()),
        is_tent_(variant_of(params) == tent) {}

  /// As life.law lists them.
  std::array<float, coefficients> of(std::size_t i, std::size_t j) const {
    const double outer = radii_.outer(i, j);
    const double core = radii_.core(i, j);
    const double half_base = (outer - core) / 2;
    double strength = strengths_[i][j].number();
    if (is_tent_) strength = half_base > 1e-12 ? strength / half_base : 0;
    return {static_cast<float>(strength), static_cast<float>(outer),
            static_cast<float>(core > 1e-15 ? core_strength_ / core : 1e30),
            static_cast<float>(is_tent_ ? (core > 1e-15 ? core : 0) : outer * outer)};
  }

 private:
  Value strengths_;
  PairRadii radii_;
  double core_strength_;
  bool is_tent_;
};

std::shared_ptr<const LawTable> table_of(const Params& params) {
  const Pairs pairs(params);
  LawTable table{.species = species_count_in(params),
                 .coefficients = coefficients,
                 .varying = PairRadii(params).vary() ? coefficients : 1};
  for (std::size_t i = 0; i < table.species; ++i) {
    for (std::size_t j = 0; j < table.species; ++j) {
      for (const float value : pairs.of(i, j)) table.values.push_back(value);
    }
  }
  return std::make_shared<LawTable>(std::move(table));
}

/// The world's period along each axis on which the brush's center is within its radius of an edge.
Vec3 periods_in_reach(const Brush& brush, const Domain& domain) {
  Vec3 period = domain.period();
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (std::min(brush.at[axis], period[axis] - brush.at[axis]) >= brush.radius) period[axis] = 0;
  }
  return period;
}

/// The 3-D law has the same.
template <int variant = tent>
typename LifeLaw<variant>::Constants constants_of(const Params& params,
                                                  const std::optional<Brush>& held = {}) {
  const auto real = [&](std::string_view key) { return params[key].real(); };
  const double c3 = params["lj_c"].number() * params["lj_c"].number() * params["lj_c"].number();
  const Vec3 size = world_size(params);
  const Brush brush = force_of(held);
  const Vec3 brush_period = periods_in_reach(brush, domain_of(params));
  return {.law = variant_of(params),
          .core_strength = real("core_strength"),
          .lj_twelfth = static_cast<float>(params["lj_b"].number() * c3 * c3),
          .lj_sixth = real("lj_b"),
          .sine_amplitude = real("sine_amplitude"),
          .force_cap = real("force_cap"),
          .gain = real("gain"),
          .gravity = real("gravity"),
          .max_speed = real("max_speed"),
          .friction_decay = real("friction_decay"),
          .jitter = real("jitter"),
          .boundary = params.choice("boundary"),
          .width = size.x,
          .height = size.y,
          .depth = size.z,
          .last_x = std::nextafter(size.x, 0.0f),
          .last_y = std::nextafter(size.y, 0.0f),
          .last_z = std::nextafter(size.z, 0.0f),
          .brush_x = brush.at.x,
          .brush_y = brush.at.y,
          .brush_z = brush.at.z,
          .brush_radius = brush.radius,
          .brush_strength = brush.strength,
          .ray_x = brush.ray.x,
          .ray_y = brush.ray.y,
          .ray_z = brush.ray.z,
          .brush_period_x = brush_period.x,
          .brush_period_y = brush_period.y,
          .brush_period_z = brush_period.z};
}

template <class Pull>
std::vector<Vec3> sampled_curve(double radius, const Pull& pull) {
  const float reach = std::max(static_cast<float>(radius), min_reach);
  std::vector<Vec3> curve;
  for (std::size_t i = 1; i <= curve_points; ++i) {
    const float distance = reach * static_cast<float>(i) / curve_points;
    curve.push_back({distance, pull(distance)});
  }
  return curve;
}

template <int variant>
std::vector<Vec3> curve_of(const Params& params, std::size_t mover, std::size_t neighbor) {
  const auto pair = Pairs(params).of(mover, neighbor);
  LifeLaw<variant> law;
  law.k = constants_of<variant>(params);
  law.pair = pair.data();
  return sampled_curve(PairRadii(params).outer(mover, neighbor), [&](float distance) {
    return law.interact({}, {}, {}, scalar::offset_of(distance, 0, 0)).fx;
  });
}

std::vector<Vec3> formula_curve(const Params& params, std::size_t mover, std::size_t neighbor) {
  const PullFormula formula(params);
  const double a = params["matrix"][mover][neighbor].number();
  const double radius = PairRadii(params).outer(mover, neighbor);
  const double core = PairRadii(params).core(mover, neighbor);
  return sampled_curve(radius, [&](float r) {
    const double overlap = r < core ? 1 - r / core : 0;
    return static_cast<float>(formula(r, a, radius, core) -
                              params["core_strength"].number() * overlap);
  });
}

/// With it, the compiled law adds no force, and only does the rest of a step.
std::shared_ptr<const LawTable> table_of_zeros(std::size_t species) {
  return std::make_shared<LawTable>(
      LawTable{std::vector<float>(species * species * coefficients), species, coefficients, 0});
}

}  // namespace

float reach_of(const Params& params) {
  const Matrix radii(params["radii"]);
  if (radii.side() == 0) return params["radius"].real();
  return std::max(
      min_reach, static_cast<float>(*std::max_element(radii.cells().begin(), radii.cells().end())));
}

Stepper make_stepper(const Params& params) {
  Pass pass{.variant = variant_of(params), .table = table_of(params)};
  if (dimensions_in(params) == 3) pass.variant = pass.variant == tent ? 0 : 1;
  pass.domain = closed_domain_of(params);
  pass.walls = walls_for_pass(params, pass.domain);
  std::vector<Link> links;
  for (const Value& pair : params["passes"].list()) {
    const double radius = PairRadii(params).outer(static_cast<std::size_t>(pair[0].integer()),
                                                  static_cast<std::size_t>(pair[1].integer()));
    links.push_back(
        {std::max(min_reach, static_cast<float>(radius)), pair[0].integer(), pair[1].integer()});
  }
  if (links.empty()) links.push_back({.reach = reach_of(params)});

  std::optional<FormulaForce> formula;
  if (has_formula(params)) {
    formula.emplace(params);
    pass.table = table_of_zeros(species_count_in(params));
  }

  return [pass, links, formula](World& world, PassRunner& runner) mutable {
    pass.constants = pack(constants_of(world.params, world.brush));
    Random random = world.random("jitter");
    for (const Link& link : links) {
      pass.links = {link};
      pass.random_key = random.bits();
      if (formula) {
        formula->apply(pass, runner, world.particles);
        pass.links[0].reach = min_reach;
      }
      runner.run(pass, world.particles);
    }
  };
}

std::vector<Vec3> force_curve(const Params& params, std::size_t mover, std::size_t neighbor) {
  if (has_formula(params)) return formula_curve(params, mover, neighbor);
  constexpr std::array curves{curve_of<tent>, curve_of<flat>, curve_of<exact_sine>,
                              curve_of<original_sine>, curve_of<linear>};
  return curves.at(static_cast<std::size_t>(variant_of(params)))(params, mover, neighbor);
}

Range pull_range(const Params& params, Range matrix) {
  const double radius = reach_of(params);
  if (variant_of(params) == linear) return {matrix.min * radius, matrix.max * radius};
  if (!has_formula(params)) return matrix;
  // The nearest quarter is left out, since many formulas grow without bound there.
  constexpr int samples = 48;
  const PullFormula formula(params);
  double strongest = 0;
  for (int i = samples / 4; i < samples; ++i) {
    for (const double a : {matrix.min, matrix.max})
      strongest = std::max(strongest, std::abs(formula(radius * i / samples, a, radius,
                                                       params["core_radius"].number())));
  }
  return strongest > 0 ? Range{-strongest, strongest} : matrix;
}

void confine(World& world) {
  LifeLaw<> law;
  law.k = constants_of(world.params);
  if (world.params["boundary"].text() == "open") return;
  const Vec3 size = world_size(world.params);
  const Vec3 last{law.k.last_x, law.k.last_y, law.k.last_z};
  confine_strays(world.particles, {{}, last}, [&](Particles& particles) {
    for (std::size_t axis = 0; axis < particles.dimensions(); ++axis) {
      for (float& x : particles[axis]) x = law.confined_position(x, size[axis], last[axis]);
    }
  });
}

}  // namespace motes::life
