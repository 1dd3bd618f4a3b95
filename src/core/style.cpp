#include "core/style.hpp"

#include <algorithm>

#include "core/aspect.hpp"
#include "core/oklab.hpp"
#include "core/view_params.hpp"

namespace motes {
namespace {

const Value* stock_value(const Params& params, const char* key) {
  return params.has(key) && params.declaration(key).is_stock ? &params[key] : nullptr;
}

/// A choice of the model's own counts as the first.
template <class Enum>
Enum stock_choice(const Params& params, const char* key, std::span<const char* const> names) {
  const Value* value = stock_value(params, key);
  const auto name = value != nullptr ? std::ranges::find(names, value->text()) : names.end();
  return static_cast<Enum>(name == names.end() ? 0 : name - names.begin());
}

}  // namespace

Style Style::of(const Params& params) {
  Style style{.figure = stock_choice<Figure>(params, "view.style", style_names),
              .color_by = stock_choice<ColorBy>(params, "view.color_by", color_by_names),
              .tone = stock_choice<Tone>(params, "view.tone", tone_names),
              .background = color_of(params["view.background"]),
              .trail = params["view.trail"].real(),
              .trail_brightness = params["view.exposure"].real(),
              .glow = params["view.glow"].real()};
  const auto read_number = [&](const char* key, float& into) {
    if (const Value* value = stock_value(params, key)) into = value->real();
  };
  read_number("view.streak", style.streak_steps);
  read_number("view.cluster_reach", style.cluster_reach);
  read_number("view.brightness", style.brightness);
  read_number("view.fog", style.fog);
  read_number("view.blur", style.blur);
  read_number("view.focus", style.focus);
  read_number("view.slice", style.slice);
  read_number("view.slice_thickness", style.slice_thickness);
  read_number("view.orbit", style.orbit);
  if (const Value* frame = stock_value(params, "view.frame"))
    style.aspect = parse_aspect(frame->text());
  if (const Value* fill = stock_value(params, "view.fill")) style.fills = fill->flag();
  if (const Value* outline = stock_value(params, "view.outline"))
    style.shows_outline = outline->flag();
  return style;
}

bool Style::is_ink() const { return is_high_range() && is_pale(background); }

bool is_pale(Color background) { return to_oklab(background).lightness > 0.68f; }

}  // namespace motes
