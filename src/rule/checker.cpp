#include "rule/checker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "rule/functions.hpp"
#include "rule/hints.hpp"
#include "rule/inputs.hpp"
#include "rule/limits.hpp"
#include "rule/names.hpp"

namespace motes::rule {
namespace {

bool is_built_in(std::string_view name, BuiltInName::Kind kind) {
  return find_built_in(name, kind) != nullptr;
}

bool gathers(std::string_view name) {
  return name == "sum" || name == "mean" || name == "pick" || name == "average";
}

bool is_chance(std::string_view name) {
  return name == "random" || name == "normal" || name == "random_direction" ||
         name == "pair_random";
}

[[noreturn]] void refuse_in_function(const Token& name) {
  throw TextError(name.span, fmt::format("a function cannot use {}; pass the value to it as an "
                                         "argument",
                                         code(name.text)));
}

std::string usage_of(const Statement& function) {
  std::vector<std::string> arguments;
  for (const Token& argument : function.arguments) arguments.emplace_back(argument.text);
  return fmt::format("{}({})", function.name.text, joined(arguments));
}

}  // namespace

Checker::Checker(Algebra& algebra, std::span<const Statement> statements) : Expander(algebra) {
  for (const Statement& statement : statements) {
    if (statement.kind != Statement::Kind::set && statement.kind != Statement::Kind::start)
      first_definitions_.try_emplace(statement.name.text, &statement);
  }
}

Quantity Checker::check(const Expression& expression, Line line) {
  line_ = line;
  use_of_neighbors_.reset();
  return expand(expression);
}

Checker::Variable* Checker::find(std::string_view name) {
  const auto found = variables_.find(name);
  return found == variables_.end() ? nullptr : &found->second;
}

Number Checker::input(std::size_t index, Scope scope) const {
  return algebra().leaf(Op::input, scope, index);
}

Quantity Checker::vector_input(std::size_t first, Scope scope) const {
  return by_axis(algebra().dimensions(),
                 [&](std::size_t axis) { return input(first + axis, scope); });
}

const Quantity* Checker::argument_named(std::string_view name) const {
  if (calls_.empty()) return nullptr;
  const std::vector<Token>& names = calls_.back().definition->arguments;
  const auto found = std::ranges::find(names, name, &Token::text);
  if (found == names.end()) return nullptr;
  return &calls_.back().arguments[static_cast<std::size_t>(found - names.begin())];
}

/// A function sees what stands above its definition, wherever it is called.
bool Checker::is_visible(Span definition) const {
  const bool is_given = definition.bytes == 0;
  return calls_.empty() || is_given ||
         definition.offset < calls_.back().definition->name.span.offset;
}

Quantity Checker::expand_name(const Expression& name) {
  const Token& word = name.word;
  if (const Quantity* argument = argument_named(word.text)) return *argument;
  if (word.text == "species" || word.text == "species_count") reads_species_ = true;
  Variable* own = find(word.text);
  if (own != nullptr && !is_visible(own->definition)) own = nullptr;
  const bool of_neighbor = is_built_in(word.text, BuiltInName::Kind::neighbor);
  if (of_neighbor && inside_ == Inside::neighbors && calls_.empty()) return neighbor_value(word);

  const auto measure = measures_.find(word.text);
  const bool state_wins =
      inside_ == Inside::average && own != nullptr && own->kind == Variable::Kind::state;
  if (line_ == Line::measure && calls_.empty() && measure != measures_.end() && !state_wins)
    return measure->second;
  if (own != nullptr) {
    own->is_read = true;
    return read(word, *own);
  }
  if (const auto constant = built_in_constant(word.text)) return *constant;
  if (const auto value = built_in_value(word)) return *value;
  if (of_neighbor && !calls_.empty()) refuse_in_function(word);
  if (of_neighbor) {
    throw TextError(
        word.span,
        fmt::format(
            "{} belongs to a neighbor, and is known only inside `sum`, `mean` and `pick`; {}{}",
            code(word.text), reuse_advice,
            word.text == "e" ? ". Euler's number to a power is `exp(x)`" : ""));
  }
  refuse_unknown(word);
}

void Checker::require_particle(const Token& name) const {
  if (!calls_.empty()) refuse_in_function(name);
  if (line_ != Line::measure || inside_ == Inside::average) return;
  throw TextError(name.span, fmt::format("a measure is one number for all particles; write {}",
                                         code(fmt::format("average({})", name.text))));
}

Quantity Checker::read(const Token& name, const Variable& variable) const {
  using enum Variable::Kind;
  if (variable.kind == slider || variable.kind == constant) return variable.value;
  if (variable.kind == temporary && line_ != Line::step && calls_.empty()) {
    throw TextError(name.span,
                    fmt::format("{} is a value of the step, which a {}", code(name.text),
                                line_ == Line::start
                                    ? "start cannot see"
                                    : "measure cannot see; keep it in a `state` and measure that"));
  }
  require_particle(name);
  if (line_ == Line::step) return variable.value;
  return line_ == Line::start ? variable.start : variable.stored;
}

std::optional<Quantity> Checker::built_in_constant(std::string_view name) const {
  constexpr std::pair<std::string_view, std::size_t> parameters[] = {
      {"count", input::count},
      {"world_width", input::world_size},
      {"world_height", input::world_size + 1},
      {"world_depth", input::world_size + 2},
      {"boundary", input::boundary},
      {"reach", input::reach},
      {"substeps", input::substeps},
      {"species_count", input::species_count}};
  for (const auto& [key, index] : parameters) {
    if (key == name) return input(index);
  }
  if (name == "dimensions") return algebra().constant(static_cast<float>(algebra().dimensions()));
  if (name == "time") return input(input::time, Scope::moment);
  return mathematical_constant(name);
}

std::optional<Quantity> Checker::built_in_value(const Token& name) {
  if (name.text == "id") {
    require_particle(name);
    return algebra().leaf(Op::id, Scope::particle);
  }
  if (name.text != "mouse" && name.text != "mouse_down") return std::nullopt;
  if (!calls_.empty()) refuse_in_function(name);
  if (line_ == Line::measure)
    throw TextError(name.span, "a measure cannot see the mouse; keep what it needs in a `state`");
  reads_mouse_ = true;
  if (name.text == "mouse") return vector_input(input::mouse, Scope::moment);
  return input(input::mouse_down, Scope::moment);
}

void Checker::refuse_unknown(const Token& name) const {
  const std::string quoted = code(name.text);
  if (function_named(name.text) != nullptr || is_built_in(name.text, BuiltInName::Kind::function)) {
    throw TextError(name.span, fmt::format("{} is a function; write {}", quoted,
                                           code(fmt::format("{}(...)", name.text))));
  }
  if (is_look(name.text) && !has_measure(name.text)) {
    throw TextError(name.span,
                    quoted +
                        " is the look, which only the step's lines below its assignment can read; "
                        "to keep or measure a value, give it a `state` of another name");
  }
  if (const auto later = first_definitions_.find(name.text); later != first_definitions_.end()) {
    const Statement& definition = *later->second;
    if (definition.kind == Statement::Kind::measure && has_measure(name.text))
      throw TextError(name.span, quoted + " is a measure, which only later measures can see");
    if (definition.name.span.offset > name.span.offset) {
      throw TextError(name.span,
                      fmt::format("{} is defined in line {}, but must stand above its use", quoted,
                                  definition.name.span.line));
    }
    throw TextError(name.span,
                    fmt::format("{} has no value yet; to keep one from step to step, write {} "
                                "above",
                                quoted, code(fmt::format("state {} = 0", name.text))));
  }
  std::vector<std::string> known;
  for (const auto& [own, variable] : variables_) known.emplace_back(own);
  for (const auto& [own, value] : measures_) known.emplace_back(own);
  if (!calls_.empty()) {
    for (const Token& argument : calls_.back().definition->arguments)
      known.emplace_back(argument.text);
  }
  for (const BuiltInName& each : built_in_names()) {
    using enum BuiltInName::Kind;
    const bool is_here = each.kind != neighbor || inside_ == Inside::neighbors;
    if (each.kind != statement && each.kind != function && is_here && each.name != name.text)
      known.emplace_back(each.name);
  }
  throw TextError(name.span, unknown_name(name.text, known));
}

void Checker::refuse_unknown_function(const Expression& call) const {
  const Token& name = call.word;
  if (name.text == "count")
    throw TextError(name.span, "`count` is no function; count neighbors with `sum(condition)`");
  const auto later = first_definitions_.find(name.text);
  if (later != first_definitions_.end() && later->second->kind == Statement::Kind::function) {
    const Span definition = later->second->name.span;
    if (definition.offset < name.span.offset)
      throw TextError(name.span, "a function cannot call itself; it sees only those above it");
    throw TextError(name.span, fmt::format("{} is defined in line {}, but must stand above its use",
                                           code(name.text), definition.line));
  }
  if (variables_.contains(name.text) || argument_named(name.text) != nullptr ||
      built_in_constant(name.text) || is_built_in(name.text, BuiltInName::Kind::neighbor)) {
    throw TextError(name.span,
                    fmt::format("{} is no function; a product is written {}", code(name.text),
                                code(fmt::format("{} * (...)", name.text))));
  }
  std::vector<std::string> known;
  for (const auto& [own, definition] : functions_) known.emplace_back(own);
  for (const BuiltInName& each : built_in_names()) {
    if (each.kind == BuiltInName::Kind::function) known.emplace_back(each.name);
  }
  throw TextError(name.span, unknown_name(name.text, known));
}

const Statement* Checker::function_named(std::string_view name) const {
  const auto found = functions_.find(name);
  return found != functions_.end() && is_visible(found->second->name.span) ? found->second
                                                                           : nullptr;
}

void Checker::define_function(const Statement& definition) {
  if (const Statement* earlier = function_named(definition.name.text)) {
    throw TextError(definition.name.span,
                    fmt::format("{} is already defined in line {}", code(definition.name.text),
                                earlier->name.span.line));
  }
  if (definition.arguments.size() > max_arguments) {
    throw TextError(definition.name.span,
                    fmt::format("a function is limited to {} arguments", max_arguments));
  }
  std::set<std::string_view> names;
  for (const Token& argument : definition.arguments) {
    if (!names.insert(argument.text).second)
      throw TextError(argument.span, code(argument.text) + " is already an argument");
  }
  // The arguments' types are known only at a call, but a wrong name can be shown at once.
  calls_.push_back({&definition, std::vector<Quantity>(definition.arguments.size())});
  check_names(definition.expressions[0]);
  calls_.pop_back();
  functions_[definition.name.text] = &definition;
}

void Checker::check_names(const Expression& body) {
  if (body.kind == Expression::Kind::name) expand_name(body);
  if (body.kind == Expression::Kind::call && function_named(body.word.text) == nullptr) {
    if (gathers(body.word.text) || is_chance(body.word.text)) refuse_in_function(body.word);
    if (!is_built_in(body.word.text, BuiltInName::Kind::function)) refuse_unknown_function(body);
  }
  for (const Expression& operand : body.operands) check_names(operand);
}

Quantity Checker::expand_function(const Expression& call, const Statement& definition) {
  if (call.operands.size() != definition.arguments.size())
    require_arguments(call, definition.arguments.size(), usage_of(definition));
  if (calls_.size() == max_nesting) {
    throw TextError(call.span, fmt::format("these functions call each other beyond the limit of {} "
                                           "levels of nesting",
                                           max_nesting));
  }
  std::vector<Quantity> arguments;
  arguments.reserve(call.operands.size());
  for (const Expression& operand : call.operands) arguments.push_back(expand(operand));
  const bool is_outermost = calls_.empty();
  calls_.push_back({&definition, std::move(arguments)});
  try {
    const Quantity result = expand(definition.expressions[0]);
    calls_.pop_back();
    return result;
  } catch (const TextError& error) {
    if (!is_outermost) throw;
    throw TextError(
        error.diagnostic().span,
        fmt::format("{} (as called in line {})", error.diagnostic().message, call.span.line));
  }
}

std::optional<Quantity> Checker::expand_own_call(const Expression& call) {
  const std::string_view name = call.word.text;
  if (const Statement* definition = function_named(name)) return expand_function(call, *definition);
  if (!gathers(name) && !is_chance(name) && name != "smooth_noise") return std::nullopt;
  count_operation(call.word.span);
  return gathers(name) ? expand_gathering(call) : expand_chance(call);
}

}  // namespace motes::rule
