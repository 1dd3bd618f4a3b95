#include "rule/glsl.hpp"

#include <fmt/core.h>

#include <set>

#include "core/embedded.hpp"
#include "core/text.hpp"

namespace motes::rule {
namespace {

/// The expression for a node, where {0} to {4} stand for its operands and {5} for its index.
std::string_view glsl_pattern(Op op) {
  switch (op) {
    case Op::constant: return "uintBitsToFloat({5}u)";
    case Op::input: return "inputs[{5} / 4][{5} % 4]";
    case Op::id: return "to_real(self.id)";
    case Op::other_id: return "to_real(other.id)";
    case Op::random: return "rule_random(self.id, {5}u, pass.key_low, pass.key_high)";
    case Op::pair_random: return "rule_pair_random(self.id, other.id, pass.key_low, pass.key_high)";
    case Op::offset: return "offset[{5}]";
    case Op::distance2: return "distance2";
    case Op::coefficient: return "coefficient({5})";
    case Op::average: return "quotient(scratch_totals[{5} / 4][{5} % 4], float(pass.count))";
    case Op::table: return "table(int({0}))";
    case Op::add: return "{0} + {1}";
    case Op::subtract: return "{0} - {1}";
    case Op::multiply: return "{0} * {1}";
    case Op::divide: return "quotient({0}, {1})";
    case Op::min: return "smaller({0}, {1})";
    case Op::max: return "larger({0}, {1})";
    case Op::less: return "float({0} < {1})";
    case Op::less_equal: return "float({0} <= {1})";
    case Op::equal: return "float({0} == {1})";
    case Op::not_equal: return "float({0} != {1})";
    case Op::negate: return "-{0}";
    case Op::abs: return "abs({0})";
    case Op::floor: return "floor({0})";
    case Op::sqrt: return "sqrt({0})";
    case Op::select: return "{0} != 0.0 ? {1} : {2}";
    case Op::if_apart: return "{0} > 0.0 ? {1} : {2}";
    case Op::exp: return "rule_exp({0})";
    case Op::log: return "rule_log({0})";
    case Op::tanh: return "rule_tanh({0})";
    case Op::sin: return "rule_sin({0})";
    case Op::cos: return "rule_cos({0})";
    case Op::pow: return "rule_pow({0}, {1})";
    case Op::atan2: return "rule_atan2({0}, {1})";
    case Op::plane_noise: return "rule_plane_noise({0}, {1}, {2}, {3})";
    case Op::space_noise: return "rule_space_noise({0}, {1}, {2}, {3}, {4})";
    default: return "sum.n{6}";  // A sum or a pick.
  }
}

class GlslWriter {
 public:
  GlslWriter(const Stage& stage, Layout layout)
      : stage_(stage), nodes_(stage.nodes), layout_(layout) {
    for (std::size_t column = 0; column <= layout.species_column(); ++column)
      columns_.insert(column);
    for (const Stage::Write& write : stage.writes) columns_.insert(write.column);
    for (NodeId id = 0; id < nodes_.size(); ++id) {
      const Node& node = nodes_[id];
      if (node.op == Op::column || node.op == Op::other_column) columns_.insert(node.index);
      if (node.gathers()) gathers_.push_back(id);
      if (node.op == Op::pick) keys_.insert(node.operand[1]);
    }
  }

  std::string law() const {
    std::string text(embedded_file(embedded_rule_sources(), "primitives.glsl"));
    text += embedded_file(embedded_rule_sources(), "math.law");
    text +=
        fmt::format("layout(std140, binding = 1) uniform LawConstants {{ vec4 inputs[{}]; }};\n",
                    stage_.inputs.size() / 4 + 1);
    text += particle_struct();
    if (stage_.has_pairs) text += sum_struct() + interact_function();
    return text + advance_function();
  }

  std::vector<std::string> sum_fields() const {
    std::vector<std::string> fields;
    fields.reserve(gathers_.size() + 2 * keys_.size());
    for (const NodeId id : gathers_) fields.push_back(fmt::format("n{}", id));
    for (const NodeId key : keys_) {
      fields.push_back(fmt::format("key{}", key));
      fields.push_back(fmt::format("id{}", key));
    }
    return fields;
  }

 private:
  /// The shaders know the first columns by name.
  std::string field(std::size_t column) const {
    if (column > layout_.species_column()) return fmt::format("c{}", column);
    if (column == layout_.species_column()) return "species";
    return fmt::format("{}{}", column < layout_.dimensions ? "" : "v",
                       "xyz"[column % layout_.dimensions]);
  }

  /// In the buffer, the ids stand between the particles' columns and the scratch columns.
  std::size_t place(std::size_t column) const {
    return column < layout_.columns ? column : column + 1;
  }

  std::string particle_struct() const {
    std::vector<std::string> fields;
    std::vector<std::string> loads;
    for (const std::size_t column : columns_) {
      fields.push_back(field(column));
      loads.push_back(fmt::format("LOAD({}u)", place(column)));
    }
    std::string stores;
    for (const Stage::Write& write : stage_.writes)
      stores += fmt::format("STORE({}u, p.{}); ", place(write.column), field(write.column));
    return fmt::format(
        "struct Particle {{ float {}; uint id; }};\n#define PARTICLE_WORDS {}\n"
        "#define LOAD_COLUMNS {}, LOAD_WORD(COLUMNS)\n#define STORE_COLUMNS {}\n",
        joined(fields), fields.size() + 1, joined(loads), stores);
  }

