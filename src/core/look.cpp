#include "core/look.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/key_path.hpp"
#include "motes/error.hpp"

namespace motes {
namespace {

std::optional<Value> value_if_any(const Params& params, const std::string& path) {
  try {
    return params[path];
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool has_appearance_field(const Param& param) {
  return param.appearance || std::ranges::any_of(param.parts, has_appearance_field);
}

/// Adds the appearance fields in which two values differ, such as a group's color, to `changes`.
/// Returns false if anything else differs too.
bool differs_only_in_look(const Param& param, const std::string& path, const Value& before,
                          const Value& after, std::vector<Change>& changes) {
  if (before == after) return true;
  if (param.appearance) {
    changes.push_back({path, after});
    return true;
  }
  if (param.kind == Kind::record) {
    return std::ranges::all_of(param.parts, [&](const Param& field) {
      return differs_only_in_look(field, path + "." + field.key, before.at(field.key),
                                  after.at(field.key), changes);
    });
  }
  if (param.kind != Kind::list || before.list().size() != after.list().size()) return false;
  for (std::size_t i = 0; i < before.list().size(); ++i) {
    if (!differs_only_in_look(param.parts[i % param.parts.size()], fmt::format("{}[{}]", path, i),
                              before[i], after[i], changes))
      return false;
  }
  return true;
}

/// The same change as overrides of the look, unless it changes more than the picture.
std::optional<std::vector<Change>> as_overrides(const Model& model, const Params& shown,
                                                const Change& change, std::uint64_t seed) {
  if (!shown.has(key_of(change.key))) return std::nullopt;
  const Param& param = shown.declaration(change.key);
  if (!param.is_look() && !has_appearance_field(param)) return std::nullopt;
  Params after = shown;
  after.set(change.key, change.value);
  std::vector<Change> overrides;
  if (!param.is_look()) {
    if (differs_only_in_look(param, param.key, shown[param.key], after[param.key], overrides))
      return overrides;
    return std::nullopt;
  }
  // A new palette, for one, entails new colors.
  overrides = model.revise(shown, {{param.key, after[param.key]}}, seed);
  const auto is_look = [&](const Change& each) { return shown.declaration(each.key).is_look(); };
  if (std::ranges::all_of(overrides, is_look)) return overrides;
  return std::nullopt;
}

}  // namespace

std::span<const Change> Look::overrides() const {
  return overrides_ ? *overrides_ : std::span<const Change>();
}

bool Look::operator==(const Look& other) const {
  return std::ranges::equal(overrides(), other.overrides(), [](const Change& a, const Change& b) {
    return a.key == b.key && a.value == b.value;
  });
}

Look Look::with(std::span<const Change> changes) const {
  std::vector<Change> merged(overrides().begin(), overrides().end());
  for (const Change& change : changes) {
    std::erase_if(merged, [&](const Change& old) { return lies_within(old.key, change.key); });
    merged.push_back(change);
  }
  Look look;
  look.overrides_ = std::make_shared<std::vector<Change>>(std::move(merged));
  return look;
}

Look Look::yielding_to(std::span<const Change> changes, const Params& params) const {
  std::vector<Change> kept;
  for (const Change& setting : overrides()) {
    const bool written = std::ranges::any_of(
        changes, [&](const Change& change) { return lies_within(setting.key, change.key); });
    if (!written || value_if_any(params, setting.key) == setting.value) kept.push_back(setting);
  }
  return kept.size() == overrides().size() ? *this : Look().with(kept);
}

std::vector<Change> Look::apply_to(Params& params) const {
  std::vector<Change> hidden;
  for (const Change& setting : overrides()) {
    try {
      Change own{setting.key, params[setting.key]};
      params.set(setting.key, setting.value);
      hidden.insert(hidden.begin(), std::move(own));
    } catch (const InputError&) {
      continue;
    }
  }
  return hidden;
}

SplitEdit split_edit(const Model& model, const Params& shown, std::span<const Change> changes,
                     std::uint64_t seed) {
  SplitEdit split;
  Params current = shown;
  std::vector<Change> named;
  for (const Change& change : changes) {
    const auto overrides = as_overrides(model, current, change, seed);
    if (!overrides) {
      split.physics.push_back(change);
      continue;
    }
    for (const Change& setting : *overrides) {
      // What the edit names itself wins over what another of its changes entails.
      const auto names_it = [&](const Change& each) { return each.key == setting.key; };
      if (setting.key != change.key && std::ranges::any_of(named, names_it)) continue;
      current.set(setting.key, setting.value);
      split.look.push_back(setting);
    }
    if (!is_path(change.key)) named.push_back(change);
  }
  return split;
}

}  // namespace motes
