#include "support/rules.hpp"

#include "core/edit.hpp"
#include "io/preset.hpp"
#include "models/rule/rule.hpp"

namespace motes::test {

Scene rule_scene(const std::string& text, const std::vector<std::string>& settings,
                 std::uint64_t seed) {
  Scene scene(*rule::model_for(text));
  scene.seed = seed;
  for (const std::string& setting : settings)
    scene = edited(scene, {parse_setting(setting, scene.params)});
  return scene;
}

std::vector<double> column_of(const Simulation& simulation, const std::string& name) {
  const Particles& particles = simulation.world().particles.read();
  const auto column = particles[simulation.model().column(name).value()];
  std::vector<double> values;
  for (const std::uint32_t row : particles.rows_by_id()) values.push_back(column[row]);
  return values;
}

}  // namespace motes::test