  std::string sum_struct() const {
    std::string members;
    std::vector<std::string> zeros;
    std::vector<std::string> merged;
    const auto better_of = [](NodeId key, const std::string& name) {
      return fmt::format("ranks_before(b.key{0}, b.id{0}, a.key{0}, a.id{0}) ? b.{1} : a.{1}", key,
                         name);
    };
    for (const NodeId id : gathers_) {
      const std::string name = fmt::format("n{}", id);
      members += fmt::format("float {}; ", name);
      zeros.emplace_back("0.0");
      merged.push_back(nodes_[id].op == Op::sum ? fmt::format("a.{0} + b.{0}", name)
                                                : better_of(nodes_[id].operand[1], name));
    }
    for (const NodeId key : keys_) {
      members += fmt::format("float key{0}; uint id{0}; ", key);
      zeros.emplace_back("infinity(), 0xffffffffu");
      merged.push_back(better_of(key, fmt::format("key{}", key)));
      merged.push_back(better_of(key, fmt::format("id{}", key)));
    }
    return fmt::format("struct Sum {{ {}}};\n#define ZERO_FIELDS {}\n#define ADDED_FIELDS {}\n",
                       members, joined(zeros), joined(merged));
  }

  std::string expression(NodeId id) const {
    const Node& node = nodes_[id];
    if (node.op == Op::column) return "self." + field(node.index);
    if (node.op == Op::other_column) return "other." + field(node.index);
    const auto name = [&](std::size_t i) { return fmt::format("n{}", node.operand.at(i)); };
    if (node.op == Op::floor && nodes_[node.operand[0]].op == Op::divide) {
      const Node& quotient = nodes_[node.operand[0]];
      return fmt::format("floor_of_quotient(n{}, n{})", quotient.operand[0], quotient.operand[1]);
    }
    if (node.op == Op::divide && nodes_[node.operand[1]].op == Op::sqrt)
      return name(0) + " / " + name(1);  // It is not meant to be whole.
    return fmt::format(fmt::runtime(glsl_pattern(node.op)), name(0), name(1), name(2), name(3),
                       name(4), node.index, id);
  }

  /// A line for each root and all that it needs. `precise` keeps the compiler from assuming that
  /// every number is finite.
  std::string definitions(const std::vector<NodeId>& roots) const {
    std::vector<bool> needed(nodes_.size());
    for (const NodeId id : roots) needed[id] = true;
    for (std::size_t id = nodes_.size(); id-- > 0;) {
      if (!needed[id] || nodes_[id].gathers()) continue;
      for (const NodeId operand : nodes_[id].operands()) needed[operand] = true;
    }
    std::string lines;
    for (NodeId id = 0; id < nodes_.size(); ++id) {
      if (needed[id]) lines += fmt::format("  precise float n{} = {};\n", id, expression(id));
    }
    return lines;
  }

  std::string interact_function() const {
    std::vector<NodeId> roots;
    std::string updates;
    for (const NodeId key : keys_) {
      updates += fmt::format(
          "  bool takes{0} = ranks_before(n{0}, other.id, sum.key{0}, sum.id{0});\n"
          "  if (takes{0}) {{ sum.key{0} = n{0}; sum.id{0} = other.id; }}\n",
          key);
    }
    for (const NodeId id : gathers_) {
      const Node& node = nodes_[id];
      roots.insert(roots.end(), node.operands().begin(), node.operands().end());
      updates += node.op == Op::sum ? fmt::format("  sum.n{} += n{};\n", id, node.operand[0])
                                    : fmt::format("  if (takes{}) sum.n{} = n{};\n",
                                                  node.operand[1], id, node.operand[0]);
    }
    return "Sum interact(Sum sum, Particle self, Particle other, Offset d) {\n"
           "  vec3 offset = vec3(d.x, d.y, d.z);\n"
           "  precise float distance2 = d.x * d.x + d.y * d.y + d.z * d.z;\n"
           "  if (!(distance2 < inputs[0].x)) return sum;\n" +
           definitions(roots) + updates + "  return sum;\n}\n";
  }

  std::string advance_function() const {
    std::vector<NodeId> roots;
    std::string updates;
    for (const auto& [node, column] : stage_.writes) {
      roots.push_back(node);
      updates += fmt::format("  self.{} = n{};\n", field(column), node);
    }
    return fmt::format("Particle advance(Particle self{}) {{\n{}{}  return self;\n}}\n",
                       stage_.has_pairs ? ", Sum sum" : "", definitions(roots), updates);
  }

  const Stage& stage_;
  const std::vector<Node>& nodes_;
  Layout layout_;
  std::set<std::size_t> columns_;  ///< Those in the law's `Particle`.
  std::vector<NodeId> gathers_;
  std::set<NodeId> keys_;  ///< Of the picks.
};

}  // namespace

std::string glsl_of(const Stage& stage, Layout layout) { return GlslWriter(stage, layout).law(); }

std::string glsl_sum_fields_of(const Stage& stage) {
  return joined(GlslWriter(stage, {}).sum_fields(), " ");
}

}  // namespace motes::rule
