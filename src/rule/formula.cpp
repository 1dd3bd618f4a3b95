#include "rule/formula.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "rule/expander.hpp"
#include "rule/functions.hpp"
#include "rule/hints.hpp"
#include "rule/names.hpp"
#include "rule/stages.hpp"

namespace motes::rule {
namespace {

class FormulaExpander final : public Expander {
 public:
  FormulaExpander(Algebra& algebra, std::span<const Given> given)
      : Expander(algebra), given_(given) {}

 private:
  const Given* given_named(std::string_view name) const {
    const auto found = std::ranges::find(given_, name, &Given::name);
    return found == given_.end() ? nullptr : &*found;
  }

  [[noreturn]] static void refuse_index(const Given& given, Span span) {
    throw TextError(span, fmt::format("write {}, with a whole number from 0 to {}",
                                      code(given.name + "(1)"), given.values.size() - 1));
  }

  Quantity expand_name(const Expression& name) override {
    if (const Given* given = given_named(name.word.text)) {
      if (given->values.size() > 1) refuse_index(*given, name.span);
      return given->values[0];
    }
    if (const auto constant = mathematical_constant(name.word.text)) return *constant;
    std::vector<std::string> known;
    for (const Given& given : given_) known.push_back(code(given.name));
    throw TextError(name.span, fmt::format("{} is not known; this formula can use {}",
                                           code(name.word.text), joined(known)));
  }

  std::optional<Quantity> expand_own_call(const Expression& call) override {
    const Given* given = given_named(call.word.text);
    if (given == nullptr || given->values.size() == 1) return std::nullopt;
    if (call.operands.size() != 1) refuse_index(*given, call.span);
    const NodeId id = expand_number(call.operands[0], code(given->name) + " needs").id;
    const float index = algebra().form().is_constant(id) ? algebra().form().value(id) : -1;
    if (index < 0 || index >= static_cast<float>(given->values.size()) ||
        index != std::floor(index))
      refuse_index(*given, call.span);
    return given->values[static_cast<std::size_t>(index)];
  }

  [[noreturn]] void refuse_unknown_function(const Expression& call) const override {
    const Token& name = call.word;
    if (given_named(name.text) != nullptr) {
      throw TextError(name.span,
                      fmt::format("{} is no function; a product is written {}", code(name.text),
                                  code(fmt::format("{} * (...)", name.text))));
    }
    if (find_built_in(name.text, BuiltInName::Kind::function) != nullptr)
      throw TextError(name.span, code(name.text) + " is for whole rules, and not for a formula");
    std::vector<std::string> known;
    for (const BuiltInName& each : built_in_names()) {
      if (find_pure_function(each.name) != nullptr) known.emplace_back(each.name);
    }
    throw TextError(name.span, unknown_name(name.text, known));
  }

  std::span<const Given> given_;
};

}  // namespace

Number expand_formula(Algebra& algebra, std::string_view text, std::span<const Given> given) {
  return FormulaExpander(algebra, given).expand_number(parse_expression(text), "a formula gives");
}

Formula::Formula(std::string_view text, std::span<const Input> inputs) {
  Algebra algebra(2);
  std::vector<Given> given;
  std::size_t place = 0;
  for (const Input& each : inputs) {
    Given& added = given.emplace_back(Given{each.name, {}});
    while (added.values.size() < each.count)
      added.values.push_back(algebra.leaf(Op::input, Scope::moment, place++));
  }
  const NodeId result = expand_formula(algebra, text, given).id;
  Schedule schedule(algebra.form(), {.results = {result}}, {});
  nodes_ = std::move(schedule.uniforms);
  result_ = schedule.results[0];
}

float Formula::operator()(std::span<const float> values) const {
  std::vector<float> computed(nodes_.size());
  evaluate_uniforms(nodes_, values, computed);
  return computed[result_];
}

bool Formula::reads(std::size_t place) const {
  return std::ranges::any_of(
      nodes_, [&](const Node& node) { return node.op == Op::input && node.index == place; });
}

}  // namespace motes::rule
