#pragma once

#include <span>

#include "core/bin_sort.hpp"
#include "models/lattice/in_view.hpp"
#include "motes/particles.hpp"

namespace motes::lattice {

/// Agents sorted into bins, to find who is near whom. An agent's *slot* is its place in that
/// order, so agents that are near each other are near in memory.
class Neighborhood {
 public:
  /// An agent that another sees. They compare by distance, and then by id.
  struct Neighbor {
    std::uint64_t rank;
    std::uint32_t slot;

    int distance2() const { return static_cast<int>(rank >> 32U); }
    bool operator<(const Neighbor& other) const { return rank < other.rank; }
  };

  /// Memory for a search, which a thread keeps from one to the next.
  struct Scratch {
    std::vector<AgentRun> runs;
    std::vector<std::uint32_t> slots;    ///< Of the agents in view.
    std::vector<int> distances2;         ///< Of the same.
    std::vector<std::uint32_t> nearest;  ///< Indices into those two.
    std::vector<Neighbor> neighbors;
  };

  void index(const Particles& agents, const Field& field);

  std::size_t size() const { return ids_.size(); }
  std::uint32_t row(std::size_t slot) const { return sort_.order()[slot]; }
  Cell cell(std::size_t slot) const { return {xs_[slot], ys_[slot]}; }
  std::uint32_t id(std::size_t slot) const { return ids_[slot]; }
  /// A row of bins is 2 to this power of cells high.
  int row_shift() const { return bin_shift_.y; }

  /// The `count` nearest agents that one sees, or all if they are fewer, in no order. The search
  /// starts at the squared distance `guess`, which affects only its speed. The result lies in
  /// `scratch`.
  std::span<Neighbor> nearest(std::size_t slot, const Sight& sight, std::size_t count, int guess,
                              Scratch& scratch) const;
  bool sees_anyone(std::size_t slot, const Sight& sight) const;

  /// Calls `visit(begin, end, origin)` for runs of slots that include every agent at the given
  /// offsets from `center`. On a torus, `origin` is the image of the center that is near the run.
  template <class Visit>
  void for_each_run(Cell center, Area offsets, const Visit& visit) const {
    const Area area{center + offsets.min, center + offsets.max};
    if (!field_.wraps || (field_.contains(area.min) && field_.contains(area.max)))
      return for_each_run_in(area, center, visit);
    for (const int y : {-field_.height, 0, field_.height}) {
      for (const int x : {-field_.width, 0, field_.width}) {
        const Cell shift{x, y};
        const Area image{area.min + shift, area.max + shift};
        if (image.max.x >= 0 && image.max.y >= 0 && image.min.x < field_.width &&
            image.min.y < field_.height)
          for_each_run_in(image, center + shift, visit);
      }
    }
  }

 private:
  template <class Visit>
  void for_each_run_in(Area area, Cell origin, const Visit& visit) const {
    const Cell first = bin_of(field_.clamped(area.min));
    const Cell last = bin_of(field_.clamped(area.max));
    const std::span<const std::uint32_t> starts = sort_.starts();
    for (int y = first.y; y <= last.y; ++y)
      visit(starts[bins_.index_of({first.x, y})], starts[bins_.index_of({last.x, y}) + 1], origin);
  }

  Cell bin_of(Cell cell) const { return {cell.x >> bin_shift_.x, cell.y >> bin_shift_.y}; }
  Area shortest_ways() const;
  Area offsets_in(const Sight& sight, int distance2) const;
  bool is_shortest_way(Cell offset) const { return field_.offset({}, offset) == offset; }
  std::size_t look(std::size_t slot, const Sight& sight, int distance2, Scratch& scratch) const;
  std::span<Neighbor> nearest_of(std::size_t found, std::size_t count, int distance2,
                                 Scratch& scratch) const;

  Field field_;
  Field bins_;
  Cell bin_shift_;
  BinSort sort_;
  std::vector<int> xs_;
  std::vector<int> ys_;
  std::vector<std::uint32_t> ids_;
};

}  // namespace motes::lattice
