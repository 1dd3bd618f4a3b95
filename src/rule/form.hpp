#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

/// The typed form of a rule: single-precision numbers only, with vectors taken apart and functions
/// expanded. Every backend is generated from it.
namespace motes::rule {

enum class Op : std::uint8_t {
  // Leaves, which `Node::index` tells apart.
  constant,     ///< The index holds its bits.
  input,        ///< A parameter, the time, or another number from the host.
  column,       ///< Of the particle.
  id,           ///< As a number.
  random,       ///< The particle's n-th of this substep.
  offset,       ///< To the neighbor, along one axis.
  distance2,    ///< The square of the distance to the neighbor.
  coefficient,  ///< Of the pair's species, as they are in their column.
  pair_random,
  other_column,  ///< Only in a `Stage`, where it takes the place of `other`.
  other_id,      ///< Likewise.

  // Those that read other particles.
  other,    ///< The operand at the neighbor.
  sum,      ///< Of the operand over the neighbors.
  pick,     ///< The first operand at the neighbor where the second is least; zero without one.
  average,  ///< Of the operand over all particles.
  table,    ///< The entry of the pass's table at the operand, which is whole and in range.

  // Pure functions of the operands. A comparison gives 1 or 0.
  add,
  subtract,
  multiply,
  divide,
  min,  ///< a < b ? a : b
  max,  ///< a > b ? a : b
  less,
  less_equal,
  equal,
  not_equal,
  negate,
  abs,
  floor,
  sqrt,
  select,    ///< a != 0 ? b : c
  if_apart,  ///< a > 0 ? b : c, where a is `distance2`. Vector code leaves out c where it can.
  exp,
  log,
  tanh,
  sin,
  cos,
  pow,
  atan2,
  plane_noise,
  space_noise,
};

/// What a value varies with. An operation has the widest scope of its operands.
enum class Scope : std::uint8_t { constant, parameters, moment, particle, pair };

using NodeId = std::uint32_t;

inline constexpr std::size_t max_operands = 5;

struct Node {
  Op op = Op::constant;
  Scope scope = Scope::constant;
  std::uint8_t operand_count = 0;
  std::uint8_t passes = 0;  ///< The longest chain of sums, picks and averages that it needs.
  std::uint32_t index = 0;
  std::array<NodeId, max_operands> operand{};

  std::span<const NodeId> operands() const { return {operand.data(), operand_count}; }
  bool is_uniform() const { return scope <= Scope::moment; }
  bool gathers() const { return op == Op::sum || op == Op::pick; }
  bool is_pure() const { return op >= Op::add; }
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison's 0 for a pointer.
  auto operator<=>(const Node&) const = default;
};

/// The value of a pure node, where `values` holds those of its operands by their ids.
float evaluate(const Node& node, std::span<const float> values);

/// Fills in `values` for nodes that do not depend on a particle. Averages keep the values they
/// have.
void evaluate_uniforms(std::span<const Node> nodes, std::span<const float> inputs,
                       std::span<float> values);

/// Marks the nodes that are already marked in `needed`, and all that they are computed from.
void mark_operands(std::span<const Node> nodes, std::vector<bool>& needed);

/// Nodes in an order in which each follows its operands. Adding one folds constants, and gives the
/// existing node if there is an equal one. Neither changes any bit of a result.
class Form {
 public:
  NodeId constant(float value);
  NodeId leaf(Op op, Scope scope, std::size_t index = 0);
  NodeId add(Op op, std::initializer_list<NodeId> operands);

  const Node& operator[](NodeId id) const { return nodes_[id]; }
  std::span<const Node> nodes() const { return nodes_; }
  bool is_constant(NodeId id) const { return nodes_[id].op == Op::constant; }
  /// Of a constant.
  float value(NodeId id) const { return values_[id]; }

 private:
  NodeId intern(const Node& node);

  std::vector<Node> nodes_;
  std::vector<float> values_;
  std::map<Node, NodeId> ids_;
};

}  // namespace motes::rule
