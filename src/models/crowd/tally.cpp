#include "models/crowd/tally.hpp"

#include "core/text.hpp"
#include "models/crowd/crowd.hpp"

namespace motes::crowd::tally {
namespace {

constexpr std::uint64_t rate_seconds = 5;

/// The scalar that holds what `total` was at the start of a recent second.
std::string earlier_key(const char* total, std::uint64_t second) {
  return std::string(total) + "_at_" + std::to_string(second % (rate_seconds + 1));
}

}  // namespace

void note_for_rate(World& world, const char* total) {
  if (world.step % steps_per_second == 0)
    world.scalars[earlier_key(total, world.step / steps_per_second)] = world.scalar(total);
}

double recent_rate(const World& world, const char* total, double since) {
  const std::uint64_t now = world.step / steps_per_second;
  const std::uint64_t first = now - std::min(now, rate_seconds);
  const double steps = static_cast<double>(world.step) -
                       std::max(since, static_cast<double>(first * steps_per_second));
  if (steps < 1) return 0;
  return (world.scalar(total) - world.scalar(earlier_key(total, first))) * steps_per_second / steps;
}

bool is_empty(const World& world) {
  if (world.particles.size() > 0) return false;
  const Value::List& groups = world.params["groups"].list();
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (groups[i].at("inflow").number() > 0 &&
        world.scalar(admitted(i)) < groups[i].at("size").number())
      return false;
  }
  return true;
}

void note_occupancy(World& world) {
  if (!is_empty(world)) world.scalars[occupied_until] = static_cast<double>(world.step + 1);
}

double time_to_empty(const World& world) {
  const double steps =
      is_empty(world) ? world.scalar(occupied_until) : static_cast<double>(world.step);
  return rounded(steps * step_seconds(world.params), 12);
}

double waiting_share(const Particles& walkers) {
  const auto states = walkers[columns::state];
  const auto waiting = std::count(states.begin(), states.end(), static_cast<float>(State::waiting));
  return states.empty() ? 0 : static_cast<double>(waiting) / static_cast<double>(states.size());
}

}  // namespace motes::crowd::tally
