#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/aspect.hpp"
#include "core/color_list.hpp"
#include "core/text.hpp"
#include "motes/drawing.hpp"
#include "motes/error.hpp"
#include "motes/params.hpp"

namespace motes {
namespace {

/// The path from a parameter to the part being checked. It is spelled out only for an error.
struct Place {
  const Place* outer = nullptr;
  std::string_view field{};
  std::size_t index = 0;

  std::string name() const {
    if (outer == nullptr) return std::string(field);
    return outer->name() + (field.empty() ? fmt::format("[{}]", index) : fmt::format(".{}", field));
  }
};

[[noreturn]] void refuse(const Place& place, const Value& found, const std::string& allowed) {
  throw InputError(
      fmt::format("{} is {}, but must be {}", place.name(), described(found), allowed));
}

bool within(double number, Range range) { return number >= range.min && number <= range.max; }

Value checked(const Param& param, const Value& value, const Place& place);

Value checked_number(const Param& param, const Value& value, const Place& place) {
  const bool whole = param.kind == Kind::integer;
  if (!value.is_number() || !within(value.number(), param.limits) ||
      (whole && value.number() != std::floor(value.number()))) {
    refuse(place, value,
           fmt::format("a {}number from {}", whole ? "whole " : "", span_text(param.limits)));
  }
  return value.number() + 0.0;  // No negative zero: it would be saved as 0 and change the hash.
}

Value checked_choice(const Param& param, const Value& value, const Place& place) {
  const std::string word = value.is_text() ? lowercase(trimmed(value.text())) : "";
  if (std::find(param.choices.begin(), param.choices.end(), word) == param.choices.end()) {
    refuse(place, value, "one of " + joined(param.choices));
  }
  return word;
}

Value checked_text(const Param& param, const Value& value, const Place& place) {
  const auto starts_character = [](unsigned char byte) { return (byte >> 6U) != 2; };
  if (!value.is_text() ||
      static_cast<double>(std::count_if(value.text().begin(), value.text().end(),
                                        starts_character)) > param.limits.max) {
    refuse(place, value, fmt::format("a text of at most {} characters", param.limits.max));
  }
  return value;
}

Value checked_color(const Value& value, const Place& place) {
  const auto color = value.is_text() ? Color::parse(trimmed(value.text())) : std::nullopt;
  if (!color) refuse(place, value, "a color like \"#E04040\"");
  return color->hex();
}

/// A list that declares several parts gives each item its own.
Value checked_list(const Param& param, const Value& value, const Place& place, Range length) {
  // A list of boxes or points also takes a single one without the outer brackets.
  if (param.parts[0].kind == Kind::list && value.is_list() && !value.list().empty() &&
      value[0].is_number())
    return checked_list(param, Value::List{value}, place, length);
  if (!value.is_list() || !within(static_cast<double>(value.list().size()), length)) {
    refuse(place, value, "a list of " + span_text(length));
  }
  Value::List items;
  for (std::size_t i = 0; i < value.list().size(); ++i) {
    items.push_back(checked(param.parts[i % param.parts.size()], value[i], {&place, {}, i}));
  }
  return items;
}

Value checked_palette(const Param& param, const Value& value, const Place& place) {
  if (value.is_list()) return checked_list(param, value, place, param.length);
  const std::string name = value.is_text() ? lowercase(trimmed(value.text())) : "";
  if (std::ranges::count(param.choices, name) > 0) return name;
  const std::vector<Color> pasted = colors_in(name);
  if (pasted.size() < 2) {
    refuse(place, value,
           "one of " + joined(param.choices) + R"(, or a list like ["#203080", "#FFE0A0"])");
  }
  return checked_list(param, palette_value(pasted), place, param.length);
}

Value checked_aspect(const Value& value, const Place& place) {
  std::string text = value.is_text() ? lowercase(trimmed(value.text())) : "";
  if (value.is_number()) text = shortest(value.number());
  if (text != auto_aspect && !parse_aspect(text)) refuse(place, value, allowed_aspects);
  return text;
}

Value checked_matrix(const Param& param, const Value& value, const Place& place) {
  if (!value.is_list() || !within(static_cast<double>(value.list().size()), param.length)) {
    refuse(place, value, fmt::format("a square matrix of {} rows", span_text(param.length)));
  }
  const auto side = static_cast<double>(value.list().size());
  Value::List rows;
  for (std::size_t i = 0; i < value.list().size(); ++i) {
    rows.push_back(checked_list(param, value[i], {&place, {}, i}, {side, side}));
  }
  return rows;
}

Value checked_record(const Param& param, const Value& value, const Place& place) {
  std::vector<std::string> keys;
  for (const Param& field : param.parts) keys.push_back(field.key);
  if (!value.is_record()) refuse(place, value, "an object with the keys " + joined(keys));
  for (const auto& [key, field] : value.record()) {
    if (std::find(keys.begin(), keys.end(), key) == keys.end()) {
      throw InputError(place.name() + ": " + unknown("key", key, keys));
    }
  }
  Value::Record fields;
  for (const Param& field : param.parts) {
    const Value* given = value.find(field.key);
    fields.emplace_back(
        field.key, checked(field, given != nullptr ? *given : field.initial, {&place, field.key}));
  }
  return fields;
}

Value checked(const Param& param, const Value& value, const Place& place) {
  switch (param.kind) {
    case Kind::number:
    case Kind::integer: return checked_number(param, value, place);
    case Kind::choice: return checked_choice(param, value, place);
    case Kind::text: return checked_text(param, value, place);
    case Kind::color: return checked_color(value, place);
    case Kind::list: return checked_list(param, value, place, param.length);
    case Kind::matrix: return checked_matrix(param, value, place);
    case Kind::record: return checked_record(param, value, place);
    case Kind::palette: return checked_palette(param, value, place);
    case Kind::aspect: return checked_aspect(value, place);
    case Kind::toggle: break;
  }
  if (!value.is_flag()) refuse(place, value, "true or false");
  return value;
}

}  // namespace

Value Param::validated(const Value& value) const { return checked(*this, value, {nullptr, key}); }

}  // namespace motes
