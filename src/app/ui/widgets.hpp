#pragma once

#include <string>

#include "app/ui/text.hpp"
#include "app/ui/theme.hpp"
#include "core/image.hpp"

/// The controls that the panels are made of. Users' text is only ever drawn, never used as a format
/// or as an ImGui label.
namespace motes::ui {

inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }

struct Rect {
  ImVec2 min;
  ImVec2 max;

  ImVec2 size() const { return max - min; }
};

ImDrawList& canvas();
Rect last_item();
/// The rectangle with a margin taken off its left and its right.
Rect inset(Rect place, float by);
/// Centered in height. `align` runs from 0, at the left of the rectangle, to 1.
void put_text(const std::string& words, Rect place, float align, ImU32 tint);

/// The rectangle in OpenGL's coordinates, with y up. It is at least one pixel large.
Area area_of(Rect place);

/// Begins a window without decorations that fills the rectangle. Needs `ImGui::End`. Its
/// background is the clear color, which costs a software driver far less than a blended rectangle.
void begin_bar(const char* id, Rect place, ImVec2 padding, ImGuiWindowFlags flags = 0);
/// Begins a window over the world that is as large as its content. Needs `ImGui::End`.
void begin_card(const char* id, ImVec2 position, ImVec2 pivot, ImGuiWindowFlags flags = 0);
/// Begins a dialog in the middle of the window if it is open. Then it needs `ImGui::EndPopup`.
bool begin_dialog(const char* id, const std::string& title, float width);

void text(const std::string& words, ImU32 tint = color::text);
void paragraph(const std::string& words, ImU32 tint = color::dim);
/// As high as an icon button.
void screen_title(const char* words);
/// Keeps the next item on this line if that has room for `words` with a button's padding.
void same_line_if_room(const std::string& words);

/// Shown once the pointer has rested on the last item.
void tooltip(const std::string& title, const std::string& body = "", const std::string& keys = "");

bool icon_button(const char* icon, bool selected = false, float side = 30,
                 const std::string& caption = "");
/// One of a row of choices.
bool chip(const std::string& words, bool selected);
bool primary_button(const char* label, float width);
/// Cancel and a main button at the right. Returns whether the main one was pressed.
bool dialog_buttons(const char* main_label, bool& canceled);
/// A row of a menu or list, with a quieter note at its right end.
bool menu_row(const std::string& words, bool selected = false, const std::string& note = "",
              ImU32 tint = color::text);
/// The closed part of a dropdown, for one that draws more on it before `begin_menu`.
void dropdown_button(const char* id, const std::string& shown, float width);
/// Opens a menu below itself. While this returns true, add rows and call `ImGui::EndPopup`.
bool begin_dropdown(const char* id, const std::string& shown, float width, float menu_width = 0);
/// The menu of the last item, if `ImGui::OpenPopup(id)` has opened it. Used like `begin_dropdown`.
bool begin_menu(const char* id, float width);
/// Returns whether the section is open.
bool section(const std::string& title, bool open_at_first);
/// Opens the section of that title that is drawn later in this window.
void open_section(const std::string& title);

bool toggle(const char* id, bool& on);
/// `place` runs from 0 to 1; the track is filled from `origin` to it.
bool slider_track(const char* id, float& place, float origin, float width,
                  ImU32 fill = color::accent);

}  // namespace motes::ui
