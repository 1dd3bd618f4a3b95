#include "app/creatures/stamp_shelf.hpp"

#include <algorithm>

#include "app/ui/icons.hpp"
#include "io/saves.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr int shelf_columns = 3;
constexpr float shelf_picture_side = 104;

}  // namespace

/// Each time that the menu opens, since another window may have saved a stamp.
void StampShelf::refresh() {
  items_.clear();
  for (const SavedStamp& saved : saved_stamps()) {
    items_.push_back({saved.file, saved.name(), std::nullopt});
    if (!saved.thumbnail.rgba.empty()) items_.back().thumbnail.emplace(saved.thumbnail);
  }
}

void StampShelf::remove(Item& item) {
  item.is_deleted = session_.attempt("Could not delete the stamp", [&] {
    const auto restore = [this, deleted = delete_save(item.file), file = item.file] {
      session_.attempt("Could not restore the stamp", [&] { restore_save(deleted, file); });
    };
    session_.notices().offer("Deleted the stamp", item.name, "Undo", restore);
  });
}

bool StampShelf::draw_item(Item& item) {
  const float side = px(shelf_picture_side);
  ImGui::PushID(&item);
  const bool pressed = ImGui::InvisibleButton("stamp", {side, side + px(24)});
  ImGui::PopID();
  const bool hovered = ImGui::IsItemHovered();
  const Rect picture{last_item().min, last_item().min + ImVec2(side, side)};
  canvas().AddRectFilled(picture.min, picture.max, color::panel, px(8));
  if (item.thumbnail) {
    canvas().AddImageRounded(texture_id(item.thumbnail->texture()), picture.min, picture.max,
                             {0, 1}, {1, 0}, IM_COL32_WHITE, px(8));
  }
  canvas().AddRect(picture.min, picture.max, hovered ? color::accent : color::hovered, px(8), 0,
                   px(hovered ? 2 : 1));
  const ScopedFont small(Font::small);
  put_text(fitted(item.name, side), {{picture.min.x, picture.max.y}, last_item().max}, 0.5f,
           hovered ? color::text : color::soft);
  if (!hovered) return false;

  const ImVec2 corner{picture.max.x - px(28), picture.min.y + px(5)};
  const Rect trash{corner, corner + ImVec2(px(23), px(23))};
  const bool deletes = ImGui::IsMouseHoveringRect(trash.min, trash.max);
  canvas().AddRectFilled(trash.min, trash.max, deletes ? color::hovered : color::overlay, px(6));
  put_text(icon::trash, trash, 0.5f, color::soft);
  tooltip(deletes ? "Delete" : item.name);
  if (pressed && deletes) remove(item);
  return pressed && !deletes;
}

std::optional<Path> StampShelf::draw() {
  if (icon_button(icon::stamp, ImGui::IsPopupOpen("stamps"), 28, "Stamps")) {
    refresh();
    ImGui::OpenPopup("stamps");
  }
  tooltip("The creatures that you have saved");
  const float gap = px(8);
  const auto count = static_cast<int>(std::ranges::count(items_, false, &Item::is_deleted));
  const int columns = count == 0 ? 2 : std::min(count, shelf_columns);
  const float scrollbar = count > shelf_columns ? px(10) : 0;
  const float width =
      static_cast<float>(columns) * (px(shelf_picture_side) + gap) - gap + px(12) + scrollbar;
  if (!begin_menu("stamps", width)) return std::nullopt;
  std::optional<Path> chosen;
  int shown = 0;
  for (Item& item : items_) {
    if (item.is_deleted) continue;
    if (shown++ % shelf_columns != 0) ImGui::SameLine(0, gap);
    if (draw_item(item)) chosen = item.file;
  }
  if (shown == 0) {
    ImGui::SetCursorPos(ImGui::GetCursorPos() + ImVec2(px(6), px(4)));
    paragraph("You have no stamps yet. Click a creature, and then Save stamp to keep it here.",
              color::soft);
    ImGui::Spacing();
  }
  if (chosen) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return chosen;
}

}  // namespace motes
