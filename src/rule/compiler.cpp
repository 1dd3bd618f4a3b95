#include "rule/compiler.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "rule/checker.hpp"
#include "rule/functions.hpp"
#include "rule/hints.hpp"
#include "rule/inputs.hpp"
#include "rule/limits.hpp"
#include "rule/motion.hpp"
#include "rule/names.hpp"
#include "rule/slider_number.hpp"

namespace motes::rule {
namespace {

using Variable = Checker::Variable;
using Line = Checker::Line;

/// Whether the velocity itself, or a multiple of it, is among the terms.
bool adds_velocity(const Expression& expression) {
  if (expression.kind == Expression::Kind::name) return expression.word.text == "vel";
  const bool is_made_of_parts =
      expression.kind == Expression::Kind::chain || expression.kind == Expression::Kind::member;
  return is_made_of_parts && std::ranges::any_of(expression.operands, adds_velocity);
}

std::string component_column(std::string_view vector, std::size_t axis) {
  if (vector == "pos") return {"xyz"[axis]};
  return fmt::format("{}{}", vector == "vel" ? "v" : fmt::format("{}_", vector), "xyz"[axis]);
}

/// The columns that tables of measures have besides the measures.
bool is_table_column(std::string_view name) {
  return name == "step" || name == "seed" || name == "hash" || name == "preset";
}

std::size_t dimensions_of(const Syntax& syntax) {
  for (const Statement& statement : syntax.statements) {
    if (statement.kind != Statement::Kind::set || statement.name.text != "dimensions") continue;
    if (statement.value == Value(3)) return 3;
    if (statement.value == Value(2)) break;
    throw TextError(statement.value_span, fmt::format("dimensions is {}, but must be 2 or 3",
                                                      described(statement.value)));
  }
  return 2;
}

/// Goes through the statements in order, and then builds the routines from what they assigned.
class Compiler {
 public:
  Compiler(const Syntax& syntax, std::size_t dimensions)
      : syntax_(syntax), algebra_(dimensions), checker_(algebra_, syntax.statements) {
    rule_.description = syntax.description;
    rule_.dimensions = dimensions;
    rule_.own_dimensions = dimensions_of(syntax);
    for (const Statement& statement : syntax.statements) {
      if (statement.kind == Statement::Kind::assignment) ++assignments_[statement.name.text];
    }
    const Quantity at_rest = by_axis(dimensions, [&](std::size_t) { return algebra_.constant(0); });
    add_columns("pos", {}, random_place(algebra_));
    add_columns("vel", {}, at_rest);
    add_columns("species", {}, as_species(algebra_.leaf(Op::id, Scope::particle)));
  }

  CompiledRule run() && {
    for (const Statement& statement : syntax_.statements) take(statement);
    const std::size_t states = rule_.columns.size();
    if (is_assigned("color")) rule_.color_column = states;
    if (is_assigned("size")) rule_.size_column = states + (rule_.color_column ? 1 : 0);
    const Layout layout{
        .dimensions = rule_.dimensions,
        .columns = states + (rule_.color_column ? 1 : 0) + (rule_.size_column ? 1 : 0)};
    const Goals start = start_goals();
    const Goals substep = substep_goals();
    rule_.start = Routine(algebra_.form(), start, layout);
    rule_.substep = Routine(algebra_.form(), substep, layout);
    rule_.substep.drop_oversized_shaders();
    rule_.measure = Routine(algebra_.form(), {.results = measured_}, layout);
    rule_.reads_mouse = checker_.reads_mouse();
    rule_.reads_matrix = checker_.reads_matrix();
    rule_.uses_species = checker_.reads_species() || rule_.reads_matrix || rule_.species_assignment;
    warn_of_unused_values();
    rule_.warnings = std::move(checker_.warnings());
    rule_.warnings.resize(std::min(rule_.warnings.size(), max_warnings));
    return std::move(rule_);
  }

 private:
  void take(const Statement& statement) {
    switch (statement.kind) {
      case Statement::Kind::set: return take_setting(statement);
      case Statement::Kind::slider: return take_slider(statement);
      case Statement::Kind::state: return take_state(statement);
      case Statement::Kind::start: return take_start(statement);
      case Statement::Kind::measure: return take_measure(statement);
      case Statement::Kind::function: return checker_.define_function(statement);
      case Statement::Kind::assignment: return take_assignment(statement);
    }
  }

