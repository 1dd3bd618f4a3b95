#include "rule/code.hpp"

#include <algorithm>
#include <bit>

namespace motes::rule {
namespace {

struct Place {
  Cell cell = 0;
  bool is_tile = true;
};

using Places = std::vector<std::optional<Place>>;

/// Something to do with a node's value once it is in the accumulator.
struct Task {
  Opcode opcode;
  NodeId node;
  Cell cell;
  std::optional<NodeId> factor{};  ///< Of `accumulate_product`.
};

Cell allocate(Code& code, std::size_t cells) {
  code.cells += cells;
  return static_cast<Cell>(code.cells - cells);
}

/// The opcodes for `accumulator op memory` and for `memory op accumulator`.
std::optional<std::pair<Opcode, Opcode>> binary_opcodes(Op op) {
  switch (op) {
    case Op::add: return {{Opcode::add, Opcode::add}};
    case Op::subtract: return {{Opcode::subtract, Opcode::subtract_from}};
    case Op::multiply: return {{Opcode::multiply, Opcode::multiply}};
    case Op::divide: return {{Opcode::divide, Opcode::divide_into}};
    case Op::min: return {{Opcode::min, Opcode::min_reversed}};
    case Op::max: return {{Opcode::max, Opcode::max_reversed}};
    case Op::less: return {{Opcode::less, Opcode::greater}};
    case Op::less_equal: return {{Opcode::less_equal, Opcode::greater_equal}};
    case Op::equal: return {{Opcode::equal, Opcode::equal}};
    case Op::not_equal: return {{Opcode::not_equal, Opcode::not_equal}};
    default: return std::nullopt;
  }
}

Instruction other_instruction(const Node& node) {
  switch (node.op) {
    case Op::negate: return {Opcode::negate};
    case Op::abs: return {Opcode::abs};
    case Op::floor: return {Opcode::floor};
    case Op::sqrt: return {Opcode::sqrt};
    case Op::other_column: return {.opcode = Opcode::load_other, .a = node.index};
    case Op::coefficient: return {.opcode = Opcode::load_coefficient, .a = node.index};
    default:
      return {.opcode = Opcode::call, .a = static_cast<std::uint32_t>(node.op), .b = node.index};
  }
}

/// Writes the program for some tasks. `places` has the nodes that are in memory when it starts.
class Emitter {
 public:
  Emitter(Code& code, std::span<const Node> nodes, Places places)
      : code_(code),
        nodes_(nodes),
        places_(std::move(places)),
        heights_(nodes.size()),
        uses_(nodes.size()),
        is_ordered_(nodes.size()),
        is_temporary_(nodes.size()) {
    for (NodeId id = 0; id < nodes.size(); ++id) {
      if (places_[id]) continue;
      heights_[id] = 1;
      for (const NodeId operand : nodes[id].operands())
        heights_[id] = std::max(heights_[id], heights_[operand] + 1);
    }
  }

  Program emit(const std::vector<Task>& tasks) && {
    std::vector<std::vector<NodeId>> orders(tasks.size());
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      if (const auto factor = tasks[i].factor) order(*factor, orders[i]);
      order(tasks[i].node, orders[i]);
    }
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      for (const NodeId id : orders[i]) compute(id);
      carry_out(tasks[i]);
    }
    program_.push_back({Opcode::end});
    return std::move(program_);
  }

 private:
  /// Appends what a node needs, depth first, so that most results are used at once. It keeps its
  /// own stack, since a long sum is as deep as it is long.
  void order(NodeId root, std::vector<NodeId>& ordered) {
    ++uses_[root];
    std::vector<NodeId> stack{root};
    while (!stack.empty()) {
      const NodeId id = stack.back();
      if (is_available(id)) {
        stack.pop_back();
      } else if (const auto operand = next_operand(nodes_[id])) {
        stack.push_back(*operand);
      } else {
        is_ordered_[id] = true;
        ordered.push_back(id);
        for (const NodeId each : operands_to_fetch(nodes_[id])) ++uses_[each];
      }
    }
  }

  /// All but a coefficient that is a factor, which the multiplication reads by itself.
  std::span<const NodeId> operands_to_fetch(const Node& node) const {
    if (node.op != Op::multiply) return node.operands();
    if (nodes_[node.operand[0]].op == Op::coefficient) return node.operands().last(1);
    return node.operands().first(nodes_[node.operand[1]].op == Op::coefficient ? 1 : 2);
  }

  bool is_available(NodeId id) const { return places_[id] || is_ordered_[id]; }

  /// The deepest that is still missing; but a condition comes last, to stay in the accumulator.
  std::optional<NodeId> next_operand(const Node& node) const {
    std::optional<NodeId> next;
    for (const NodeId operand : operands_to_fetch(node).subspan(is_choice(node) ? 1 : 0)) {
      if (!is_available(operand) && (!next || heights_[operand] > heights_[*next])) next = operand;
    }
    if (!next && is_choice(node) && !is_available(node.operand[0])) return node.operand[0];
    return next;
  }

