#include "app/panels/palette_picker.hpp"

#include <array>

#include "app/session/wording.hpp"
#include "app/ui/widgets.hpp"
#include "motes/palette.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr float palette_name_width = 78;
constexpr float palette_menu_width = 310;
constexpr std::size_t swatch_gradient_stops = 25;

/// In the order of `Palette::Type`.
constexpr std::array palette_headings{"For amounts", "For two sides of a middle", "For angles",
                                      "For species"};

std::string palette_label(const std::optional<Palette>& palette) {
  if (!palette) return "The model's own";
  return palette->name.empty() ? "Custom" : choice_label({}, palette->name);
}

/// Draws it to the right of the name in a row, up to `margin` from the row's end.
void draw_palette_swatch(const Palette& palette, Rect row, float margin) {
  const float middle = (row.min.y + row.max.y) / 2;
  const Rect place{{row.min.x + px(palette_name_width), middle - px(6)},
                   {row.max.x - px(margin), middle + px(6)}};
  if (place.size().x <= 0) return;
  const bool blended = palette.type != Palette::Type::categorical;
  const std::vector<Color> colors =
      blended ? palette.gradient(swatch_gradient_stops) : palette.stops;
  const std::size_t pieces = blended ? colors.size() - 1 : colors.size();
  const auto edge = [&](std::size_t i) {
    return place.min.x + place.size().x * static_cast<float>(i) / static_cast<float>(pieces);
  };
  for (std::size_t i = 0; i < pieces; ++i) {
    const ImU32 left = packed(colors[i]);
    const ImU32 right = packed(colors[blended ? i + 1 : i]);
    canvas().AddRectFilledMultiColor({edge(i), place.min.y}, {edge(i + 1), place.max.y}, left,
                                     right, right, left);
  }
}

void draw_palette_heading(Palette::Type type) {
  const ScopedFont small(Font::small);
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(20)});
  put_text(palette_headings.at(static_cast<std::size_t>(type)),
           {last_item().min + ImVec2(px(8), px(6)), last_item().max}, 0, color::dim);
}

std::optional<Value> palette_menu(const Value& value) {
  std::optional<Value> chosen;
  if (menu_row(palette_label(std::nullopt), value == Value(own_palette))) chosen = own_palette;
  std::optional<Palette::Type> type;
  for (const Palette& palette : built_in_palettes()) {
    if (type != palette.type) draw_palette_heading(palette.type);
    type = palette.type;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const Rect row{corner, corner + ImVec2(ImGui::GetContentRegionAvail().x, px(24))};
    if (menu_row(palette_label(palette), value == Value(palette.name),
                 palette.color_safe ? "Color safe" : ""))
      chosen = palette.name;
    draw_palette_swatch(palette, row, 72);
  }
  return chosen;
}

}  // namespace

std::optional<Value> pick_palette(const Value& value, float width) {
  const std::optional<Palette> palette = palette_of(value);
  dropdown_button("palette", palette_label(palette), width);
  if (palette) draw_palette_swatch(*palette, last_item(), 26);
  if (!begin_menu("palette", std::max(width, px(palette_menu_width)))) return std::nullopt;
  std::optional<Value> chosen = palette_menu(value);
  ImGui::EndPopup();
  return chosen;
}

}  // namespace motes