  void warn_of_unused_values() {
    std::vector<std::string> meant{"color", "size"};
    meant.insert(meant.end(), states_.begin(), states_.end());
    std::vector<Diagnostic>& warnings = checker_.warnings();
    for (const Statement& statement : syntax_.statements) {
      const Token& name = statement.name;
      if (statement.kind != Statement::Kind::assignment || is_look(name.text)) continue;
      const Variable& value = variable(name.text);
      const bool defines =
          value.kind != Variable::Kind::state && value.definition.offset == name.span.offset;
      if (defines && !value.is_read && warnings.size() < max_warnings)
        warnings.push_back({name.span, unused_name(name.text, meant)});
    }
  }

  bool is_assigned(std::string_view name) const { return assignments_.contains(name); }
  Variable& variable(std::string_view name) { return *checker_.find(name); }

  void require_new(const Token& name) {
    const std::string quoted = code(name.text);
    if (is_reserved_key(name.text)) {
      throw TextError(
          name.span,
          fmt::format("{} is a built-in parameter, which has a slider already; write {}, or choose "
                      "another name",
                      quoted, code(fmt::format("set {} = ...", name.text))));
    }
    if (name.text == "pos" || name.text == "vel") {
      throw TextError(name.span,
                      fmt::format("every particle has {}; its start is written {}", quoted,
                                  code(fmt::format("start {} = ...", name.text))));
    }
    if (find_built_in(name.text, BuiltInName::Kind::value) != nullptr && !is_look(name.text))
      throw TextError(name.span,
                      quoted + " is given by Motes and cannot change; choose another name");
    if (const Variable* earlier = checker_.find(name.text)) {
      throw TextError(name.span, fmt::format("{} is already defined in line {}", quoted,
                                             earlier->definition.line));
    }
  }

  static void require_within(std::size_t count, std::size_t limit, const char* what, Span span) {
    if (count > limit)
      throw TextError(span,
                      fmt::format("this is beyond the limit of {} {}", with_commas(limit), what));
  }

  void take_setting(const Statement& statement) {
    const auto [earlier, is_new] =
        set_lines_.try_emplace(statement.name.text, statement.name.span.line);
    if (!is_new) {
      throw TextError(statement.name.span, fmt::format("{} is already set in line {}",
                                                       code(statement.name.text), earlier->second));
    }
    rule_.settings.push_back({std::string(statement.name.text), statement.value,
                              statement.name.span, statement.value_span});
  }

  void take_slider(const Statement& statement) {
    const Token& name = statement.name;
    require_new(name);
    if (checker_.has_measure(name.text))
      throw TextError(name.span, code(name.text) + " is a measure; choose another name");
    require_within(rule_.sliders.size() + 1, max_sliders, "sliders", name.span);
    const std::vector<Expression>& numbers = statement.expressions;
    const Slider slider{std::string(name.text),
                        slider_number(numbers[0]),
                        {slider_number(numbers[1]), slider_number(numbers[2])},
                        statement.logarithmic,
                        statement.comment};
    if (slider.range.min >= slider.range.max) {
      throw TextError(numbers[1].span.through(numbers[2].span),
                      "a slider goes `from` its lower end `to` its higher one");
    }
    if (slider.logarithmic && slider.range.min <= 0)
      throw TextError(numbers[1].span, "a `log` slider must begin above 0");
    checker_.define(name.text,
                    {.kind = Variable::Kind::slider,
                     .definition = name.span,
                     .value = checker_.input(input::first_slider + rule_.sliders.size())});
    rule_.sliders.push_back(slider);
  }

  /// The start, unless the host asks to keep what the columns hold.
  Quantity unless_kept(const Variable& state, const Quantity& start) {
    return by_axis(start.size(), [&](std::size_t axis) {
      return select(checker_.input(input::keeps_column + state.column + axis), state.stored[axis],
                    start[axis]);
    });
  }

  void add_columns(std::string_view name, Span span, const Quantity& start) {
    Variable state{
        .kind = Variable::Kind::state, .definition = span, .column = rule_.columns.size()};
    for (std::size_t axis = 0; axis < start.size(); ++axis) {
      const std::string column =
          start.is_vector() ? component_column(name, axis) : std::string(name);
      if (std::ranges::count(rule_.columns, column) > 0) {
        throw TextError(span, fmt::format("there is already a column {} in the particles' table; "
                                          "choose another name",
                                          code(column)));
      }
      state.stored.push_back(algebra_.leaf(Op::column, Scope::particle, rule_.columns.size()));
      rule_.columns.push_back(column);
    }
    state.value = state.stored;
    state.start = unless_kept(state, start);
    checker_.define(name, state);
    states_.push_back(name);
  }