  static bool is_choice(const Node& node) {
    return node.op == Op::select || node.op == Op::if_apart;
  }

  void emit_with(Opcode opcode, Place place) {
    const auto twin = static_cast<Opcode>(static_cast<int>(opcode) + 1);
    program_.push_back({.opcode = place.is_tile ? opcode : twin, .a = place.cell});
  }

  /// Stores the accumulator if its value will be needed and is nowhere else.
  void save_accumulator() {
    if (!held_ || uses_[*held_] == 0 || places_[*held_]) return;
    if (free_tiles_.empty()) free_tiles_.push_back(allocate(code_, tile_size));
    places_[*held_] = Place{free_tiles_.back()};
    is_temporary_[*held_] = true;
    program_.push_back({.opcode = Opcode::store, .a = free_tiles_.back()});
    free_tiles_.pop_back();
  }

  void release(NodeId id) {
    if (--uses_[id] == 0 && is_temporary_[id]) free_tiles_.push_back(places_[id].value().cell);
  }

  void take_into_accumulator(NodeId id) {
    if (held_ != id) {
      save_accumulator();
      emit_with(Opcode::load, places_[id].value());
      held_ = id;
    }
    release(id);
  }

  /// For the very next instruction, since the place may then be given to another value.
  Place take_from_memory(NodeId id) {
    if (held_ == id) save_accumulator();
    const Place place = places_[id].value();
    release(id);
    return place;
  }

  void compute(NodeId id) {
    const Node& node = nodes_[id];
    if (const auto fetched = operands_to_fetch(node); fetched.size() < node.operand_count) {
      take_into_accumulator(fetched[0]);
      save_accumulator();
      const NodeId coefficient = node.operand[node.operand[0] == fetched[0] ? 1 : 0];
      program_.push_back({.opcode = Opcode::multiply_coefficient, .a = nodes_[coefficient].index});
    } else if (const auto opcodes = binary_opcodes(node.op)) {
      compute_binary(node, opcodes->first, opcodes->second);
    } else if (is_choice(node)) {
      // The square of a distance is above zero just when it is not zero.
      take_into_accumulator(node.operand[0]);
      save_accumulator();
      const Place yes = take_from_memory(node.operand[1]);
      const Place no = take_from_memory(node.operand[2]);
      program_.push_back({Opcode::select, yes.is_tile, no.is_tile, yes.cell, no.cell});
    } else {
      for (Cell i = 0; i < node.operand_count; ++i) {
        take_into_accumulator(node.operand[i]);
        if (i + 1 < node.operand_count)
          program_.push_back(
              {.opcode = Opcode::store, .a = Code::arguments + (i + 1) * Cell{tile_size}});
      }
      save_accumulator();
      program_.push_back(other_instruction(node));
    }
    held_ = id;
  }

  void compute_binary(const Node& node, Opcode forward, Opcode reversed) {
    const bool reverses = held_ == node.operand[1];
    const NodeId first = node.operand[reverses ? 1 : 0];
    const NodeId second = node.operand[reverses ? 0 : 1];
    take_into_accumulator(first);
    const bool squares = first == second && node.op == Op::multiply;
    if (squares) release(second);
    save_accumulator();
    if (squares) {
      program_.push_back({Opcode::square});
    } else {
      emit_with(reverses ? reversed : forward, take_from_memory(second));
    }
  }

  void carry_out(const Task& task) {
    Instruction instruction{.opcode = task.opcode, .a = task.cell};
    if (task.factor) {
      const bool swaps = held_ == task.factor;
      take_into_accumulator(swaps ? *task.factor : task.node);
      instruction.b = take_from_memory(swaps ? task.node : *task.factor).cell;
    } else {
      take_into_accumulator(task.node);
    }
    program_.push_back(instruction);
    if (task.opcode == Opcode::store && !places_[task.node]) places_[task.node] = Place{task.cell};
  }

  Code& code_;
  std::span<const Node> nodes_;
  Places places_;
  std::vector<std::uint32_t> heights_;  ///< The longest chain of instructions that leads to a node.
  std::vector<std::uint32_t> uses_;     ///< Those that are still to come.
  std::vector<bool> is_ordered_;
  std::vector<bool> is_temporary_;
  std::vector<Cell> free_tiles_;
  std::optional<NodeId> held_;  ///< In the accumulator.
  Program program_;
};

