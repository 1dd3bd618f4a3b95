#include "io/fields.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "motes/error.hpp"
#include "motes/scene.hpp"

namespace motes {

const Value::Record& fields_of(std::string_view what, const Value& value) {
  if (!value.is_record())
    throw InputError(
        fmt::format("{} is {}, but must be an object in braces", what, described(value)));
  return value.record();
}

const Value::List& items_of(std::string_view what, const Value& value) {
  if (!value.is_list())
    throw InputError(fmt::format("{} is {}, but must be a list", what, described(value)));
  return value.list();
}

const Value& field_of(const Value& object, std::string_view key) {
  const Value* field = object.is_record() ? object.find(key) : nullptr;
  if (field == nullptr) throw InputError("the key " + in_quotes(key) + " is missing");
  return *field;
}

void refuse_other_keys(const Value& object, const std::vector<std::string>& keys) {
  for (const auto& [key, value] : fields_of("it", object)) {
    if (std::find(keys.begin(), keys.end(), key) == keys.end())
      throw InputError(unknown("key", key, keys));
  }
}

double number_in(const std::string& what, const Value& value, Range limits) {
  Param{.key = what, .limits = limits}.validated(value);
  return value.number();  // With the sign of a zero.
}

std::uint64_t whole_number(const std::string& what, const Value& value, std::uint64_t least,
                           std::uint64_t most) {
  const Param rule{
      .key = what,
      .kind = Kind::integer,
      .limits = {static_cast<double>(least), static_cast<double>(std::min(most, max_seed))}};
  return static_cast<std::uint64_t>(rule.validated(value).number());
}

int choice_among(const std::string& what, const Value& value, std::span<const char* const> names) {
  const ParamTable table{{.key = what,
                          .kind = Kind::choice,
                          .initial = value,
                          .choices = {names.begin(), names.end()}}};
  return Params(table).choice(what);
}

std::string text_in(const Value& object, const std::string& key) {
  fields_of("the owner of " + key, object);
  const Value* value = object.find(key);
  const Param rule{.key = key, .kind = Kind::text, .limits = {0, 100'000}};
  return value != nullptr ? rule.validated(*value).text() : "";
}

}  // namespace motes
