#pragma once

#include <memory>

#include "models/crowd/pace.hpp"
#include "models/crowd/route.hpp"

namespace motes::crowd {

/// What a walker means to do in a step, and how that would leave it.
struct Proposal {
  lattice::Cell cell{};  ///< Where it would stand.
  int wait = 0;
  std::uint8_t retreat = 0;
  std::uint8_t heading = 0;
  State state = State::free;
  bool moves = false;
};

/// What all walkers see at the start of a step.
struct StepContext {
  const Particles& walkers;
  const lattice::CellSet& centers;
  const std::optional<Brush>& pointer;
  Random random;
  Random slow_random;  ///< The same for `Rules::steady_steps()` steps in a row.

  /// A walker's random numbers that last as long as it stays on a cell, or for a few steps.
  Random steady_random(std::size_t row, lattice::Cell at) const {
    return slow_random.of(walkers.ids()[row])
        .of(static_cast<std::uint64_t>(at.x))
        .of(static_cast<std::uint64_t>(at.y));
  }
};

/// Whether a walker pauses after giving way. Only then does one that evades have a wait.
inline bool has_given_way(const Particles& walkers, std::size_t row) {
  return state_of(walkers, row) == State::evading && walkers[columns::wait][row] > 0;
}

/// How walkers choose their steps. Threads may share it.
class Rules {
 public:
  explicit Rules(const Params& params);

  const Floor& floor() const { return floor_; }
  bool has_friction() const { return pace_.has_value(); }
  /// Whether a way leads from an open cell to a group's corridor, or to one of its exits.
  bool leads_out(std::size_t group, lattice::Cell cell) const {
    return !routes_[group] || routes_[group]->reaches(cell);
  }
  /// Whether a walker on this cell touches one of its group's exits.
  bool is_at_exit(std::size_t group, lattice::Cell cell) const {
    return !floor_.groups()[group].has_corridor() && routes_[group]->ends_at(cell);
  }
  bool has_left(std::size_t group, lattice::Cell cell) const {
    return cell.y >= floor_.field().height || (!floor_.is_gate_closed() && is_at_exit(group, cell));
  }

  /// How far a group's way out is from an open cell; infinite if there is none.
  float distance(std::size_t group, lattice::Cell cell) const;
  std::size_t first_leaving_like(std::size_t group) const { return first_groups_[group]; }

  Proposal propose(const StepContext& context, std::size_t row) const;
  bool is_free(const StepContext& context, lattice::Cell from, lattice::Direction way) const;

  /// Whether walkers give way. Behind a shut gate that would be of no use.
  bool unjams() const { return unjam_ && !floor_.is_gate_closed(); }
  /// Long enough for a crowd to make room for one step.
  int steady_steps() const { return 8 * floor_.body_size(); }
  /// The goal step from a cell, which stays the same while others make room for it.
  lattice::Direction steady_goal(const StepContext& context, std::size_t row,
                                 lattice::Cell at) const {
    return goal_of(context.walkers, row, at, context.steady_random(row, at).unit());
  }
  /// The proposal, followed by the pause of one who has given way.
  Proposal paused(Proposal proposal) const {
    proposal.state = State::evading;
    proposal.wait = floor_.body_size() + 1;
    return proposal;
  }

 private:
  enum class Backward { never, after_wait, at_once };

  lattice::Direction goal_of(const Particles& walkers, std::size_t row, lattice::Cell at,
                             float chance) const;

  Floor floor_;
  std::vector<std::size_t> first_groups_;  ///< By group: the first that has the same way out.
  std::vector<std::shared_ptr<const Route>> routes_;  ///< By group; null where sight is enough.
  std::vector<lattice::Stencil> others_;  ///< By direction: a step's end must have nobody there.
  std::optional<MeasuredPace> pace_;
  Backward backward_;
  bool sides_at_random_;
  bool aims_at_nearest_;
  int max_wait_;
  bool unjam_;
};

/// Whether the pointer, as an obstacle, covers a cell.
inline bool is_under(const std::optional<Brush>& pointer, lattice::Cell cell) {
  return pointer && length(center_of(cell) - pointer->at) < pointer->radius;
}

}  // namespace motes::crowd
