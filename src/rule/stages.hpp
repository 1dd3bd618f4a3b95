#pragma once

#include <optional>

#include "rule/form.hpp"

namespace motes::rule {

/// The particles' columns: the position, the velocity, the species, and any others.
struct Layout {
  std::size_t dimensions = 2;
  std::size_t columns = 0;

  std::size_t species_column() const { return 2 * dimensions; }
};

/// What is wanted of a form.
struct Goals {
  std::vector<NodeId> columns{};  ///< New values for all of the particles' columns, or for none.
  std::vector<NodeId> scratch{};  ///< Values for the first scratch columns, left for a later pass.
  std::optional<NodeId> tally{};  ///< A value of each particle, whose mean the host may ask for.
  std::vector<NodeId> results{};  ///< Values that are the same for all particles.
  NodeId reach2 = 0;              ///< Neighbors are closer than the root of this.
};

/// One pass over the particles, with at most one loop over their neighbors. It reads only what
/// earlier stages wrote, so particles may take it in any order.
struct Stage {
  struct Write {
    NodeId node;
    std::size_t column;
  };

  /// A form of its own. Whatever is the same for all particles is a constant or an input. Column
  /// numbers continue from the particles' own into the scratch columns. `Node::passes` is 1 for
  /// what needs the loop's results.
  std::vector<Node> nodes;
  std::vector<Write> writes;
  /// For each input, its node in `Schedule::uniforms`. With a loop, the first is `Goals::reach2`.
  std::vector<NodeId> inputs;
  /// The nodes in `Schedule::uniforms` that are the means of consecutive scratch columns.
  std::vector<NodeId> averages;
  std::size_t first_averaged = 0;
  bool has_pairs = false;
};

/// The order of work for some goals. Only the last stage changes the particles.
struct Schedule {
  Schedule() = default;
  Schedule(const Form& form, const Goals& goals, Layout layout);

  std::vector<Node> uniforms;   ///< A form that the host evaluates, since particles all share it.
  std::vector<NodeId> results;  ///< In `uniforms`.
  std::vector<Stage> stages;
  std::size_t scratch_columns = 0;
  std::size_t tally_column = 0;  ///< Among the scratch columns.
};

/// The stage for the GPU, which computes by itself those inputs that need an average, so that the
/// host need not wait for it. An average's index is its scratch column. The inputs are those of
/// `stage`, and perhaps more.
Stage with_averages_inlined(const Stage& stage, std::span<const Node> uniforms);

}  // namespace motes::rule