/// The places of the leaves that the kernel fills in.
Places place_leaves(Code& code, std::span<const Node> nodes) {
  const auto is_distance = [&](NodeId id) {
    return nodes[id].op == Op::sqrt && nodes[nodes[id].operand[0]].op == Op::distance2;
  };
  const auto is_one = [&](NodeId id) {
    return nodes[id].op == Op::constant && std::bit_cast<float>(nodes[id].index) == 1;
  };
  Places places(nodes.size());
  for (NodeId id = 0; id < nodes.size(); ++id) {
    const Node& node = nodes[id];
    if (node.is_uniform()) {
      const Cell cell = allocate(code, 1);
      (node.op == Op::constant ? code.constants : code.inputs).push_back({cell, node.index});
      places[id] = Place{cell, false};
    } else if (node.op == Op::column) {
      code.reads.push_back({allocate(code, tile_size), node.index});
      places[id] = Place{code.reads.back().cell};
    } else if (node.op == Op::offset) {
      places[id] = Place{Code::offsets + node.index * Cell{tile_size}};
    } else if (node.op == Op::distance2) {
      places[id] = Place{Code::distances2};
    } else if (is_distance(id)) {
      code.reads_distances = true;
      places[id] = Place{Code::distances};
    } else if (node.op == Op::divide && is_one(node.operand[0]) && is_distance(node.operand[1])) {
      code.reads_inverse_distances = true;
      places[id] = Place{Code::inverse_distances};
    } else if (node.op == Op::coefficient) {
      code.reads_coefficients = true;
    }
  }
  return places;
}

/// The same nodes for neighbors that are all apart: each `if_apart` is passed over.
std::vector<Node> when_apart(std::vector<Node> nodes) {
  for (Node& node : nodes) {
    for (std::size_t i = 0; i < node.operand_count; ++i) {
      const Node& operand = nodes[node.operand[i]];
      if (operand.op == Op::if_apart) node.operand[i] = operand.operand[1];
    }
  }
  return nodes;
}

/// `totals` has the single vector of each sum and pick, and `ranks` that of each pick's key.
std::vector<Task> loop_tasks(std::span<const Node> nodes, const std::map<NodeId, Cell>& totals,
                             const std::map<NodeId, Cell>& ranks) {
  std::vector<Task> tasks;
  std::multimap<NodeId, Task> picks_by_key;
  std::map<NodeId, Cell> rank_by_key;
  for (const auto& [id, cell] : totals) {
    const NodeId value = nodes[id].operand[0];
    const auto& [a, b, c, fourth, fifth] = nodes[value].operand;
    if (nodes[id].op == Op::pick) {
      picks_by_key.emplace(nodes[id].operand[1], Task{Opcode::take, value, cell});
      rank_by_key.try_emplace(nodes[id].operand[1], ranks.at(id));
    } else if (nodes[value].op == Op::multiply && nodes[a].scope == Scope::pair &&
               nodes[b].scope == Scope::pair) {
      tasks.push_back({Opcode::accumulate_product, b, cell, a});
    } else {
      tasks.push_back({Opcode::accumulate, value, cell});
    }
  }
  for (const auto& [key, cell] : rank_by_key) {
    tasks.push_back({Opcode::choose, key, cell});
    const auto [first, end] = picks_by_key.equal_range(key);
    for (auto pick = first; pick != end; ++pick) tasks.push_back(pick->second);
  }
  return tasks;
}

/// Writes the programs up to the end of the loop, and adds what they leave in tiles to `places`.
void emit_loop(Code& code, const std::vector<Node>& nodes, Places& places) {
  std::vector<bool> is_invariant(nodes.size());
  for (const Node& node : nodes) {
    if (node.scope != Scope::pair && !node.gathers()) continue;
    for (const NodeId operand : node.operands())
      is_invariant[operand] = nodes[operand].scope == Scope::particle;
  }

  const Places at_start = places;
  Places in_loop = places;
  std::vector<Task> preparations;
  std::map<NodeId, Cell> totals;
  std::map<NodeId, Cell> ranks;
  for (NodeId id = 0; id < nodes.size(); ++id) {
    if (!is_invariant[id] && !nodes[id].gathers()) continue;
    const Code::Slice slice{places[id] ? places[id].value().cell : allocate(code, tile_size),
                            allocate(code, 1)};
    if (is_invariant[id]) {
      if (!places[id]) preparations.push_back({Opcode::store, id, slice.tile});
      in_loop[id] = Place{slice.single, false};
      code.invariants.push_back(slice);
    } else {
      totals[id] = slice.single;
      code.totals.push_back(slice);
    }
    if (nodes[id].op == Op::pick) ranks[id] = code.ranks.emplace_back(allocate(code, 2));
    places[id] = Place{slice.tile};
  }
  code.before_loop = Emitter(code, nodes, at_start).emit(preparations);
  code.careful_loop = Emitter(code, nodes, in_loop).emit(loop_tasks(nodes, totals, ranks));
  const std::vector<Node> apart = when_apart(nodes);
  code.loop = Emitter(code, apart, in_loop).emit(loop_tasks(apart, totals, ranks));
}

}  // namespace

Code::Code(const Stage& stage) {
  Places places = place_leaves(*this, stage.nodes);
  if (stage.has_pairs) emit_loop(*this, stage.nodes, places);
  std::vector<Task> tasks;
  for (const auto& [node, column] : stage.writes) {
    const std::optional<Place> place = places[node];
    const bool is_ready = place && place->is_tile;
    writes.push_back(
        {is_ready ? place->cell : allocate(*this, tile_size), static_cast<std::uint32_t>(column)});
    if (!is_ready) tasks.push_back({Opcode::store, node, writes.back().cell});
  }
  after_loop = Emitter(*this, stage.nodes, places).emit(tasks);
}

}  // namespace motes::rule
