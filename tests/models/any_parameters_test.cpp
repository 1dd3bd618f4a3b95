#include <rapidcheck.h>

#include "io/preset.hpp"
#include "models/registry.hpp"
#include "motes/matrix.hpp"
#include "support/catch.hpp"
#include "support/performances.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

/// Counts and sizes stay small, so that a case takes milliseconds.
const std::map<std::string, double> max_of{
    {"count", 40}, {"predators", 4}, {"species", 12}, {"size", 60}};

int below(int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); }

/// Mostly an end of the limits or some power of ten between them, since that is where sums
/// overflow.
double any_number(const Param& param) {
  Range limits = param.limits;
  if (max_of.contains(param.key)) limits.max = std::min(limits.max, max_of.at(param.key));
  if (param.key.starts_with("world_") && param.kind == Kind::integer) limits.max = 600;
  const double size = std::pow(10, below(60) - 40) * (below(2) == 0 ? 1 : -1);
  const std::array choices{limits.min, limits.max, size, std::abs(size),
                           std::lerp(limits.min, limits.max, below(100) / 100.0)};
  const double number =
      std::clamp(choices.at(static_cast<std::size_t>(below(5))), limits.min, limits.max);
  return param.kind == Kind::integer ? std::round(number) : number;
}

Value any_value(const Param& param, const Value& default_value, std::size_t species) {
  if (param.kind == Kind::number || param.kind == Kind::integer) return any_number(param);
  if (param.kind == Kind::toggle) return below(2) == 0;
  if (param.kind == Kind::choice) return *rc::gen::elementOf(param.choices);
  if (param.kind == Kind::text)
    return *rc::gen::element<std::string>("", " ", "i", "W\n\n.", "\u4e16");
  if (param.kind == Kind::matrix)
    return Matrix::of(species, [&](auto, auto) { return any_number(param.parts[0]); }).value();
  if (param.kind == Kind::record) {
    const Param part = *rc::gen::elementOf(param.parts);
    return default_value.with(part.key, any_value(part, default_value.at(part.key), species));
  }
  if (param.kind != Kind::list) return default_value;
  Value::List items = default_value.list();
  if (static_cast<double>(items.size()) < param.length.max)
    items.push_back(param.parts[0].validated(param.parts[0].initial));
  for (std::size_t i = 0; i < items.size(); ++i)
    items[i] = any_value(param.parts[i % param.parts.size()], items[i], species);
  return items;
}

/// Tries a new value for about one parameter in three. Those that the model refuses are left out.
void scramble_params(Simulation& simulation) {
  for (const Param& param : simulation.model().info().params) {
    if (param.selects_model) continue;  // It would replace the table.
    const Params& params = simulation.world().params;
    const auto species =
        static_cast<std::size_t>(params.has("species") ? params["species"].integer() : 1);
    if (below(3) == 0)
      try_apply(simulation, SetParams{{{param.key, any_value(param, params[param.key], species)}}});
  }
}

void check_survival(const Model& model) {
  Scene scene(model);
  if (scene.params.has("count")) scene.params.set("count", 30);
  Simulation simulation(scene, {.backend = below(4) == 0 ? Backend::reference : Backend::cpu,
                                .neighbors = Neighbors::grid,
                                .threads = 1});
  scramble_params(simulation);
  if (model.info().law != nullptr) {
    const double far = *rc::gen::element(1e30, -1e30, 1e19, 3.0);
    Rows rows(4, std::vector<double>(2 * model.info().dimensions, 0.5));
    rows[2].assign(rows[2].size(), far);
    rows[3][0] = far;
    if (below(4) > 0) try_apply(simulation, Open{with_particles(simulation.scene(), rows)});
  }
  RC_LOG() << preset_text(simulation.scene());
  Random random(static_cast<std::uint64_t>(below(1000)), "edits");
  for (int step = 0; step < 12; ++step) {
    simulation.step();
    RC_ASSERT(all_finite(simulation));
    if (const Command edit = random_edit(simulation.world(), model, random);
        step == 6 && std::holds_alternative<HoldBrush>(edit))
      simulation.apply(edit);
  }
  for (const double value : simulation.measure()) RC_ASSERT(std::isfinite(value));
  RC_ASSERT(std::isfinite(simulation.frame()->extent.size().x));
  simulation.judge();
}

}  // namespace

// CTest seeds RapidCheck through RC_PARAMS.
TEST_CASE("No parameters within the hard limits, coincident particles or runaway give a NaN") {
  for (const Model* model : all_models())
    CHECK(rc::check(model->info().name, [&] { check_survival(*model); }));
}

}  // namespace motes::test
