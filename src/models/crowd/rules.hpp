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
struct Moment {
  const Particles& walkers;
  const lattice::CellSet& centers;
  const std::optional<Brush>& pointer;
  Random random;
};

/// How walkers choose their steps. Threads may share it.
class Rules {
 public:
  explicit Rules(const Params& params);

  const Floor& floor() const { return floor_; }
  bool has_friction() const { return pace_.has_value(); }
  /// Whether a way leads from an open cell to a group's corridor.
  bool leads_out(std::size_t group, lattice::Cell cell) const {
    return routes_.empty() || routes_[group]->reaches(cell);
  }

  Proposal propose(const Moment& moment, std::size_t row) const;

 private:
  enum class Backward { never, after_wait, at_once };

  lattice::Direction goal_of(const Particles& walkers, std::size_t row, float chance) const;
  bool is_free(const Moment& moment, lattice::Cell from, lattice::Direction way) const;

  Floor floor_;
  std::vector<std::shared_ptr<const Route>> routes_;  ///< By group; none without drawn walls.
  std::vector<lattice::Stencil> others_;  ///< By direction: a step's end must have nobody there.
  std::optional<MeasuredPace> pace_;
  Backward backward_;
  bool sides_at_random_;
  int max_wait_;
};

/// Whether the pointer, as an obstacle, covers a cell.
inline bool is_under(const std::optional<Brush>& pointer, lattice::Cell cell) {
  return pointer && length(center_of(cell) - pointer->at) < pointer->radius;
}

}  // namespace motes::crowd
