#include "models/crowd/progress.hpp"

#include <limits>

namespace motes::crowd::progress {

using lattice::Cell;

namespace {

constexpr int steps_between_checks = 15;

/// The least distance that any of the corridor's walkers has had since one left.
std::string record_key(std::size_t group) { return "nearest_" + std::to_string(group); }
/// The steps since its last progress. It is absent unless walkers are on their way there.
std::string stall_key(std::size_t group) { return "stalled_" + std::to_string(group); }

/// The steps without progress that make a lock: ten seconds more than two of the longest waits.
double steps_until_locked(const Params& params) {
  return 10 * steps_per_second + 2 * params["max_wait"].number();
}

struct Foremost {
  float distance = std::numeric_limits<float>::infinity();
  std::uint32_t id = 0;
  std::size_t row = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison's 0 for a pointer.
  auto operator<=>(const Foremost&) const = default;
};

/// By each corridor's first group. The distance is infinite if nobody can get there.
std::vector<Foremost> foremost_walkers(const Particles& walkers, const Rules& rules) {
  std::vector<Foremost> foremost(rules.floor().groups().size());
  for (std::size_t row = 0; row < walkers.size(); ++row) {
    const std::size_t group = group_of(walkers, row);
    Foremost& best = foremost[rules.first_leaving_like(group)];
    best = std::min(
        best, {rules.distance(group, lattice::cell_of(walkers, row)), walkers.ids()[row], row});
  }
  return foremost;
}

bool are_all_locked(const World& world, std::size_t groups) {
  const double long_enough = steps_until_locked(world.params);
  bool is_any_locked = false;
  for (std::size_t group = 0; group < groups; ++group) {
    const auto stall = world.scalars.find(stall_key(group));
    if (stall == world.scalars.end()) continue;
    if (stall->second < long_enough) return false;
    is_any_locked = true;
  }
  return is_any_locked;
}

}  // namespace

void watch(World& world, const Rules& rules) {
  if (world.step % steps_between_checks != 0) return;
  const bool is_blocked_on_purpose = rules.floor().is_gate_closed() || world.brush.has_value();
  const std::vector<Foremost> foremost = foremost_walkers(world.particles.read(), rules);
  for (std::size_t group = 0; group < foremost.size(); ++group) {
    const float distance = foremost[group].distance;
    if (is_blocked_on_purpose || !std::isfinite(distance)) {
      forget(world, group);
      continue;
    }
    const auto [record, is_new] = world.scalars.try_emplace(record_key(group), distance);
    double& stall = world.scalars[stall_key(group)];
    stall = is_new || distance < record->second ? 0 : stall + steps_between_checks;
    record->second = std::min<double>(record->second, distance);
  }
}

void forget(World& world, std::size_t first_group) {
  world.scalars.erase(record_key(first_group));
  world.scalars.erase(stall_key(first_group));
}

void forget_outdated(World& world, const Params& before) {
  const auto changed = [&](std::string_view key) { return world.params[key] != before[key]; };
  const std::vector<Group> groups = groups_in(before);
  // Older snapshots have no records, so what `unjam` does must not depend on any from before it.
  if (!changed("unjam") && !changed("walls") && !changed("gate_closed") &&
      std::ranges::equal(groups, groups_in(world.params), &Group::leaves_like))
    return;
  for (std::size_t group = 0; group < groups.size(); ++group) forget(world, group);
}

std::vector<Advice> advice(const World& world) {
  if (world.params["unjam"].flag()) return {};
  const std::size_t groups = world.params["groups"].list().size();
  for (std::size_t group = 0; group < groups; ++group) {
    if (world.scalar(stall_key(group)) < steps_until_locked(world.params)) continue;
    return {{.text = "The crowd is locked: walkers block each other on their way out. With "
                     "unjam, they give way.",
             .action_label = "Unjam",
             .action = {{"unjam", true}}}};
  }
  return {};
}

void squeeze_past_if_locked(World& world, const Rules& rules, const StepContext& context,
                            std::span<Proposal> proposals) {
  const Floor& floor = rules.floor();
  if (!are_all_locked(world, floor.groups().size())) return;
  const std::vector<Foremost> foremost = foremost_walkers(context.walkers, rules);
  const auto first = std::min_element(foremost.begin(), foremost.end());
  if (!std::isfinite(first->distance)) return;
  const auto group = static_cast<std::size_t>(first - foremost.begin());
  const double record = world.scalar(record_key(group));

  const Cell from = lattice::cell_of(context.walkers, first->row);
  const lattice::Stencil body = lattice::Stencil::disc(floor.body_size());
  Cell to = from;
  lattice::Direction way = lattice::up;
  for (bool is_there = rules.has_left(group, from); !is_there;) {
    way = rules.steady_goal(context, first->row, to);
    to = to + lattice::step_of(way);
    is_there = rules.has_left(group, to) || (rules.distance(group, to) < record &&
                                             !body.without(from - to).meets(context.centers, to));
  }
  proposals[first->row] = {.cell = to,
                           .heading = static_cast<std::uint8_t>(way),
                           .state = State::evading,
                           .moves = true};
  world.scalars[stall_key(group)] = 0;
}

}  // namespace motes::crowd::progress
