#include "app/ui/widgets.hpp"

#include <algorithm>

#include "app/ui/icons.hpp"

namespace motes::ui {
namespace {

constexpr float tooltip_delay = 0.45f;

}  // namespace

ImDrawList& canvas() { return *ImGui::GetWindowDrawList(); }
Rect last_item() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

void put_text(const std::string& words, Rect place, float align, ImU32 tint) {
  const std::string shown = drawable(words);
  const ImVec2 room = place.size() - ImGui::CalcTextSize(shown.c_str());
  canvas().AddText(place.min + ImVec2(std::round(room.x * align), std::round(room.y / 2)), tint,
                   shown.c_str());
}

Rect inset(Rect place, float by) { return {place.min + ImVec2(by, 0), place.max - ImVec2(by, 0)}; }

Area area_of(Rect place) {
  return {static_cast<int>(place.min.x),
          static_cast<int>(ImGui::GetIO().DisplaySize.y - place.max.y),
          {std::max(1, static_cast<int>(place.size().x)),
           std::max(1, static_cast<int>(place.size().y))}};
}

void begin_card(const char* id, ImVec2 position, ImVec2 pivot, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(position, ImGuiCond_Always, pivot);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, color::overlay);
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleColor();
}

void begin_bar(const char* id, Rect place, ImVec2 padding, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(place.min);
  ImGui::SetNextWindowSize(place.size());
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoTitleBar |
                   ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar(2);
}

bool begin_dialog(const char* id, const std::string& title, float width) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  width = std::min(width, display.x);
  ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, display.y});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(22), px(18)});
  const bool open = ImGui::BeginPopupModal(
      id, nullptr,
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PopStyleVar();
  if (!open) return false;
  const ScopedFont large(Font::title);
  paragraph(title, color::text);
  ImGui::Spacing();
  return true;
}

void text(const std::string& words, ImU32 tint) {
  ImGui::PushStyleColor(ImGuiCol_Text, tint);
  ImGui::TextUnformatted(drawable(words).c_str());
  ImGui::PopStyleColor();
}

void paragraph(const std::string& words, ImU32 tint) {
  ImGui::PushTextWrapPos(0);
  text(words, tint);
  ImGui::PopTextWrapPos();
}

void screen_title(const char* words) {
  const ScopedFont large(Font::title);
  ImGui::Dummy({ImGui::CalcTextSize(words).x, px(30)});
  put_text(words, last_item(), 0, color::text);
}

void same_line_if_room(const std::string& words) {
  const float right = ImGui::GetWindowPos().x + ImGui::GetWindowContentRegionMax().x;
  if (last_item().max.x + ImGui::CalcTextSize(words.c_str()).x + px(30) <= right) ImGui::SameLine();
}

void tooltip(const std::string& title, const std::string& body, const std::string& keys) {
  if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive() || GImGui->HoveredIdTimer < tooltip_delay)
    return;
  const ScopedFont regular(Font::regular);
  // Near the bottom of the window it goes above its item, which it would otherwise cover.
  if (const ImGuiIO& io = ImGui::GetIO(); last_item().max.y > io.DisplaySize.y - px(70)) {
    const float across = io.MousePos.x / io.DisplaySize.x;
    ImGui::SetNextWindowPos({io.MousePos.x, last_item().min.y - px(4)}, ImGuiCond_Always,
                            {across, 1});
  }
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(310));
  text(shortened(title, 200));
  if (!body.empty()) text(body, color::soft);
  if (!keys.empty()) {
    const ScopedFont small(Font::small);
    text(keys, color::dim);
  }
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool icon_button(const char* icon, bool selected, float side, const std::string& caption) {
  const std::string shown = caption.empty() ? icon : icon + ("  " + caption);
  const float width = caption.empty() ? px(side) : ImGui::CalcTextSize(shown.c_str()).x + px(18);
  const bool pressed = ImGui::InvisibleButton(icon, {width, px(side)});
  const bool hovered = ImGui::IsItemHovered();
  if (selected || hovered) {
    canvas().AddRectFilled(last_item().min, last_item().max,
                           selected ? color::accent_wash : color::field, px(6));
  }
  put_text(shown, last_item(), 0.5f,
           ImGui::GetColorU32(selected ? color::accent : (hovered ? color::text : color::soft)));
  return pressed;
}

bool chip(const std::string& words, bool selected) {
  const bool pressed = ImGui::InvisibleButton(
      words.c_str(), {ImGui::CalcTextSize(words.c_str()).x + px(24), px(28)});
  canvas().AddRectFilled(
      last_item().min, last_item().max,
      selected ? color::accent_wash : (ImGui::IsItemHovered() ? color::hovered : color::field),
      px(14));
  put_text(words, last_item(), 0.5f, selected ? color::accent : color::soft);
  return pressed;
}

bool primary_button(const char* label, float width) {
  ImGui::PushStyleColor(ImGuiCol_Text, color::panel);
  ImGui::PushStyleColor(ImGuiCol_Button, color::accent);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, IM_COL32(255, 140, 128, 255));
  const bool pressed = ImGui::Button(label, {width, 0});
  ImGui::PopStyleColor(3);
  return pressed;
}

bool dialog_buttons(const char* main_label, bool& canceled) {
  ImGui::Spacing();
  ImGui::SetCursorPosX(ImGui::GetWindowContentRegionMax().x - 2 * px(96) -
                       ImGui::GetStyle().ItemSpacing.x);
  canceled = ImGui::Button("Cancel", {px(96), 0}) || escape_pressed();
  ImGui::SameLine();
  return primary_button(main_label, px(96));
}

