#include "models/crowd/right_of_way.hpp"

#include "models/lattice/agents.hpp"
#include "motes/cancel.hpp"
#include "motes/parallel.hpp"

namespace motes::crowd {

using lattice::Cell;
using lattice::Direction;

namespace {

constexpr std::size_t rows_per_task = 1024;

Cell goal_cell(const Rules& rules, const StepContext& context, std::uint32_t row) {
  const Cell at = lattice::cell_of(context.walkers, row);
  return at + lattice::step_of(rules.steady_goal(context, row, at));
}

/// The directions, from the one that leads straightest along `away` to its opposite. Chance
/// reorders those that are nearly as good, so that no request fails in the same way forever.
std::array<Direction, lattice::directions> directions_along(Cell away, Random random) {
  std::array<std::pair<float, Direction>, lattice::directions> ranked;
  const float blur = length(center_of(away));
  for (Direction way = 0; auto& entry : ranked) {
    entry = {blur * random.unit() - dot(lattice::unit_of(way), center_of(away)), way};
    ++way;
  }
  std::sort(ranked.begin(), ranked.end());
  std::array<Direction, lattice::directions> ways{};
  std::transform(ranked.begin(), ranked.end(), ways.begin(),
                 [](const auto& entry) { return entry.second; });
  return ways;
}

/// Stays where it is, ready to move in the next step.
Proposal standing(const Particles& walkers, std::uint32_t row) {
  return {.cell = lattice::cell_of(walkers, row),
          .heading = static_cast<std::uint8_t>(walkers[columns::heading][row]),
          .state = State::waiting};
}

}  // namespace

void RightOfWay::enforce(const StepContext& context, std::span<Proposal> proposals) {
  const Particles& walkers = context.walkers;
  neighborhood_.index(walkers, rules_.floor().field());
  priorities_.resize(walkers.size());
  parallel_for(walkers.size(), rows_per_task, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      priorities_[row] = {has_given_way(walkers, row),
                          rules_.distance(group_of(walkers, row), lattice::cell_of(walkers, row)),
                          walkers.ids()[row]};
    }
  });

  std::vector<std::uint8_t> leads(walkers.size());
  parallel_for(walkers.size(), rows_per_task, [&](std::size_t begin, std::size_t end) {
    for (auto row = static_cast<std::uint32_t>(begin); row < end; ++row)
      leads[row] = has_right_of_way(context, row, proposals[row]) ? 1 : 0;
  });
  std::vector<std::uint32_t> leaders;
  for (std::uint32_t row = 0; row < leads.size(); ++row) {
    if (leads[row] != 0) leaders.push_back(row);
  }
  std::sort(leaders.begin(), leaders.end(),
            [&](std::uint32_t a, std::uint32_t b) { return priorities_[a] < priorities_[b]; });

  is_busy_.assign(walkers.size(), 0);
  for (const std::uint32_t leader : leaders) {
    throw_if_canceled();
    if (is_busy_[leader] == 0) clear_way(context, leader, proposals);
  }
}

/// Calls `visit` with the row of each walker that keeps the one in `row` off a cell.
template <class Visit>
void RightOfWay::for_each_blocker(std::uint32_t row, Cell cell, const Visit& visit) const {
  const int body = rules_.floor().body_size();
  const lattice::Area near{{1 - body, 1 - body}, {body - 1, body - 1}};
  neighborhood_.for_each_run(cell, near, [&](std::uint32_t begin, std::uint32_t end, Cell) {
    for (std::uint32_t slot = begin; slot < end; ++slot) {
      if (length2(neighborhood_.cell(slot) - cell) < body * body && neighborhood_.row(slot) != row)
        visit(neighborhood_.row(slot));
    }
  });
}

bool RightOfWay::has_right_of_way(const StepContext& context, std::uint32_t row,
                                  const Proposal& proposal) const {
  const Priority own = priorities_[row];
  if (own.has_given_way || !std::isfinite(own.distance)) return false;
  if (rules_.distance(group_of(context.walkers, row), proposal.cell) < own.distance) return false;
  const Cell goal = goal_cell(rules_, context, row);
  if (is_under(context.pointer, lattice::cell_of(context.walkers, row)) ||
      is_under(context.pointer, goal))
    return false;
  bool is_blocked = false;
  bool is_in_queue = false;
  for_each_blocker(row, goal, [&](std::uint32_t other) {
    is_blocked = true;
    is_in_queue = is_in_queue || priorities_[other] < own;
  });
  return is_blocked && !is_in_queue;
}

/// The request spreads breadth first, and ends at those who have room to step aside.
void RightOfWay::clear_way(const StepContext& context, std::uint32_t leader,
                           std::span<Proposal> proposals) {
  is_busy_[leader] = 1;
  proposals[leader] = standing(context.walkers, leader);
  requests_.clear();
  ask_blockers(leader, goal_cell(rules_, context, leader));
  const std::size_t blockers = requests_.size();
  bool has_cornered_one = false;
  for (std::size_t i = 0; i < requests_.size(); ++i) {
    const Request request = requests_[i];
    const bool can_give_way =
        give_way(context, request, priorities_[leader], proposals[request.row]);
    has_cornered_one = has_cornered_one || (i < blockers && !can_give_way);
  }
  // The cornered one has to go first. While the leader pauses, it can be asked to give way itself.
  if (has_cornered_one) proposals[leader] = rules_.paused(proposals[leader]);
}

void RightOfWay::ask_blockers(std::uint32_t row, Cell cell) {
  const auto first = std::ssize(requests_);
  for_each_blocker(row, cell, [&](std::uint32_t other) {
    if (is_busy_[other] != 0) return;
    is_busy_[other] = 1;
    requests_.push_back({other, cell});
  });
  // The order of the rows is no part of the world.
  std::sort(requests_.begin() + first, requests_.end(),
            [&](Request a, Request b) { return priorities_[a.row] < priorities_[b.row]; });
}

/// Steps aside, or asks others for the room to. Returns false if the walker can do neither.
bool RightOfWay::give_way(const StepContext& context, Request request, Priority leader,
                          Proposal& proposal) {
  const Cell at = lattice::cell_of(context.walkers, request.row);
  const Cell away = at - request.cell;
  proposal = standing(context.walkers, request.row);
  std::optional<Cell> to_be_cleared;
  for (const Direction way : directions_along(away, context.steady_random(request.row, at))) {
    const Cell step = lattice::step_of(way);
    if (length2(away + step) <= length2(away) || !rules_.floor().allows(at, step)) continue;
    if (rules_.is_free(context, at, way)) {
      proposal = rules_.paused(
          {.cell = at + step, .heading = static_cast<std::uint8_t>(way), .moves = true});
      return true;
    }
    if (to_be_cleared || is_under(context.pointer, at + step)) continue;
    bool all_may_be_asked = true;
    for_each_blocker(request.row, at + step, [&](std::uint32_t other) {
      all_may_be_asked = all_may_be_asked && leader < priorities_[other];
    });
    if (all_may_be_asked) to_be_cleared = at + step;
  }
  if (to_be_cleared) ask_blockers(request.row, *to_be_cleared);
  return to_be_cleared.has_value();
}

}  // namespace motes::crowd
