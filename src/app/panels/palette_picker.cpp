#include "app/panels/palette_picker.hpp"

#include <array>

#include "app/session/wording.hpp"
#include "app/ui/icons.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr float palette_name_width = 78;
constexpr float palette_menu_width = 364;
constexpr int palette_columns = 4;
constexpr std::size_t swatch_gradient_stops = 25;

/// In the order of `Palette::Type`, and then for those on paper.
constexpr std::array palette_headings{"For amounts", "For two sides of a middle", "For angles",
                                      "For species", "For a pale background"};

std::size_t palette_section(const Palette& palette) {
  return palette.for_paper ? palette_headings.size() - 1 : static_cast<std::size_t>(palette.type);
}

std::string palette_label(const std::optional<Palette>& palette) {
  if (!palette) return "The model's own";
  return palette->name.empty() ? "Custom" : choice_label({}, palette->name);
}

void draw_palette_heading(const char* words) {
  const ScopedFont small(Font::small);
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(20)});
  put_text(words, {last_item().min + ImVec2(px(5), px(6)), last_item().max}, 0, color::dim);
}

bool palette_cell(const Palette& palette, bool selected, float width) {
  const bool pressed = ImGui::InvisibleButton(palette.name.c_str(), {width, px(36)});
  const Rect cell = last_item();
  if (selected || ImGui::IsItemHovered())
    canvas().AddRectFilled(cell.min, cell.max, selected ? color::accent_wash : color::hovered,
                           px(5));
  const Rect room = inset(cell, px(5));
  const Rect swatch{room.min + ImVec2(0, px(5)), {room.max.x, room.min.y + px(18)}};
  if (palette.for_paper) {
    canvas().AddRectFilled(swatch.min - ImVec2(px(2), px(2)), swatch.max + ImVec2(px(2), px(2)),
                           color::text, px(2));
  }
  draw_palette(palette, swatch);
  if (palette.color_safe) tooltip("Suits viewers who confuse red and green");
  const ScopedFont small(Font::small);
  const Rect caption{{room.min.x, swatch.max.y + px(2)}, room.max};
  put_text(palette_label(palette), caption, 0, color::soft);
  if (palette.color_safe) put_text(icon::eye, caption, 1, color::faint);
  return pressed;
}

std::optional<Value> palette_menu(const Value& value) {
  std::optional<Value> chosen;
  if (menu_row(palette_label(std::nullopt), value == Value(own_palette))) chosen = own_palette;
  const float width = std::floor(ImGui::GetContentRegionAvail().x / palette_columns);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  for (std::size_t section = 0; section < palette_headings.size(); ++section) {
    draw_palette_heading(palette_headings[section]);
    int column = 0;
    for (const Palette& palette : built_in_palettes()) {
      if (palette_section(palette) != section) continue;
      if (column++ % palette_columns != 0) ImGui::SameLine();
      if (palette_cell(palette, value == Value(palette.name), width)) chosen = palette.name;
    }
  }
  ImGui::PopStyleVar();
  return chosen;
}

}  // namespace

void draw_palette(const Palette& palette, Rect place) {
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

std::optional<Value> pick_palette(const Value& value, float width) {
  const std::optional<Palette> palette = palette_of(value);
  dropdown_button("palette", palette_label(palette), width);
  if (palette) {
    const Rect row = last_item();
    const float middle = (row.min.y + row.max.y) / 2;
    draw_palette(*palette, {{row.min.x + px(palette_name_width), middle - px(6)},
                            {row.max.x - px(26), middle + px(6)}});
  }
  // It stays open, so that one palette after another can be tried.
  if (!begin_menu("palette", std::max(width, px(palette_menu_width)))) return std::nullopt;
  std::optional<Value> chosen = palette_menu(value);
  ImGui::EndPopup();
  return chosen;
}

}  // namespace motes