  void take_state(const Statement& statement) {
    const Token& name = statement.name;
    require_new(name);
    if (is_look(name.text)) {
      throw TextError(name.span, fmt::format("{0} is the look; name the state otherwise, and "
                                             "assign it to {0} in the step",
                                             code(name.text)));
    }
    const Quantity start = checker_.check(statement.expressions[0], Line::start);
    state_numbers_ += start.size();
    require_within(state_numbers_, max_state_numbers, "numbers of state", name.span);
    add_columns(name.text, name.span, start);
  }

  /// Rounded down, modulo the number of species. What is not finite stays so.
  Number as_species(Number value) {
    const Number count = checker_.input(input::species_count);
    const Number remainder = modulo(algebra_.floor(value), count);
    return select(is_finite(value), clamp(remainder, algebra_.constant(0), count + -1.0f), value);
  }

  void take_start(const Statement& statement) {
    const Token& name = statement.name;
    if (name.text != "pos" && name.text != "vel" && name.text != "species") {
      throw TextError(name.span,
                      fmt::format("`start` is for `pos`, `vel` and `species`; a value of "
                                  "your own starts with {}",
                                  code(fmt::format("state {} = ...", name.text))));
    }
    Quantity start = checker_.check(statement.expressions[0], Line::start);
    Variable& state = variable(name.text);
    Checker::require_size(start, state.stored.size(), statement.expressions[0].span,
                          code(name.text) + " is");
    if (name.text == "species") {
      start = as_species(start[0]);
      if (!rule_.species_assignment) rule_.species_assignment = name.span;
    }
    state.start = unless_kept(state, start);
  }

  void take_measure(const Statement& statement) {
    const Token& name = statement.name;
    const Variable* own = checker_.find(name.text);
    const bool is_slider = own != nullptr && own->kind == Variable::Kind::slider;
    if (checker_.has_measure(name.text) || is_slider || is_table_column(name.text)) {
      throw TextError(name.span,
                      fmt::format("{} is already {}; choose another name", code(name.text),
                                  is_slider ? "a slider" : "a column in the tables of measures"));
    }
    require_within(rule_.measures.size() + 1, max_measures, "measures", name.span);
    const Quantity value = checker_.check(statement.expressions[0], Line::measure);
    if (value.is_vector()) {
      throw TextError(
          statement.expressions[0].span,
          "a measure is a number, but this is a vector; take its `length(...)` or `.x`");
    }
    checker_.define_measure(name.text, value[0]);
    measured_.push_back(value[0].id);
    rule_.measures.push_back({std::string(name.text), statement.comment});
  }

  void take_assignment(const Statement& statement) {
    const Token& name = statement.name;
    const Expression& expression = statement.expressions[0];
    if (name.text == "other" && !statement.component.text.empty() &&
        checker_.find("other") == nullptr)
      throw TextError(name.span,
                      "a particle can change only itself; let the other one read its value");
    Quantity value = checker_.check(expression, Line::step);
    if (checker_.use_of_neighbors() && position_assignment_) {
      throw TextError(*position_assignment_,
                      fmt::format("`pos` may be assigned only below the last use of neighbors, "
                                  "but line {} uses them",
                                  checker_.use_of_neighbors()->line));
    }
    if (is_look(name.text))
      Checker::require_size(value, 1, expression.span, code(name.text) + " is");
    Variable* target = checker_.find(name.text);
    if (target == nullptr) return define_value(statement, value);
    if (target->kind == Variable::Kind::slider) {
      throw TextError(name.span, code(name.text) +
                                     " is a slider, which only the user changes; "
                                     "choose another name");
    }

    const bool is_part = !statement.component.text.empty();
    const std::size_t axis = is_part ? axis_named(statement.component, target->value) : 0;
    const Quantity before = is_part ? Quantity(target->value[axis]) : target->value;
    const std::string user =
        code(is_part ? fmt::format("{}.{}", name.text, statement.component.text) : name.text) +
        " is";
    const Token sign{Token::Kind::symbol, statement.sign.span, statement.sign.text.substr(0, 1)};
    if (sign.text != "*" && sign.text != "/")
      Checker::require_size(value, before.size(), expression.span, user);
    if (sign.text != "=") value = checker_.combine(sign, before, name.span, value, expression.span);
    Checker::require_size(value, before.size(), expression.span, user);
    if (is_part) {
      target->value[axis] = value[0];
    } else {
      target->value = name.text == "species" ? as_species(value[0]) : value;
    }
    note_assignment(statement);
  }

