#pragma once

#include "app/ui/imgui_compat.hpp"
#include "motes/drawing.hpp"

namespace motes::ui {

namespace color {
inline constexpr Color window{17, 19, 26};
inline constexpr ImU32 panel = IM_COL32(window.r, window.g, window.b, 255);
inline constexpr ImU32 raised = IM_COL32(27, 30, 40, 255);
inline constexpr ImU32 field = IM_COL32(35, 39, 52, 255);
inline constexpr ImU32 hovered = IM_COL32(48, 53, 70, 255);
inline constexpr ImU32 line = IM_COL32(40, 44, 58, 255);
inline constexpr ImU32 text = IM_COL32(230, 232, 238, 255);
inline constexpr ImU32 soft = IM_COL32(188, 193, 207, 255);
inline constexpr ImU32 dim = IM_COL32(138, 145, 164, 255);
inline constexpr ImU32 faint = IM_COL32(104, 110, 128, 255);
inline constexpr ImU32 accent = IM_COL32(255, 112, 98, 255);
inline constexpr ImU32 accent_wash = IM_COL32(74, 40, 44, 255);
inline constexpr ImU32 good = IM_COL32(94, 214, 160, 255);
inline constexpr ImU32 stroke = IM_COL32(110, 176, 255, 255);
inline constexpr ImU32 sound = IM_COL32(58, 86, 124, 255);
inline constexpr ImU32 caution = IM_COL32(255, 190, 92, 255);
inline constexpr ImU32 overlay = IM_COL32(17, 19, 26, 215);
}  // namespace color

inline ImU32 packed(Color value) { return IM_COL32(value.r, value.g, value.b, value.a); }

enum class Font { regular, bold, title, small, code };

/// Loads the fonts and sets the style of the current ImGui context.
void apply_theme(float scale);

/// Converts a length at scale 1 to whole pixels at the current scale.
float px(float length);

/// Uses a font while it lives.
class ScopedFont {
 public:
  explicit ScopedFont(Font font) { push_font(ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]); }
  ~ScopedFont() { ImGui::PopFont(); }
  ScopedFont(const ScopedFont&) = delete;
  ScopedFont& operator=(const ScopedFont&) = delete;
};

}  // namespace motes::ui
