#include "models/crowd/tally.hpp"

#include "models/crowd/crowd.hpp"

namespace motes::crowd::tally {
namespace {

constexpr std::uint64_t outflow_seconds = 5;

std::string left_at(std::uint64_t second) {
  return "left_at_" + std::to_string(second % (outflow_seconds + 1));
}

}  // namespace

void note_for_outflow(World& world) {
  if (world.step % steps_per_second == 0)
    world.scalars[left_at(world.step / steps_per_second)] = world.scalar(left);
}

double outflow(const World& world) {
  if (world.step == 0) return 0;
  const std::uint64_t now = world.step / steps_per_second;
  const std::uint64_t since = now - std::min(now, outflow_seconds);
  return (world.scalar(left) - world.scalar(left_at(since))) * steps_per_second /
         static_cast<double>(world.step - since * steps_per_second);
}

double waiting_share(const Particles& walkers) {
  const auto states = walkers[columns::state];
  const auto waiting = std::count(states.begin(), states.end(), static_cast<float>(State::waiting));
  return states.empty() ? 0 : static_cast<double>(waiting) / static_cast<double>(states.size());
}

}  // namespace motes::crowd::tally
