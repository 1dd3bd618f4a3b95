#include "models/life/formula.hpp"

#include "models/life/life.hpp"
#include "rule/diagnostic.hpp"

namespace motes::life {
namespace {

using rule::Number;
using rule::Op;
using rule::Scope;

/// The routine's inputs.
enum FormulaInput : std::size_t {
  reach_input,
  radius_input,
  core_radius_input,
  core_strength_input,
  gain_input
};

rule::Routine force_routine(const Params& params) {
  const std::size_t dimensions = dimensions_in(params);
  rule::Algebra algebra(dimensions);
  const auto input = [&](FormulaInput index) {
    return algebra.leaf(Op::input, Scope::parameters, index);
  };
  const auto coefficient = [&](std::size_t index) {
    return algebra.leaf(Op::coefficient, Scope::pair, index);
  };
  const bool by_pair = PairRadii(params).vary();
  const Number zero = algebra.constant(0);
  const Number r = algebra.distance();
  const Number radius = by_pair ? coefficient(1) : input(radius_input);
  const Number core_radius = by_pair ? coefficient(2) : input(core_radius_input);
  const std::vector<rule::Given> given{
      {"r", {r}}, {"a", {coefficient(0)}}, {"radius", {radius}}, {"core_radius", {core_radius}}};
  const Number typed = rule::expand_formula(algebra, params["formula"].text(), given);

  const Number overlap = apply(Op::max, 1.0f - algebra.quotient(r, core_radius)[0], zero);
  Number pull = select(is_finite(typed), typed, zero) - input(core_strength_input) * overlap;
  if (by_pair) pull = select(less(r, radius), pull, zero);
  const rule::Quantity force = algebra.sum(algebra.product(algebra.direction(), pull));

  const rule::Layout layout{.dimensions = dimensions, .columns = 2 * dimensions + 1};
  rule::Goals goals{.reach2 = (input(reach_input) * input(reach_input)).id};
  for (std::size_t column = 0; column < layout.columns; ++column) {
    Number value = algebra.leaf(Op::column, Scope::particle, column);
    if (const std::size_t axis = column - layout.dimensions; axis < layout.dimensions) {
      const Number kicked = value + input(gain_input) * force[axis];
      value = select(is_finite(kicked), kicked, value);
    }
    goals.columns.push_back(value.id);
  }
  return {algebra.form(), goals, layout};
}

std::shared_ptr<const LawTable> formula_table(const Params& params) {
  const PairRadii radii(params);
  const std::size_t coefficients = radii.vary() ? 3 : 1;
  const Value& matrix = params["matrix"];
  LawTable table{
      .species = matrix.list().size(), .coefficients = coefficients, .varying = coefficients};
  for (std::size_t i = 0; i < table.species; ++i) {
    for (std::size_t j = 0; j < table.species; ++j) {
      table.values.push_back(matrix[i][j].real());
      if (coefficients == 1) continue;
      table.values.push_back(static_cast<float>(radii.outer(i, j)));
      table.values.push_back(static_cast<float>(radii.core(i, j)));
    }
  }
  return std::make_shared<LawTable>(std::move(table));
}

rule::Formula host_formula(const Params& params) {
  const std::vector<rule::Formula::Input> inputs{{"r"}, {"a"}, {"radius"}, {"core_radius"}};
  try {
    return {params["formula"].text(), inputs};
  } catch (const rule::TextError& error) {
    throw rule::TextError(error.diagnostic(), "formula");
  }
}

}  // namespace

PullFormula::PullFormula(const Params& params) : formula_(host_formula(params)) {}

double PullFormula::operator()(double r, double a, double radius, double core_radius) const {
  const float pull =
      formula_(std::array{static_cast<float>(r), static_cast<float>(a), static_cast<float>(radius),
                          static_cast<float>(core_radius)});
  return std::isfinite(pull) ? pull : 0;
}

FormulaForce::FormulaForce(const Params& params)
    : routine_(force_routine(params)),
      table_(formula_table(params)),
      inputs_{0, params["radius"].real(), params["core_radius"].real(),
              params["core_strength"].real(), params["gain"].real()} {}

void FormulaForce::apply(Pass pass, PassRunner& runner, ParticleStore& particles) const {
  std::vector<float> inputs = inputs_;
  inputs[reach_input] = pass.links.front().reach;
  pass.variant = 0;
  pass.table = table_;
  pass.walls = nullptr;  // No particle moves here.
  routine_.run(inputs, std::move(pass), runner, particles);
}

}  // namespace motes::life
