#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "motes/value.hpp"

namespace motes {

inline constexpr int max_particles = 33'554'432;
inline constexpr int max_species = 255;

struct Range {
  double min = 0;
  double max = 0;
};

enum class Kind { number, integer, toggle, choice, text, color, list, record, matrix };

/// A new value for one parameter.
struct Change {
  std::string key;
  Value value;
};

/// That a parameter has a certain value.
struct Condition {
  std::string key;
  Value value;
};

/// The one declaration of a parameter. Widgets, presets, `--set`, `describe` and the reference in
/// the docs all come from it. Keys that start with "view." change the picture and not the physics.
struct Param {
  std::string key{};
  std::string label{};
  std::string unit{};
  Kind kind = Kind::number;
  Value initial{};
  Range limits{};  ///< Hard limits of a number; of a text, `max` limits its length.
  Range slider{};
  bool logarithmic = false;
  bool restarts = false;               ///< It shapes the start, so editing it restarts the scene.
  bool locked = false;                 ///< Exploring leaves it alone until the user unlocks it.
  std::vector<std::string> choices{};  ///< In lower case.
  std::vector<std::string> choice_labels{};  ///< Only if the choices are no plain words.
  std::vector<Param> parts{};                ///< A record's fields; the item of a list or matrix.
  bool all_or_none = false;  ///< Of a list that the model fills: the panel adds no single items.
  Range length{};            ///< How many items a list, or rows a matrix, may have.
  std::optional<Condition> shown_if{};  ///< The panel shows it only while this holds.
  std::string help{};
  std::string group{};  ///< The panel's section. Without one, it has no widget there.

  bool is_view() const { return key.starts_with("view."); }

  /// The value in its canonical form. Throws InputError if it is not allowed.
  Value validated(const Value& value) const;
};

using ParamTable = std::vector<Param>;

/// Appends `params` to the table as one section of the panel.
void add_group(ParamTable& table, const std::string& group, std::vector<Param> params);

/// A valid value for each parameter of a table, which must outlive it.
class Params {
 public:
  explicit Params(const ParamTable& table);

  const ParamTable& table() const { return *table_; }
  bool has(std::string_view key) const;
  /// Throws InputError, with the nearest key, if there is no such parameter.
  const Param& declaration(std::string_view key) const;

  const Value& operator[](std::string_view key) const;
  /// A choice's position among its declared choices.
  int choice(std::string_view key) const;

  /// Throws InputError and changes nothing if the key or the value is not allowed.
  void set(std::string_view key, const Value& value);
  void set(std::span<const Change> changes);

  /// The changes that turn `before` into these values.
  std::vector<Change> changes_since(const Params& before) const;

  bool operator==(const Params& other) const = default;

 private:
  std::size_t index_of(std::string_view key) const;

  const ParamTable* table_;
  std::vector<Value> values_;
};

}  // namespace motes
