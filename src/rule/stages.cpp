#include "rule/stages.hpp"

#include <algorithm>

namespace motes::rule {
namespace {

/// Pass n computes the sums, picks and averages whose `Node::passes` is n. A stage ends by writing
/// what the next pass reads of other particles. Besides that, only sums and picks are stored: the
/// rest is computed again where it is needed, which is cheap beside a loop over neighbors.
class Scheduler {
 public:
  Scheduler(const Form& form, const Goals& goals, Layout layout, Schedule& schedule)
      : nodes_(form.nodes()),
        goals_(goals),
        layout_(layout),
        schedule_(schedule),
        live_(nodes_.size()),
        uniform_ids_(nodes_.size()),
        stored_in_(nodes_.size()) {}

  void run() {
    find_live_nodes();
    extract_uniforms();
    schedule_.scratch_columns = goals_.scratch.size();
    int passes = 0;
    for (const NodeId id : live_nodes()) passes = std::max<int>(passes, nodes_[id].passes);
    for (int pass = 0; pass < passes; ++pass) add_preparing_stage(pass);
    add_last_stage();
  }

 private:
  void find_live_nodes() {
    for (const auto* wanted : {&goals_.columns, &goals_.scratch, &goals_.results}) {
      for (const NodeId id : *wanted) live_[id] = true;
    }
    if (goals_.tally) live_[*goals_.tally] = true;
    mark_operands(nodes_, live_);
    if (std::ranges::none_of(live_nodes(), [&](NodeId id) { return nodes_[id].gathers(); })) return;
    live_[goals_.reach2] = true;
    mark_operands(nodes_, live_);
  }

  std::vector<NodeId> live_nodes() const {
    std::vector<NodeId> ids;
    for (NodeId id = 0; id < nodes_.size(); ++id) {
      if (live_[id]) ids.push_back(id);
    }
    return ids;
  }

  void extract_uniforms() {
    for (const NodeId id : live_nodes()) {
      Node node = nodes_[id];
      if (!node.is_uniform()) continue;
      if (node.op == Op::average) node = {.op = Op::average, .scope = Scope::moment};
      for (std::size_t i = 0; i < node.operand_count; ++i)
        node.operand[i] = uniform_ids_[node.operand[i]];
      uniform_ids_[id] = static_cast<NodeId>(schedule_.uniforms.size());
      schedule_.uniforms.push_back(node);
    }
    for (const NodeId id : goals_.results) schedule_.results.push_back(uniform_ids_[id]);
  }

  std::size_t new_scratch_column() { return layout_.columns + schedule_.scratch_columns++; }

  /// The stage that takes the loop of `pass`, if that has one, and prepares the pass after it.
  void add_preparing_stage(int pass) {
    Stage stage;
    stage.first_averaged = schedule_.scratch_columns;
    std::vector<bool> in_next_loop(nodes_.size());
    std::vector<bool> stores(nodes_.size());
    for (const NodeId id : live_nodes()) {
      const Node& node = nodes_[id];
      if (node.op == Op::average && node.passes == pass + 1) {
        schedule_.uniforms[uniform_ids_[id]].index =
            static_cast<std::uint32_t>(schedule_.scratch_columns);
        stage.writes.push_back({node.operand[0], new_scratch_column()});
        stage.averages.push_back(uniform_ids_[id]);
      }
      in_next_loop[id] = node.gathers() && node.passes == pass + 1;
      stores[id] = node.gathers() && node.passes == pass;
    }
    mark_operands(nodes_, in_next_loop);
    for (const NodeId id : live_nodes()) {
      if (!in_next_loop[id] || nodes_[id].op != Op::other) continue;
      const NodeId seen = nodes_[id].operand[0];
      if (nodes_[seen].op != Op::column && nodes_[seen].op != Op::id && !stored_in_[seen])
        stores[seen] = true;
    }

    std::vector<Stage::Write> stored;
    for (const NodeId id : live_nodes()) {
      if (stores[id]) stored.push_back({id, new_scratch_column()});
    }
    stage.writes.insert(stage.writes.end(), stored.begin(), stored.end());
    add(std::move(stage));
    for (const auto& [id, column] : stored) stored_in_[id] = column;
  }

  void add_last_stage() {
    Stage stage;
    for (std::size_t c = 0; c < goals_.columns.size(); ++c)
      stage.writes.push_back({goals_.columns[c], c});
    for (std::size_t c = 0; c < goals_.scratch.size(); ++c)
      stage.writes.push_back({goals_.scratch[c], layout_.columns + c});
    if (goals_.tally) {
      schedule_.tally_column = schedule_.scratch_columns;
      stage.writes.push_back({*goals_.tally, new_scratch_column()});
    }
    add(std::move(stage));
  }