  void define_value(const Statement& statement, const Quantity& value) {
    const Token& name = statement.name;
    require_new(name);
    if (statement.sign.text != "=" || !statement.component.text.empty())
      checker_.refuse_unknown(name);
    const bool is_constant = assignments_.at(name.text) == 1 &&
                             value.scope() <= Scope::parameters && !is_look(name.text);
    checker_.define(name.text,
                    {.kind = is_constant ? Variable::Kind::constant : Variable::Kind::temporary,
                     .definition = name.span,
                     .value = value});
  }

  void note_assignment(const Statement& statement) {
    const Token& name = statement.name;
    if (name.text == "species" && !rule_.species_assignment) rule_.species_assignment = name.span;
    if (name.text != "pos") return;
    if (!position_assignment_) position_assignment_ = name.span;
    const Expression& expression = statement.expressions[0];
    if ((statement.sign.text == "=" || statement.sign.text == "+=") && adds_velocity(expression)) {
      checker_.warnings().push_back(
          {name.span.through(expression.span),
           "this moves the particle twice, since Motes adds `vel` to `pos` after the last line"});
    }
  }

  /// The position, the velocity and then the other states, as their columns have them.
  std::vector<Number> in_columns(const Motion& motion, Quantity Variable::*which) {
    std::vector<Number> values(motion.position.begin(), motion.position.end());
    values.insert(values.end(), motion.velocity.begin(), motion.velocity.end());
    for (const std::string_view name : std::span(states_).subspan(2)) {
      const Quantity& state = variable(name).*which;
      values.insert(values.end(), state.begin(), state.end());
    }
    return values;
  }

  Number all_finite(std::span<const Number> values) {
    Number finite = algebra_.constant(1);
    for (const Number value : values) finite = finite * is_finite(value);
    return finite;
  }

  /// A start that is not finite gives way to a random place, or to zero.
  Goals start_goals() {
    const auto mended = [&](const Quantity& value, const Quantity& otherwise) {
      return by_axis(value.size(), [&](std::size_t axis) {
        return select(is_finite(value[axis]), value[axis], otherwise[axis]);
      });
    };
    Motion motion{variable("pos").start, variable("vel").start};
    Goals goals{.tally = (1.0f - all_finite(in_columns(motion, &Variable::start))).id};
    motion.position = mended(motion.position, random_place(algebra_));
    for (const Number value : in_columns(confined(algebra_, motion), &Variable::start))
      goals.columns.push_back(mended(value, algebra_.constant(0))[0].id);
    for (const auto& [column, start] :
         {std::pair(rule_.color_column, 0.0f), std::pair(rule_.size_column, 1.0f)}) {
      if (!column) continue;
      const Variable look{.stored = algebra_.leaf(Op::column, Scope::particle, *column),
                          .column = *column};
      goals.columns.push_back(unless_kept(look, algebra_.constant(start))[0].id);
    }
    return goals;
  }

  Goals substep_goals() {
    const Motion motion = moved(algebra_, {variable("pos").value, variable("vel").value});
    const Number finite = all_finite(in_columns(motion, &Variable::value));
    const Number reach = checker_.input(input::reach);
    Goals goals{.tally = (1.0f - finite).id, .reach2 = (reach * reach).id};
    for (const Number value : in_columns(confined(algebra_, motion), &Variable::value)) {
      const Number before = algebra_.leaf(Op::column, Scope::particle, goals.columns.size());
      goals.columns.push_back(value.id == before.id ? before.id : select(finite, value, before).id);
    }
    for (const auto& [name, otherwise] : {std::pair("color", 0.0f), std::pair("size", 1.0f)}) {
      if (!is_assigned(name)) continue;
      const Number look = variable(name).value[0];
      goals.columns.push_back(select(is_finite(look), look, algebra_.constant(otherwise)).id);
    }
    return goals;
  }

  const Syntax& syntax_;
  Algebra algebra_;
  Checker checker_;
  CompiledRule rule_;
  std::map<std::string_view, int> assignments_;  ///< How often each name is assigned.
  std::map<std::string_view, int> set_lines_;
  std::vector<std::string_view> states_;  ///< In the order of their columns, from `pos` on.
  std::size_t state_numbers_ = 0;
  std::vector<NodeId> measured_;
  std::optional<Span> position_assignment_;
};

}  // namespace

CompiledRule compile(std::string_view text, std::optional<std::size_t> dimensions) {
  const Syntax syntax = parse_rule(text);
  return Compiler(syntax, dimensions.value_or(dimensions_of(syntax))).run();
}

}  // namespace motes::rule
