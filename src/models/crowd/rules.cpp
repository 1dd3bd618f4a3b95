#include "models/crowd/rules.hpp"

namespace motes::crowd {

using lattice::Cell;
using lattice::Direction;

namespace {

/// Eighths of a turn from the goal step, in the order in which they are tried. Negative is right.
constexpr std::array sidesteps{-1, 1, -2, 2};
constexpr std::array back_steps{-3, 3, 4};

Direction direction_of(Cell step) {
  constexpr std::array<Direction, 9> by_row_and_column{5, 6, 7, 4, lattice::up, 0, 3, 2, 1};
  const int index = 3 * step.y + step.x + 4;
  return by_row_and_column[static_cast<std::size_t>(index)];
}

}  // namespace

Rules::Rules(const Params& params)
    : floor_(params),
      backward_(static_cast<Backward>(params.choice("backward"))),
      sides_at_random_(params["first_side"].text() == "random"),
      aims_at_nearest_(params["aim"].text() == "nearest"),
      max_wait_(params["max_wait"].integer()),
      unjam_(params["unjam"].flag()) {
  const lattice::Stencil body = lattice::Stencil::disc(floor_.body_size());
  for (const Cell step : lattice::steps) others_.push_back(body.without(Cell{} - step));
  if (params["pace"].text() == "measured") pace_.emplace(floor_.body_size());
  for (const Group& group : floor_.groups()) {
    std::size_t first_group = 0;
    while (!floor_.groups()[first_group].leaves_like(group)) ++first_group;
    first_groups_.push_back(first_group);
    if (first_group < routes_.size()) {
      routes_.push_back(routes_[first_group]);
    } else if (floor_.has_inner_walls() || !group.has_corridor()) {
      routes_.push_back(std::make_shared<const Route>(floor_, group));
    } else {
      routes_.emplace_back();
    }
  }
}

float Rules::distance(std::size_t group, Cell cell) const {
  if (routes_[group]) return routes_[group]->distance(cell);
  const Span corridor = floor_.groups()[group].corridor;
  const Cell mouth{std::clamp(cell.x, corridor.first, corridor.last), floor_.top_wall() - 1};
  // A walker who has strayed into another corridor goes on through that one.
  if (cell.y > mouth.y) return static_cast<float>(floor_.field().height - cell.y);
  return length(center_of(mouth - cell)) + static_cast<float>(floor_.field().height - mouth.y);
}

Direction Rules::goal_of(const Particles& walkers, std::size_t row, Cell at, float chance) const {
  const std::size_t group = group_of(walkers, row);
  const Route* route = routes_[group].get();
  if (!floor_.groups()[group].has_corridor()) return direction_of(route->downhill(at, chance));
  const Span corridor = floor_.groups()[group].corridor;
  const auto column = static_cast<int>(double{walkers[columns::aim][row]} * corridor.width());
  const Cell aim{
      aims_at_nearest_ ? std::clamp(at.x, corridor.first, corridor.last) : corridor.first + column,
      floor_.top_wall() - 1};
  const bool goes_straight =
      at.y > aim.y || (corridor.contains(at.x) && at.y >= aim.y - 2 * floor_.body_size());
  const Cell by_sight = goes_straight ? Cell{0, 1} : step_toward(center_of(aim - at), chance);
  return direction_of(route == nullptr ? by_sight : route->corrected(at, by_sight, chance));
}

bool Rules::is_free(const StepContext& context, Cell from, Direction way) const {
  const Cell step = lattice::step_of(way);
  if (!floor_.allows(from, step)) return false;
  if (context.pointer && is_under(context.pointer, from + step) &&
      dot(center_of(step), center_of(from) - context.pointer->at) < 0)
    return false;
  return !others_[static_cast<std::size_t>(way)].meets(context.centers, from + step);
}

Proposal Rules::propose(const StepContext& context, std::size_t row) const {
  const Particles& walkers = context.walkers;
  const Cell at = lattice::cell_of(walkers, row);
  const Proposal unchanged{.cell = at,
                           .wait = static_cast<int>(walkers[columns::wait][row]),
                           .retreat = static_cast<std::uint8_t>(walkers[columns::retreat][row]),
                           .heading = static_cast<std::uint8_t>(walkers[columns::heading][row]),
                           .state = state_of(walkers, row)};
  const auto waiting = [&](int steps) {
    return Proposal{at, steps, 0, unchanged.heading, State::waiting, false};
  };
  const auto moving = [&](Direction way, State state, int retreat = 0) {
    return Proposal{at + lattice::step_of(way),     0,     static_cast<std::uint8_t>(retreat),
                    static_cast<std::uint8_t>(way), state, true};
  };
  const bool flees = is_under(context.pointer, at);
  if (unchanged.wait > 0 && !flees) {
    Proposal proposal = waiting(unchanged.wait - 1);
    if (unjam_ && has_given_way(walkers, row)) proposal.state = State::evading;
    return proposal;
  }

  if (!flees && is_at_exit(group_of(walkers, row), at)) return waiting(0);

  Random random = context.random.of(walkers.ids()[row]);
  const auto choose_goal = [&] {
    if (context.pointer && flees)
      return lattice::direction_nearest(center_of(at) - context.pointer->at);
    return unjams() ? steady_goal(context, row, at) : goal_of(walkers, row, at, random.unit());
  };
  const Direction goal = choose_goal();
  if (pace_ && random.unit() >= pace_->chance_to_act(context.centers, at, goal)) return unchanged;

  if (unchanged.retreat > 0 && backward_ != Backward::never &&
      is_free(context, at, unchanged.heading))
    return moving(unchanged.heading, State::evading, unchanged.retreat - 1);
  if (is_free(context, at, goal)) return moving(goal, flees ? State::evading : State::free);

  const int side = sides_at_random_ && random.below(2) == 0 ? -1 : 1;
  for (const int eighths : sidesteps) {
    if (const Direction way = lattice::turned(goal, side * eighths); is_free(context, at, way))
      return moving(way, State::evading);
  }
  if (backward_ == Backward::at_once ||
      (backward_ == Backward::after_wait && unchanged.state == State::waiting)) {
    for (const int eighths : back_steps) {
      if (const Direction way = lattice::turned(goal, side * eighths); is_free(context, at, way))
        return moving(way, State::evading, random.below(3 * floor_.body_size()));
    }
  }
  return waiting(1 + random.below(max_wait_));
}

}  // namespace motes::crowd
