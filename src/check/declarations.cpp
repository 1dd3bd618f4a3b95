#include <algorithm>
#include <set>

#include "check/contracts.hpp"
#include "core/text.hpp"
#include "motes/roles.hpp"

namespace motes::check {
namespace {

using Role = Param::Role;

template <class Item>
void check_unique(const std::vector<Item>& items, std::string Item::*name, const char* what,
                  Problems& problems) {
  std::set<std::string> seen;
  for (const Item& item : items) {
    if (!seen.insert(item.*name).second)
      problems.add("Two {} are called {}, so the second can never be reached.", what, item.*name);
  }
}

void check_columns(const ModelInfo& info, Problems& problems) {
  if (info.law == nullptr || info.law->particle_fields.empty()) return;
  const std::vector<std::string> names = names_in(info.columns);
  const std::string columns = joined(names, " ");
  if (columns != info.law->particle_fields) {
    problems.add(
        "The model's columns are \"{}\", but its law's Particle has \"{}\"; they must match, since "
        "the CPU goes by their order and the GPU by their names.",
        columns, info.law->particle_fields);
  }
  const bool has_z = std::find(names.begin(), names.end(), "z") != names.end();
  if (!columns.starts_with(is_3d(info) ? "x y z " : "x y ") || has_z != is_3d(info)) {
    problems.add(
        "The model declares {} dimensions, but its columns are \"{}\"; they must begin with x and "
        "y, and have z as the third only in three dimensions.",
        info.dimensions, columns);
  }
}

bool is_integer_within(const Param& param, double min, double max) {
  return param.kind == Kind::integer && param.limits.min >= min && param.limits.max <= max;
}

/// What a parameter must be for its role, or null if it is that.
const char* unmet_need(const Param& param) {
  switch (param.role) {
    case Role::count:
      if (is_integer_within(param, 0, max_particles)) break;
      return "an integer with limits within 0 to max_particles";
    case Role::species_count:
      if (is_integer_within(param, 1, max_species)) break;
      return "an integer with limits within 1 to max_species";
    case Role::species_matrix:
      if (param.kind == Kind::matrix && param.length.max <= max_species) break;
      return "a matrix of at most max_species rows";
    case Role::species_colors:
      if (param.kind == Kind::list && param.parts.front().kind == Kind::color) break;
      return "a list of colors";
    case Role::none: break;
  }
  return nullptr;
}

void check_role(const ModelInfo& info, const Param& param, Problems& problems) {
  if (param.counted_species && param.role != Role::count)
    problems.add("{} has a counted_species, but not the role of a count.", param.key);
  if (param.role == Role::none) return;
  if (const char* need = unmet_need(param))
    problems.add("For its role, the parameter {} must be {}.", param.key, need);
  if ((param.role != Role::count || param.counted_species) && !species_column_of(info))
    problems.add("The role of {} is about species, but no column is named species.", param.key);
  const auto first = std::find_if(info.params.begin(), info.params.end(), [&](const Param& other) {
    return other.role == param.role && other.counted_species == param.counted_species;
  });
  if (&*first != &param)
    problems.add("{} and {} have the same role, which only one may have.", first->key, param.key);
}

void check_param(const ModelInfo& info, const Param& param, Problems& problems) {
  check_role(info, param, problems);
  if (param.read_every_step &&
      (param.restarts || param.selects_model || param.role != Role::none)) {
    problems.add(
        "{} is marked read_every_step, so an edit only stores it and skips what its role, "
        "`restarts` or `selects_model` asks for.",
        param.key);
  }
  const Range slider = param.slider;
  if (slider.min < slider.max && (slider.min < param.limits.min || slider.max > param.limits.max))
    problems.add("The slider of {} goes beyond its limits.", param.key);
  if (slider.min < slider.max && param.logarithmic && slider.min <= 0)
    problems.add("The slider of {} is logarithmic, so it must begin above 0.", param.key);
}

void check_named_keys(const ModelInfo& info, Problems& problems) {
  const Params params(info.params);
  const auto require = [&](const std::string& key, const std::string& where) {
    if (!params.has(key)) problems.add("{} names {}, which is no parameter.", where, key);
  };
  for (const Param& param : info.params) {
    if (param.shown_if) require(param.shown_if->key, "The shown_if of " + param.key);
  }
  if (info.all_pairs_if) require(info.all_pairs_if->key, "all_pairs_if");
  for (const Change& change : info.view_defaults) require(change.key, "view_defaults");
}

}  // namespace

void check_declarations(const ModelInfo& info, Problems& problems) {
  check_unique(info.params, &Param::key, "parameters", problems);
  check_unique(info.columns, &Column::name, "columns", problems);
  check_unique(info.tools, &Tool::key, "tools", problems);
  check_unique(info.measures, &Measure::key, "measures", problems);
  check_columns(info, problems);
  for (const Param& param : info.params) check_param(info, param, problems);
  check_named_keys(info, problems);
  for (const Tool& tool : info.tools) {
    if (tool.key == "follow") problems.add("A tool is called follow, which the window reserves.");
  }
}

}  // namespace motes::check
