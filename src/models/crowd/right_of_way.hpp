#pragma once

#include <span>

#include "models/crowd/rules.hpp"
#include "models/lattice/neighborhood.hpp"

namespace motes::crowd {

/// Breaks arches, for the parameter `unjam`.
///
/// In a queue, a walker is blocked by somebody who is nearer to the way out. In an arch, it is
/// blocked only by walkers who are farther from it, and who are in turn blocked by it. Such a
/// walker has the right of way: those in its way step aside and pause, and any who have no room for
/// that pass the request on to their own neighbors.
class RightOfWay {
 public:
  /// The rules must outlive it.
  explicit RightOfWay(const Rules& rules) : rules_(rules) {}

  /// Changes the proposals of those who have the right of way and of those who must give way.
  void enforce(const StepContext& context, std::span<Proposal> proposals);

 private:
  /// The walker with the lower priority value goes first.
  struct Priority {
    bool has_given_way;
    float distance;
    std::uint32_t id;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison's 0 for a pointer.
    auto operator<=>(const Priority&) const = default;
  };

  /// Asks the walker in a row to move away from a cell.
  struct Request {
    std::uint32_t row;
    lattice::Cell cell;
  };

  template <class Visit>
  void for_each_blocker(std::uint32_t row, lattice::Cell cell, const Visit& visit) const;
  bool has_right_of_way(const StepContext& context, std::uint32_t row,
                        const Proposal& proposal) const;
  void clear_way(const StepContext& context, std::uint32_t leader, std::span<Proposal> proposals);
  void ask_blockers(std::uint32_t row, lattice::Cell cell);
  bool give_way(const StepContext& context, Request request, Priority leader, Proposal& proposal);

  const Rules& rules_;
  // All of these are filled anew in each step.
  lattice::Neighborhood neighborhood_;
  std::vector<Priority> priorities_;   ///< By row.
  std::vector<std::uint8_t> is_busy_;  ///< By row: whether it has led or been asked in this step.
  std::vector<Request> requests_;
};

}  // namespace motes::crowd
