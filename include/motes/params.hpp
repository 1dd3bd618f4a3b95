#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "motes/value.hpp"

namespace motes {

/// The most particles that any world may have.
inline constexpr int max_particles = 33'554'432;
/// The most species that any world may have. They are numbered from 0.
inline constexpr int max_species = 255;

/// An interval that includes both of its ends.
struct Range {
  double min = 0;  ///< The lower end, in the unit of whatever it limits.
  double max = 0;  ///< The upper end.
};

/// The type of a parameter's value, which also decides its widget. A palette is one of the
/// parameter's `choices`, or a list of colors; see motes/palette.hpp. An aspect is a text such as
/// "16:9" or "a4".
enum class Kind {
  number,
  integer,
  toggle,
  choice,
  text,
  color,
  list,
  record,
  matrix,
  palette,
  aspect
};

/// A new value for one parameter, or for a part of one.
struct Change {
  std::string key;  ///< A key, or a path into its value, such as `matrix[0][2]`.
  Value value;      ///< In the parameter's own unit.
};

/// The condition that a parameter has a certain value.
struct Condition {
  std::string key;  ///< The parameter to look at.
  Value value;      ///< The condition holds while the parameter equals this.
};

/// The one declaration of a parameter. Widgets, presets, `--set`, `describe` and the reference in
/// the docs all come from it. Keys that start with "view." change the picture and not the physics.
struct Param {
  /// What a parameter means to the engine; see motes/roles.hpp.
  enum class Role {
    none,            ///< Only the model knows.
    count,           ///< The number of particles, an integer. The engine updates it after a tool.
    species_count,   ///< The number of species, an integer.
    species_matrix,  ///< How the row's species reacts to the column's. It decides their number.
    species_colors,  ///< A list with the species' own colors, which may be shorter than their
                     ///< number.
  };

  std::string key{};         ///< Its name in files and on the command line. It can never change.
  std::string label{};       ///< Its name in the window.
  std::string unit{};        ///< Shown behind the value; empty for a pure number.
  Kind kind = Kind::number;  ///< The type of its value.
  Value initial{};           ///< The default. Presets that omit the key rely on it for good.
  Range limits{};            ///< Hard limits of a number; of a text, `max` limits its length.
  Range slider{};            ///< The useful range. Without one, there is no slider to drag or vary.
  bool logarithmic = false;  ///< Whether the slider spaces its values by ratio.
  bool restarts = false;     ///< It shapes the start, so editing it restarts the scene.
  bool locked = false;       ///< Exploring leaves it alone until the user unlocks it.
  std::vector<std::string> choices{};        ///< The words that a choice allows, in lower case.
  std::vector<std::string> choice_labels{};  ///< For the window, if the choices are no plain words.
  std::vector<Param> parts{};                ///< A record's fields; the item of a list or matrix.
  bool all_or_none = false;  ///< Of a list that the model fills: the panel adds no single items.
  Range length{};            ///< How many items a list, or rows a matrix, may have.
  std::optional<Condition> shown_if{};  ///< The panel shows it only while this holds.
  std::string help{};                   ///< A sentence or two for the tooltip and the manual.
  std::string group{};  ///< The panel's section. Without one, it has no widget there.
  /// Like a "view." key, it changes only the picture, so editing it leaves the timeline alone. A
  /// record's field may say so too.
  bool appearance = false;
  /// The stepper reads it from the world on every step, and `revise`, `settle` and `adapt` ignore
  /// it. Changing it then costs no more than storing the value.
  bool read_every_step = false;
  /// Its value decides which parameters, columns and laws there are; see `Model::variant_for`.
  bool selects_model = false;
  Role role = Role::none;  ///< Only `Role::count` may be given to several, one for each species.
  std::optional<int>
      counted_species{};  ///< Of a count: the one species that it counts, if not all.
  /// Of a text in the rule language. The window edits it with syntax colors and errors marked, and
  /// applies it when typing pauses.
  bool is_code = false;
  /// Whether the engine carries it out, as it does the view parameters that it adds to every model.
  /// A model that declares `view.color_by` with this set keeps its choices and gains the stock
  /// ones.
  bool is_stock = false;

  /// Whether its key starts with "view.".
  bool is_view() const { return key.starts_with("view."); }
  /// Whether it is part of the look, which lies over the timeline and is no part of it.
  bool is_look() const { return appearance || is_view(); }

  /// The value in its canonical form. Throws InputError if it is not allowed.
  Value validated(const Value& value) const;
};

/// A model's parameters, in the order of the panel.
using ParamTable = std::vector<Param>;

/// Appends `params` to the table as one section of the panel.
void add_group(ParamTable& table, const std::string& group, std::vector<Param> params);

/// A valid value for each parameter of a table.
class Params {
 public:
  /// The defaults. The table must outlive it, unless `owner` keeps the table alive.
  explicit Params(const ParamTable& table, std::shared_ptr<const void> owner = nullptr);

  /// The declarations of all the values.
  const ParamTable& table() const { return *table_; }
  /// Whether there is a parameter with exactly this key.
  bool has(std::string_view key) const;
  /// The parameter that a key names, or that a path begins with. Throws InputError, with the
  /// nearest key, if there is no such parameter.
  const Param& declaration(std::string_view key) const;

  /// The value of a key, or of a path into one. Throws InputError if there is none.
  const Value& operator[](std::string_view key) const;
  /// A choice's position among its declared choices.
  int choice(std::string_view key) const;

  /// Takes paths too. Throws InputError and changes nothing if a key or a value is not allowed.
  void set(std::string_view key, const Value& value);
  /// Applies all of the changes in order, or none of them.
  void set(std::span<const Change> changes);

  /// The changes that turn `before` into these values. A key that `before` lacks counts as changed.
  std::vector<Change> changes_since(const Params& before) const;

  /// Whether all values are equal.
  bool operator==(const Params& other) const;

 private:
  std::size_t index_of(std::string_view key) const;

  const ParamTable* table_;
  std::shared_ptr<const void> owner_;
  std::vector<Value> values_;
};

}  // namespace motes
