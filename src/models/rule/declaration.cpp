#include "models/rule/declaration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cfloat>

#include "core/text.hpp"
#include "core/view_params.hpp"
#include "models/rule/look.hpp"
#include "models/rule/notes.hpp"
#include "models/rule/rule.hpp"
#include "models/rule/stepping.hpp"
#include "motes/kit.hpp"
#include "rule/limits.hpp"
#include "rule/parser.hpp"

namespace motes::rule {
namespace {

/// "ring_width" becomes "Ring width".
std::string label_of(std::string name) {
  std::ranges::replace(name, '_', ' ');
  if (name[0] >= 'a' && name[0] <= 'z') name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name;
}

std::vector<Param> slider_params(const CompiledRule& rule) {
  std::vector<Param> params;
  params.reserve(rule.sliders.size());
  for (const Slider& slider : rule.sliders) {
    params.push_back({.key = slider.name,
                      .label = label_of(slider.name),
                      .initial = slider.value,
                      .limits = {-FLT_MAX, FLT_MAX},
                      .slider = slider.range,
                      .logarithmic = slider.logarithmic,
                      .help = slider.help.empty() ? "A slider of this rule." : slider.help,
                      .read_every_step = true});
  }
  return params;
}

Param world_size_param(const char* key, const char* label, const char* help) {
  return {.key = key,
          .label = label,
          .unit = "units",
          .initial = 40,
          .limits = {1e-6, 1e6},
          .slider = {2, 1000},
          .logarithmic = true,
          .locked = true,
          .help = help};
}

std::vector<Param> world_params() {
  Param depth = world_size_param("world_depth", "Depth", "The world's size along z, in 3-D.");
  depth.shown_if = Condition{"dimensions", 3};
  return {{.key = "count",
           .label = "Count",
           .kind = Kind::integer,
           .initial = 4000,
           .limits = {0, max_particles},
           .slider = {100, 1'000'000},
           .logarithmic = true,
           .help = "How many particles there are.",
           .role = Param::Role::count},
          {.key = "reach",
           .label = "Reach",
           .unit = "units",
           .initial = 1,
           .limits = {0, 1e6},
           .slider = {0.1, 10},
           .locked = true,
           .help = "Others that are closer than this are a particle's neighbors. With 0, all are."},
          {.key = "substeps",
           .label = "Substeps",
           .kind = Kind::integer,
           .initial = 1,
           .limits = {1, max_substeps},
           .slider = {1, 16},
           .locked = true,
           .help = "How many times the rule's lines run in one step."},
          {.key = "boundary",
           .label = "Edges",
           .kind = Kind::choice,
           .initial = "wrap",
           .locked = true,
           .choices = {"wrap", "bounce", "open"},
           .help = "Particles come back on the other side, bounce off the walls, or meet none."},
          world_size_param("world_width", "Width", "The world's size from left to right."),
          world_size_param("world_height", "Height", "The world's size from bottom to top."),
          depth};
}

/// Some keys were free in earlier releases. A rule with a slider of such a name goes without the
/// parameters that `add` declares.
void add_unless_taken(ParamTable& table, const std::function<void(ParamTable&)>& add) {
  const auto size = std::ssize(table);
  add(table);
  const auto first_new = table.begin() + size;
  if (std::find_first_of(first_new, table.end(), table.begin(), first_new,
                         [](const Param& a, const Param& b) { return a.key == b.key; }) !=
      table.end())
    table.erase(first_new, table.end());
}

/// Every parameter, before the `set` lines have given their defaults.
ParamTable plain_params(const CompiledRule& rule, const std::string& text) {
  ParamTable table{{.key = "source",
                    .label = "Rule",
                    .kind = Kind::text,
                    .initial = text,
                    .limits = {0, max_text_bytes},
                    .help = "The rule's text.",
                    .selects_model = true,
                    .is_code = true},
                   {.key = "dimensions",
                    .label = "Dimensions",
                    .kind = Kind::integer,
                    .initial = static_cast<int>(rule.own_dimensions),
                    .limits = {2, 3},
                    .help = "Whether the world is flat or has depth.",
                    .selects_model = true}};
  add_group(table, "Rule", slider_params(rule));
  add_species_params(table, 1);
  for (Param& param : table) {
    const bool is_idle = (param.role == Param::Role::species_matrix && !rule.reads_matrix) ||
                         (param.role == Param::Role::species_count && !rule.uses_species);
    if (!is_idle) continue;
    param.group.clear();
    param.locked = true;
  }
  add_group(table, "World", world_params());
  add_unless_taken(table, [](ParamTable& all) { add_wall_params(all, 0.4); });
  add_unless_taken(table, add_shape_params);
  add_look_params(table, rule);
  add_brush_params(table, {.radius = 4, .strength = 0.04f});
  return table;
}

Param& param_named(ParamTable& table, std::string_view key) {
  return *std::ranges::find(table, key, &Param::key);
}

void apply_setting(const Setting& setting, ParamTable& table) {
  const auto param = std::ranges::find(table, setting.key, &Param::key);
  if (setting.key == "seed")
    throw TextError(
        setting.key_span,
        "the seed is no part of a rule; give it with --seed, or in the panel's Engine section");
  if (param == table.end() && (setting.key == "view.yaw" || setting.key == "view.pitch"))
    throw TextError(setting.key_span, code(setting.key) + " exists only with `set dimensions = 3`");
  if (param == table.end() || setting.key == "source") {
    std::vector<std::string> keys;
    for (const Param& each : table) {
      if (each.key != "source" && !each.read_every_step) keys.push_back(each.key);
    }
    const std::string similar = nearest(setting.key, keys);
    throw TextError(setting.key_span,
                    fmt::format("{} is no built-in parameter; {}", code(setting.key),
                                similar.empty() ? "one of your own is made with `slider`"
                                                : "did you mean " + code(similar) + "?"));
  }
  if (param->read_every_step)
    throw TextError(setting.key_span,
                    code(setting.key) + " is a slider; its own line gives its value");
  try {
    param->initial = param->validated(setting.value);
  } catch (const InputError& error) {
    const bool is_formula = setting.value.is_text() && param->initial.is_number();
    throw TextError(setting.value_span,
                    error.what() + std::string(is_formula ? "; `set` takes no formulas" : ""));
  }
}

/// Gives the parameters the defaults of the `set` lines, and those that follow from them.
void apply_settings(const CompiledRule& rule, ParamTable& table) {
  for (const Setting& setting : rule.settings) apply_setting(setting, table);
  const auto is_set = [&](std::string_view key) {
    return std::ranges::count(rule.settings, key, &Setting::key) > 0;
  };
  const auto initial = [&](std::string_view key) { return param_named(table, key).initial; };
  if (const std::size_t side = initial("matrix").list().size(); side > 0)
    param_named(table, "species").initial = static_cast<int>(side);
  if (initial("species").integer() > 1) param_named(table, "species").group = "Species";

  // The tools suit the size of the world.
  const double side = std::min(initial("world_width").number(), initial("world_height").number());
  for (const auto& [key, share] :
       {std::pair("view.tool_radius", 0.1), std::pair("view.tool_strength", 0.001),
        std::pair("view.wall_width", 0.01)}) {
    if (std::ranges::count(table, key, &Param::key) == 0) continue;
    Param& param = param_named(table, key);
    if (!is_set(key)) param.initial = std::max(rounded(share * side, 3), param.limits.min);
    const double middle = std::max(param.initial.number(), 1e-9);
    param.slider = {std::max(middle / 10, param.limits.min),
                    std::min(middle * 10, param.limits.max)};
  }
}

std::vector<Column> columns_of(const CompiledRule& rule) {
  std::vector<Column> columns;
  columns.reserve(rule.columns.size() + 2);
  for (const std::string& name : rule.columns) columns.push_back({name});
  if (rule.color_column) columns.push_back({.name = "color", .listed = false, .appearance = true});
  if (rule.size_column) columns.push_back({.name = "size", .listed = false, .appearance = true});
  return columns;
}

std::vector<Tool> tools_of(const CompiledRule& rule, bool has_species) {
  std::vector<Tool> tools{repel_tool(), attract_tool(), add_tool(has_species), erase_tool()};
  if (!rule.reads_mouse) return tools;
  tools.insert(tools.begin(), {.key = pointer_tool,
                               .label = "Point",
                               .icon = Tool::Icon::move,
                               .is_force = true,
                               .shows_reach = false,
                               .help = "The rule itself decides what the mouse does."});
  return tools;
}

/// A rule's file is its text, so any other value that the user has changed is lost.
std::string rule_file(const Params& params, std::vector<std::string>& warnings) {
  std::vector<std::string> lost;
  for (const Param& param : params.table()) {
    const bool is_unused = param.key == "matrix" && param.group.empty();
    if (!is_unused && params[param.key] != param.validated(param.initial))
      lost.push_back(param.key);
  }
  if (!lost.empty()) {
    warnings.push_back("it holds only the text, and not the present " + joined(lost) +
                       "; a preset (.json) keeps both");
  }
  return params["source"].text();
}

}  // namespace

ModelInfo declaration_of(const CompiledRule& rule, const std::string& text) {
  ModelInfo info{.name = "rule",
                 .title = "Rule",
                 .summary = rule.description,
                 .credit = "A rule's opening comment names its authors.",
                 .showcase = "vicsek",
                 .dimensions = rule.dimensions,
                 .law = &rule.substep.widest_law(),
                 .params = plain_params(rule, text),
                 .columns = columns_of(rule),
                 .formats = {{file_ending,
                              [](std::string_view bytes) {
                                const std::string source = source_from_file(bytes);
                                check_text_size(source);
                                return std::vector<Change>{{"source", source}};
                              },
                              rule_file}},
                 .all_pairs_if = Condition{"reach", 0},
                 .scalars = scalar_declarations()};
  std::ranges::move(common_view_params(info), std::back_inserter(info.params));
  apply_settings(rule, info.params);
  info.tools = tools_of(rule, !param_named(info.params, "species").group.empty());
  if (rule.dimensions == 2 &&
      std::ranges::count(info.params, wall_tool().mode_key, &Param::key) > 0)
    info.tools.push_back(wall_tool());
  for (const Measurement& measure : rule.measures) {
    info.measures.push_back({measure.name, label_of(measure.name),
                             measure.help.empty() ? "A measure of this rule." : measure.help});
  }
  read_notes(text, info);
  return info;
}

Domain domain_of(const Params& params) {
  const bool has_depth = params["dimensions"].integer() == 3;
  const Vec3 half = Vec3{params["world_width"].real(), params["world_height"].real(),
                         has_depth ? params["world_depth"].real() : 0} *
                    0.5f;
  const bool wraps = params["boundary"].text() == "wrap";
  return {{half * -1, half}, {wraps, wraps, wraps && has_depth}};
}

}  // namespace motes::rule
