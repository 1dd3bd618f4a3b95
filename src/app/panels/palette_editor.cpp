#include "app/panels/palette_editor.hpp"

#include <algorithm>

#include "app/panels/param_editor.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/icons.hpp"
#include "core/color_list.hpp"
#include "motes/palette.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr std::size_t max_edited_stops = 16;
/// A model's own gradient may have dozens of stops, and is edited as this many.
constexpr std::size_t stops_of_own_gradient = 6;

std::vector<Color> shown_stops(const Session& session) {
  if (const auto palette = chosen_palette(session.params())) return palette->stops;
  const Palette own{.stops = session.frame().drawing.sprites.palette};
  return own.stops.size() > max_edited_stops ? own.gradient(stops_of_own_gradient) : own.stops;
}

/// Returns whether the stops have changed.
bool edit_stops(std::vector<Color>& stops, float width) {
  const std::size_t shown = std::min(stops.size(), max_edited_stops);
  const float gap = px(2);
  const float pitch = std::min(px(34), (width - px(24)) / static_cast<float>(shown));
  bool changed = false;
  std::optional<std::size_t> removed;
  for (std::size_t i = 0; i < shown; ++i) {
    ImGui::PushID(static_cast<int>(i));
    changed |= color_swatch("stop", stops[i], {pitch - gap, ImGui::GetFrameHeight()});
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && stops.size() > 1) removed = i;
    tooltip(stops[i].hex(), "Click to change it, or right-click to remove it.");
    ImGui::PopID();
    ImGui::SameLine(0, gap);
  }
  if (removed) stops.erase(stops.begin() + static_cast<std::ptrdiff_t>(*removed));
  const ScopedFont small(Font::small);
  const bool adds = icon_button(icon::plus, false, 22) && stops.size() < max_edited_stops;
  tooltip("Add a stop");
  if (adds) stops.push_back(mixed(stops.back(), {255, 255, 255}, 0.5f));
  return changed || removed || adds;
}

void paste_palette(Session& session) {
  const char* const clipboard = ImGui::GetClipboardText();
  const std::vector<Color> colors = colors_in(clipboard != nullptr ? clipboard : "");
  if (!colors.empty()) return session.set({{palette_key, palette_value(colors)}});
  session.notices().add(Notices::Tone::problem, "There are no colors to paste",
                        "Copy a list such as #203080, #FFE0A0, or a palette site's link.");
}

}  // namespace

std::optional<Action> edit_palette_stops(Session& session) {
  std::vector<Color> stops = shown_stops(session);
  if (stops.empty()) return std::nullopt;
  ImGui::PushID("stops");
  const float width = ParamEditor::label(
      {.key = palette_key, .label = "Stops", .help = "The palette's colors, from first to last."});
  const float left = ImGui::GetCursorPosX();
  bool changed = edit_stops(stops, width);

  const ScopedFont small(Font::small);
  ImGui::SetCursorPosX(left);
  if (ImGui::Button("Reverse")) {
    std::ranges::reverse(stops);
    changed = true;
  }
  ImGui::SameLine(0, px(4));
  if (ImGui::Button("Paste")) paste_palette(session);
  tooltip("Paste hex colors", "A list or a link, as palette sites give them.");
  ImGui::SameLine(0, px(4));
  const bool wants_picture = ImGui::Button("Picture…");
  tooltip("Take the colors from a picture", "The six main colors of a PNG or a JPEG.");
  ImGui::PopID();
  if (changed) session.set({{palette_key, palette_value(stops)}});
  return wants_picture ? std::optional(Action::palette_from_picture) : std::nullopt;
}

}  // namespace motes