  /// The leaf that a stage has in place of a node which it does not compute itself.
  std::optional<Node> leaf_for(NodeId id, std::size_t next_input) const {
    const Node& node = nodes_[id];
    const auto leaf = [&](Op op, std::size_t index) {
      return Node{.op = op, .scope = node.scope, .index = static_cast<std::uint32_t>(index)};
    };
    if (node.is_uniform() && node.op != Op::constant) return leaf(Op::input, next_input);
    if (const auto column = stored_in_[id]) return leaf(Op::column, *column);
    if (node.op != Op::other) return std::nullopt;
    const Node& seen = nodes_[node.operand[0]];
    if (seen.op == Op::id) return leaf(Op::other_id, 0);
    return leaf(Op::other_column, stored_in_[node.operand[0]].value_or(seen.index));
  }

  /// Gives a stage, whose writes still name nodes of the whole form, its own nodes.
  void add(Stage stage) {
    if (stage.writes.empty()) return;
    std::vector<bool> needed(nodes_.size());
    for (const Stage::Write& write : stage.writes) needed[write.node] = true;
    for (auto id = static_cast<NodeId>(nodes_.size()); id-- > 0;) {
      if (!needed[id] || leaf_for(id, 0)) continue;
      stage.has_pairs = stage.has_pairs || nodes_[id].gathers();
      for (const NodeId operand : nodes_[id].operands()) needed[operand] = true;
    }
    if (stage.has_pairs) stage.inputs.push_back(uniform_ids_[goals_.reach2]);

    std::vector<NodeId> own_ids(nodes_.size());
    for (NodeId id = 0; id < nodes_.size(); ++id) {
      if (!needed[id]) continue;
      Node node = leaf_for(id, stage.inputs.size()).value_or(nodes_[id]);
      if (node.op == Op::input) stage.inputs.push_back(uniform_ids_[id]);
      node.passes = node.gathers() ? 1 : 0;
      for (std::size_t i = 0; i < node.operand_count; ++i) {
        node.operand[i] = own_ids[node.operand[i]];
        node.passes = std::max(node.passes, stage.nodes[node.operand[i]].passes);
      }
      own_ids[id] = static_cast<NodeId>(stage.nodes.size());
      stage.nodes.push_back(node);
    }
    for (Stage::Write& write : stage.writes) write.node = own_ids[write.node];
    schedule_.stages.push_back(std::move(stage));
  }

  std::span<const Node> nodes_;
  const Goals& goals_;
  Layout layout_;
  Schedule& schedule_;
  std::vector<bool> live_;
  std::vector<NodeId> uniform_ids_;
  std::vector<std::optional<std::size_t>> stored_in_;  ///< The column that an earlier stage wrote.
};

}  // namespace

Schedule::Schedule(const Form& form, const Goals& goals, Layout layout) {
  Scheduler(form, goals, layout, *this).run();
}

Stage with_averages_inlined(const Stage& stage, std::span<const Node> uniforms) {
  const auto needs_average = [&](NodeId id) {
    return uniforms[id].op == Op::average || uniforms[id].passes > 0;
  };
  std::vector<bool> needed(uniforms.size());
  for (const NodeId id : stage.inputs) needed[id] = needs_average(id);
  for (auto id = static_cast<NodeId>(uniforms.size()); id-- > 0;) {
    if (!needed[id] || !needs_average(id)) continue;
    for (const NodeId operand : uniforms[id].operands()) needed[operand] = true;
  }

  Stage inlined = stage;
  inlined.nodes.clear();
  const auto add = [&](Node node, const std::vector<NodeId>& new_ids) {
    for (std::size_t i = 0; i < node.operand_count; ++i) node.operand[i] = new_ids[node.operand[i]];
    inlined.nodes.push_back(node);
    return static_cast<NodeId>(inlined.nodes.size() - 1);
  };
  std::vector<NodeId> of_uniform(uniforms.size());
  for (NodeId id = 0; id < uniforms.size(); ++id) {
    if (!needed[id]) continue;
    Node node = uniforms[id];
    if (needs_average(id)) {
      node.scope = stage.has_pairs ? Scope::pair : Scope::particle;  // At worst, for its cost.
    } else {
      node = {.op = Op::input, .index = static_cast<std::uint32_t>(inlined.inputs.size())};
      inlined.inputs.push_back(id);
    }
    of_uniform[id] = add(node, of_uniform);
  }
  std::vector<NodeId> of_own;
  for (const Node& node : stage.nodes) {
    const bool is_inlined = node.op == Op::input && needs_average(stage.inputs[node.index]);
    of_own.push_back(is_inlined ? of_uniform[stage.inputs[node.index]] : add(node, of_own));
  }
  for (Stage::Write& write : inlined.writes) write.node = of_own[write.node];
  return inlined;
}

}  // namespace motes::rule
