#include "cli/figures.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace motes {

std::vector<double> reported_measures(const Simulation& simulation) {
  constexpr int digits = 9;
  std::vector<double> values = simulation.measure();
  for (double& value : values) value = rounded(value, digits) + 0.0;  // No negative zero.
  return values;
}

std::string hash_text(const World& world) {
  return fmt::format("{:016x}", world.particles.read().hash());
}

}  // namespace motes
