#include "core/key_path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/text.hpp"
#include "motes/error.hpp"

namespace motes {
namespace {

/// One `[index]` or `.field` of a path.
struct PathStep {
  std::string_view outer;  ///< The path before this step, for messages.
  std::size_t index;       ///< Of the item, or of the field among the record's.
  const Param* part;
};

std::size_t index_in(std::string_view digits, std::string_view path) {
  digits = trimmed(digits);
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
  if (error != std::errc() || end != digits.data() + digits.size()) {
    throw InputError(in_quotes(path) +
                     " must have one whole number from 0 in each pair of brackets, like "
                     "matrix[0][2]");
  }
  return index;
}

std::size_t field_in(const Param& record, std::string_view field, std::string_view outer) {
  std::vector<std::string> keys;
  for (const Param& each : record.parts) keys.push_back(each.key);
  const auto found = std::find(keys.begin(), keys.end(), field);
  if (found == keys.end())
    throw InputError(fmt::format("{}: {}", outer, unknown("field", field, keys)));
  return static_cast<std::size_t>(found - keys.begin());
}

std::vector<PathStep> steps_of(const Param& param, std::string_view path) {
  std::vector<PathStep> steps;
  const Param* part = &param;
  bool within_row = false;  // A matrix declares its cells, but not its rows.
  for (std::size_t at = key_of(path).size(); at < path.size();) {
    const std::string_view outer = path.substr(0, at);
    const std::size_t close = path.find(']', at);
    const bool has_items =
        part->kind == Kind::list || part->kind == Kind::matrix || part->kind == Kind::palette;
    if (path[at] == '[' && has_items && close != std::string_view::npos) {
      const std::size_t index = index_in(path.substr(at + 1, close - at - 1), path);
      within_row = part->kind == Kind::matrix && !within_row;
      if (!within_row) part = &part->parts[index % part->parts.size()];
      steps.push_back({outer, index, part});
      at = close + 1;
    } else if (path[at] == '.' && part->kind == Kind::record) {
      const std::size_t end = std::min(path.find_first_of("[.", at + 1), path.size());
      const std::size_t index = field_in(*part, path.substr(at + 1, end - at - 1), outer);
      part = &part->parts[index];
      steps.push_back({outer, index, part});
      at = end;
    } else if (has_items) {
      throw InputError(fmt::format("{} must name an item, like {}[0]", in_quotes(path), outer));
    } else if (part->kind == Kind::record) {
      throw InputError(fmt::format("{} must name a field, like {}.{}", in_quotes(path), outer,
                                   part->parts.front().key));
    } else {
      throw InputError(fmt::format("{} goes too far: {} has no parts", in_quotes(path), outer));
    }
  }
  return steps;
}

const Value& item_at(const Value& outer, const PathStep& step) {
  if (outer.is_record()) return outer.record()[step.index].second;
  if (!outer.is_list()) {
    throw InputError(fmt::format("{}[{}] does not exist: {} is {}, and not a list", step.outer,
                                 step.index, step.outer, described(outer)));
  }
  const std::size_t size = outer.list().size();
  if (step.index < size) return outer[step.index];
  throw InputError(fmt::format("{}[{}] does not exist: {}", step.outer, step.index,
                               size == 0 ? fmt::format("{} is empty", step.outer)
                                         : fmt::format("the index must be 0 to {}", size - 1)));
}

Value replaced(const Value& outer, std::span<const PathStep> steps, const Value& part) {
  if (steps.empty()) return part;
  const PathStep& step = steps.front();
  Value item = replaced(item_at(outer, step), steps.subspan(1), part);
  return outer.is_record() ? outer.with(step.part->key, std::move(item))
                           : outer.with(step.index, std::move(item));
}

}  // namespace

std::string_view key_of(std::string_view path) {
  // The dot of "view." belongs to the key.
  const std::size_t start = path.starts_with("view.") ? std::string_view("view.").size() : 0;
  return path.substr(0, path.find_first_of("[.", start));
}

bool lies_within(std::string_view path, std::string_view outer) {
  return path.starts_with(outer) &&
         (path.size() == outer.size() || path[outer.size()] == '[' || path[outer.size()] == '.');
}

Param part_at(const Param& param, std::string_view path) {
  const std::vector<PathStep> steps = steps_of(param, path);
  Param part = steps.empty() ? param : *steps.back().part;
  if (!steps.empty() && part.kind == Kind::matrix) part.kind = Kind::list;
  part.key = path;
  return part;
}

const Value& value_at(const Param& param, const Value& whole, std::string_view path) {
  const Value* value = &whole;
  for (const PathStep& step : steps_of(param, path)) value = &item_at(*value, step);
  return *value;
}

Value with_value_at(const Param& param, const Value& whole, std::string_view path,
                    const Value& part) {
  return replaced(whole, steps_of(param, path), part);
}

}  // namespace motes
