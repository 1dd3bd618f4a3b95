#include "rule/form.hpp"

#include <algorithm>
#include <stdexcept>

#include "rule/scalar_math.hpp"

namespace motes::rule {

float evaluate(const Node& node, std::span<const float> values) {
  const auto operand = [&](std::size_t place) { return values[node.operand[place]]; };
  const float a = operand(0);
  const float b = operand(1);  // Node 0, if there is no second operand.
  scalar::RuleMath math;
  switch (node.op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    case Op::min: return scalar::min(a, b);
    case Op::max: return scalar::max(a, b);
    case Op::less: return a < b ? 1.0f : 0.0f;
    case Op::less_equal: return a <= b ? 1.0f : 0.0f;
    case Op::equal: return a == b ? 1.0f : 0.0f;
    case Op::not_equal: return a != b ? 1.0f : 0.0f;
    case Op::negate: return -a;
    case Op::abs: return std::abs(a);
    // Instruction sets disagree on the floor of -0, and adding zero settles it.
    case Op::floor: return std::floor(a) + 0.0f;
    case Op::sqrt: return std::sqrt(a);
    case Op::select: return a != 0 ? b : operand(2);
    case Op::if_apart: return a > 0 ? b : operand(2);
    case Op::exp: return math.rule_exp(a);
    case Op::log: return math.rule_log(a);
    case Op::tanh: return math.rule_tanh(a);
    case Op::sin: return math.rule_sin(a);
    case Op::cos: return math.rule_cos(a);
    case Op::pow: return math.rule_pow(a, b);
    case Op::atan2: return math.rule_atan2(a, b);
    case Op::plane_noise: return math.rule_plane_noise(a, b, operand(2), operand(3));
    case Op::space_noise: return math.rule_space_noise(a, b, operand(2), operand(3), operand(4));
    default: throw std::logic_error("only a pure node can be evaluated from its operands");
  }
}

void evaluate_uniforms(std::span<const Node> nodes, std::span<const float> inputs,
                       std::span<float> values) {
  for (std::size_t id = 0; id < nodes.size(); ++id) {
    const Node& node = nodes[id];
    if (node.op == Op::constant) values[id] = std::bit_cast<float>(node.index);
    if (node.op == Op::input) values[id] = inputs[node.index];
    if (node.is_pure()) values[id] = evaluate(node, values);
  }
}

void mark_operands(std::span<const Node> nodes, std::vector<bool>& needed) {
  for (std::size_t id = nodes.size(); id-- > 0;) {
    if (!needed[id]) continue;
    for (const NodeId operand : nodes[id].operands()) needed[operand] = true;
  }
}

NodeId Form::constant(float value) {
  return intern({.op = Op::constant, .index = std::bit_cast<std::uint32_t>(value)});
}

NodeId Form::leaf(Op op, Scope scope, std::size_t index) {
  return intern({.op = op, .scope = scope, .index = static_cast<std::uint32_t>(index)});
}

NodeId Form::add(Op op, std::initializer_list<NodeId> operands) {
  Node node{.op = op};
  for (const NodeId operand : operands) {
    node.operand.at(node.operand_count++) = operand;
    node.scope = std::max(node.scope, nodes_[operand].scope);
    node.passes = std::max(node.passes, nodes_[operand].passes);
  }
  auto& [a, b, c, fourth, fifth] = node.operand;
  const auto is = [&](NodeId id, float number) { return is_constant(id) && value(id) == number; };

  if (op == Op::other || op == Op::average) {
    if (node.is_uniform()) return a;
    node.scope = op == Op::other ? Scope::pair : Scope::moment;
  }
  if (node.gathers()) node.scope = Scope::particle;
  if (node.gathers() || op == Op::average) ++node.passes;
  if (op == Op::table) node.scope = Scope::pair;

  if (node.is_pure() && node.scope == Scope::constant) return constant(evaluate(node, values_));
  if (op == Op::select && is_constant(a)) return is(a, 0) ? c : b;
  if ((op == Op::multiply || op == Op::divide) && is(b, 1)) return a;
  if (op == Op::multiply && is(a, 1)) return b;
  const bool commutes =
      op == Op::add || op == Op::multiply || op == Op::equal || op == Op::not_equal;
  if (commutes && b < a) std::swap(a, b);
  return intern(node);
}

NodeId Form::intern(const Node& node) {
  const auto [entry, is_new] = ids_.try_emplace(node, static_cast<NodeId>(nodes_.size()));
  if (is_new) {
    nodes_.push_back(node);
    values_.push_back(node.op == Op::constant ? std::bit_cast<float>(node.index) : 0);
  }
  return entry->second;
}

}  // namespace motes::rule