bool menu_row(const std::string& words, bool selected, const std::string& note, ImU32 tint) {
  // The id comes from the position, since two rows may have the same words.
  ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
  const bool pressed =
      ImGui::InvisibleButton("row", {std::max(1.0f, ImGui::GetContentRegionAvail().x), px(24)});
  ImGui::PopID();
  if (selected || ImGui::IsItemHovered()) {
    canvas().AddRectFilled(last_item().min, last_item().max,
                           selected ? color::accent_wash : color::hovered, px(5));
  }
  const Rect room = inset(last_item(), px(8));
  if (ImGui::IsItemVisible()) {
    put_text(fitted(words, room.size().x - ImGui::CalcTextSize(note.c_str()).x), room, 0, tint);
    const ScopedFont small(Font::small);
    put_text(note, room, 1, tint == color::text ? color::dim : tint);
  }
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
  ImGui::Dummy({0, 0});
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
  if (pressed && (GImGui->CurrentWindow->Flags & ImGuiWindowFlags_Popup) != 0)
    ImGui::CloseCurrentPopup();
  return pressed;
}

void dropdown_button(const char* id, const std::string& shown, float width) {
  if (ImGui::InvisibleButton(id, {width, ImGui::GetFrameHeight()})) ImGui::OpenPopup(id);
  const Rect box = last_item();
  canvas().AddRectFilled(box.min, box.max, ImGui::IsItemHovered() ? color::hovered : color::field,
                         px(5));
  put_text(fitted(shown, width - px(32)), inset(box, px(9)), 0, color::text);
  {
    const ScopedFont small(Font::small);
    put_text(icon::chevron_down, inset(box, px(8)), 1, color::dim);
  }
}

bool begin_dropdown(const char* id, const std::string& shown, float width, float menu_width) {
  dropdown_button(id, shown, width);
  return begin_menu(id, std::max(menu_width, width));
}

bool begin_menu(const char* id, float width) {
  const Rect box = last_item();
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const float left = std::min(box.min.x, display.x - width);
  const bool below = box.max.y < display.y * 0.6f;
  ImGui::SetNextWindowPos({left, below ? box.max.y + px(4) : box.min.y - px(4)}, ImGuiCond_Always,
                          {0, below ? 0.0f : 1.0f});
  ImGui::SetNextWindowSizeConstraints(
      {width, 0}, {width, (below ? display.y - box.max.y : box.min.y) - px(12)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(6), px(6)});
  const bool open = ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (open && escape_pressed()) ImGui::CloseCurrentPopup();
  return open;
}

bool section(const std::string& title, bool open_at_first) {
  ImGui::Spacing();
  ImGui::Separator();
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID id = ImGui::GetID(title.c_str());
  bool open = storage.GetBool(id, open_at_first);
  if (ImGui::InvisibleButton(title.c_str(),
                             {std::max(1.0f, ImGui::GetContentRegionAvail().x), px(22)}))
    open = !open;
  storage.SetBool(id, open);
  {
    const ScopedFont small(Font::small);
    put_text(open ? icon::chevron_down : icon::chevron_right, inset(last_item(), px(4)), 1,
             ImGui::IsItemHovered() ? color::text : color::dim);
  }
  const ScopedFont bold(Font::bold);
  put_text(title, last_item(), 0, color::text);
  return open;
}

void open_section(const std::string& title) {
  ImGui::GetStateStorage()->SetBool(ImGui::GetID(title.c_str()), true);
}

bool toggle(const char* id, bool& on) {
  const bool pressed = ImGui::InvisibleButton(id, {px(32), ImGui::GetFrameHeight()});
  on = on != pressed;
  const Rect box = last_item();
  const float middle = (box.min.y + box.max.y) / 2;
  canvas().AddRectFilled({box.min.x, middle - px(9)}, {box.max.x, middle + px(9)},
                         on ? color::accent : color::hovered, px(9));
  canvas().AddCircleFilled({on ? box.max.x - px(9) : box.min.x + px(9), middle}, px(7),
                           on ? color::text : color::dim);
  return pressed;
}

bool slider_track(const char* id, float& place, float origin, float width, ImU32 fill) {
  ImGui::InvisibleButton(id, {width, ImGui::GetFrameHeight()});
  const Rect track = inset(last_item(), px(7));
  const ImGuiIO& io = ImGui::GetIO();
  const bool moved = ImGui::IsItemActive() && ImGui::IsMousePosValid() &&
                     (ImGui::IsItemActivated() || io.MouseDelta.x != 0);
  if (moved) place = std::clamp((io.MousePos.x - track.min.x) / track.size().x, 0.0f, 1.0f);

  const float middle = (track.min.y + track.max.y) / 2;
  const auto x_of = [&](float share) {
    return track.min.x + std::clamp(share, 0.0f, 1.0f) * track.size().x;
  };
  const auto stretch = [&](float from, float to, ImU32 tint) {
    canvas().AddRectFilled({x_of(from), middle - px(2)}, {x_of(to), middle + px(2)}, tint, px(2));
  };
  stretch(0, 1, color::hovered);
  stretch(std::min(origin, place), std::max(origin, place), fill);
  canvas().AddCircleFilled({x_of(place), middle},
                           px(ImGui::IsItemHovered() || ImGui::IsItemActive() ? 7 : 6),
                           color::text);
  return moved;
}

}  // namespace motes::ui
