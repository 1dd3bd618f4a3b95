#include <limits>

#include "rule/scalar_math.hpp"
#include "rule/stage_law.hpp"

namespace motes::rule {
namespace {

class ReferenceStage {
 public:
  explicit ReferenceStage(const Job& job)
      : job_(job),
        law_(StageLaw::of(job)),
        nodes_(law_.stage.nodes),
        values_(nodes_.size()),
        best_(nodes_.size()) {
    for (NodeId id = 0; id < nodes_.size(); ++id) {
      const Node& node = nodes_[id];
      if (node.gathers()) {
        gathers_.push_back(id);
      } else if (node.scope == Scope::pair) {
        in_loop_.push_back(id);
      } else {
        (node.passes == 0 ? before_loop_ : after_loop_).push_back(id);
      }
    }
  }

  void update(std::size_t row) {
    throw_if_canceled();
    row_ = row;
    compute(before_loop_);
    if (law_.stage.has_pairs) loop_over_neighbors();
    compute(after_loop_);
    for (const auto& [node, column] : law_.stage.writes) job_.output(column)[row] = values_[node];
  }

  std::uint64_t candidates() const { return candidates_; }

 private:
  /// Of a pick: the key and then the id decide which neighbor wins.
  struct Rank {
    float key = std::numeric_limits<float>::infinity();
    std::uint32_t id = std::numeric_limits<std::uint32_t>::max();
  };

  void loop_over_neighbors() {
    for (const NodeId id : gathers_) {
      values_[id] = 0;
      best_[id] = {};
    }
    const std::size_t axes = law_.layout.dimensions;
    const Vec3 at{job_.in[0][row_], job_.in[1][row_], axes == 3 ? job_.in[2][row_] : 0};
    const Grid& grid = *job_.grid;
    for (const Link& link : job_.pass->links) {
      if (job_.layers->of(link.mover) != job_.layer_of(row_)) continue;
      const std::size_t layer = job_.layers->of(link.neighbor);
      for (const Run& run : grid.find_runs({at, at}, link.reach, layer, job_.bin_starts, runs_)) {
        candidates_ += run.end - run.begin;
        const Vec3 shift = grid.shift_to(run.image);
        for (other_ = run.begin; other_ < run.end; ++other_) {
          // In this order of operations, the two of a pair get exactly opposite offsets.
          for (std::size_t axis = 0; axis < axes; ++axis) {
            const float direct = job_.in[axis][other_] + (0 - at[axis]);
            offset_[axis] = scalar::minimum_image(direct + shift[axis], grid.short_period(axis));
          }
          if (other_ != row_ && dot(offset_, offset_) < StageLaw::input(job_, 0)) meet();
        }
      }
    }
  }

  void meet() {
    throw_if_canceled();
    compute(in_loop_);
    for (const NodeId id : gathers_) {
      const Node& node = nodes_[id];
      if (node.op == Op::sum) {
        values_[id] += values_[node.operand[0]];
        continue;
      }
      const Rank rank{values_[node.operand[1]], job_.ids[other_]};
      if (rank.key < best_[id].key || (rank.key == best_[id].key && rank.id < best_[id].id)) {
        best_[id] = rank;
        values_[id] = values_[node.operand[0]];
      }
    }
  }

  void compute(const std::vector<NodeId>& ids) {
    for (const NodeId id : ids) values_[id] = value_of(nodes_[id]);
  }

  float value_of(const Node& node) {
    const auto low_key = static_cast<std::uint32_t>(job_.pass->random_key);
    const auto high_key = static_cast<std::uint32_t>(job_.pass->random_key >> 32U);
    const LawTable* table = job_.pass->table.get();
    switch (node.op) {
      case Op::constant: return std::bit_cast<float>(node.index);
      case Op::input: return StageLaw::input(job_, node.index);
      case Op::column: return job_.input(node.index)[row_];
      case Op::other_column: return job_.input(node.index)[other_];
      case Op::id: return scalar::to_real(job_.ids[row_]);
      case Op::other_id: return scalar::to_real(job_.ids[other_]);
      case Op::random: return math_.rule_random(job_.ids[row_], node.index, low_key, high_key);
      case Op::pair_random:
        return math_.rule_pair_random(job_.ids[row_], job_.ids[other_], low_key, high_key);
      case Op::offset: return offset_[node.index];
      case Op::distance2: return dot(offset_, offset_);
      case Op::coefficient: {
        const std::size_t pair = job_.species[row_] * table->species + job_.species[other_];
        return table->values[pair * table->coefficients + node.index];
      }
      case Op::table: return table->values[static_cast<std::size_t>(values_[node.operand[0]])];
      default: return evaluate(node, values_);
    }
  }

  const Job& job_;
  const StageLaw& law_;
  const std::vector<Node>& nodes_;
  std::vector<NodeId> before_loop_, in_loop_, gathers_, after_loop_;
  std::vector<float> values_;
  std::vector<Rank> best_;
  std::vector<Run> runs_;
  scalar::RuleMath math_;
  std::size_t row_ = 0;
  std::size_t other_ = 0;
  Vec3 offset_;
  std::uint64_t candidates_ = 0;
};

}  // namespace

std::uint64_t reference_stage_kernel(const Job& job, std::size_t begin, std::size_t end) {
  ReferenceStage stage(job);
  for (std::size_t row = begin; row < end; ++row) stage.update(row);
  return stage.candidates();
}

}  // namespace motes::rule
