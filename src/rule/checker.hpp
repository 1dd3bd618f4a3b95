#pragma once

#include <map>
#include <set>

#include "rule/expander.hpp"

namespace motes::rule {

inline bool is_look(std::string_view name) { return name == "color" || name == "size"; }

/// Gives the names in a rule's expressions their meaning, which depends on the kind of line.
class Checker final : public Expander {
 public:
  enum class Line { step, start, measure };

  /// A name that the rule defines, or one of `pos`, `vel` and `species`.
  struct Variable {
    enum class Kind { slider, constant, state, temporary };

    Kind kind = Kind::temporary;
    Span definition{};
    Quantity value{};        ///< As it stands at the present line of the step.
    Quantity start{};        ///< Of a state: as it stands among the starts.
    Quantity stored{};       ///< Of a state: its columns.
    std::size_t column = 0;  ///< The first of those.
    bool is_read = false;
  };

  /// The statements tell it which names are defined further down.
  Checker(Algebra& algebra, std::span<const Statement> statements);

  Quantity check(const Expression& expression, Line line);

  /// Null if the rule has not defined it so far.
  Variable* find(std::string_view name);
  void define(std::string_view name, const Variable& variable) { variables_[name] = variable; }
  void define_function(const Statement& definition);
  void define_measure(std::string_view name, Number value) { measures_[name] = value; }
  bool has_measure(std::string_view name) const { return measures_.contains(name); }
  [[noreturn]] void refuse_unknown(const Token& name) const;

  Number input(std::size_t index, Scope scope = Scope::parameters) const;
  Quantity vector_input(std::size_t first, Scope scope = Scope::parameters) const;

  /// Where the line that was checked last uses neighbors, if it does.
  std::optional<Span> use_of_neighbors() const { return use_of_neighbors_; }
  bool reads_mouse() const { return reads_mouse_; }
  bool reads_matrix() const { return reads_matrix_; }
  bool reads_species() const { return reads_species_; }
  std::vector<Diagnostic>& warnings() { return warnings_; }

 private:
  enum class Inside { nothing, neighbors, average };

  /// A function that is being expanded.
  struct Call {
    const Statement* definition;
    std::vector<Quantity> arguments;
  };

  Quantity expand_name(const Expression& name) override;
  std::optional<Quantity> expand_own_call(const Expression& call) override;
  std::optional<Quantity> expand_own_member(const Expression& member) override;
  [[noreturn]] void refuse_unknown_function(const Expression& call) const override;

  // checker.cpp: names and the rule's own functions.
  const Quantity* argument_named(std::string_view name) const;
  bool is_visible(Span definition) const;
  Quantity read(const Token& name, const Variable& variable) const;
  std::optional<Quantity> built_in_value(const Token& name);
  std::optional<Quantity> built_in_constant(std::string_view name) const;
  void require_particle(const Token& name) const;
  const Statement* function_named(std::string_view name) const;
  Quantity expand_function(const Expression& call, const Statement& definition);
  void check_names(const Expression& body);

  // neighbors.cpp: the functions that read other particles, and chance.
  Quantity neighbor_value(const Token& name);
  Quantity expand_among(Inside inside, const Expression& call, std::size_t argument);
  Quantity expand_gathering(const Expression& call);
  Quantity expand_pick(const Expression& call);
  Quantity expand_chance(const Expression& call);
  void count_use(const Quantity& value, Span span);

  std::map<std::string_view, Variable> variables_;
  std::map<std::string_view, const Statement*> functions_;
  std::map<std::string_view, Number> measures_;
  std::map<std::string_view, const Statement*> first_definitions_;
  std::vector<Call> calls_;
  Line line_ = Line::step;
  Inside inside_ = Inside::nothing;
  std::size_t random_numbers_ = 0;
  std::set<NodeId> carried_;  ///< The nodes that may need a scratch column.
  std::optional<Span> use_of_neighbors_;
  bool reads_mouse_ = false;
  bool reads_matrix_ = false;
  bool reads_species_ = false;
  std::vector<Diagnostic> warnings_;
};

}  // namespace motes::rule
