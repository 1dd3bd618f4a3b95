#include "app/search/search_box.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/ui/fields.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr float search_box_width = 560;
constexpr int max_matches_shown = 10;

}  // namespace

void SearchBox::show(std::vector<SearchEntry> entries) {
  *this = {};
  shown_ = true;
  entries_ = std::move(entries);
  matches_ = best_matches(entries_, query_);
}

bool SearchBox::draw_matches() {
  const auto count = static_cast<int>(matches_.size());
  const int wheel = static_cast<int>(std::round(ImGui::GetIO().MouseWheel));
  selected_ = std::clamp(selected_ + arrows_pressed() - wheel, 0, count - 1);
  first_shown_ = std::clamp(first_shown_, selected_ + 1 - max_matches_shown, selected_);
  const auto match = [&](int row) -> const SearchEntry& {
    return entries_[matches_[static_cast<std::size_t>(row)]];
  };

  bool clicked = false;
  const bool mouse_moved = ImGui::GetIO().MouseDelta.x != 0 || ImGui::GetIO().MouseDelta.y != 0;
  const int end = std::min(count, first_shown_ + max_matches_shown);
  for (int row = first_shown_; row < end; ++row) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool pressed = menu_row(match(row).title, row == selected_, match(row).note);
    const bool pointed = ImGui::IsMouseHoveringRect(
        corner, {corner.x + ImGui::GetContentRegionAvail().x, ImGui::GetCursorScreenPos().y});
    if (pressed || (pointed && mouse_moved)) selected_ = row;
    clicked = clicked || pressed;
  }

  ImGui::Dummy({0, px(4)});
  const ScopedFont small(Font::small);
  ImGui::Indent(px(8));
  if (!match(selected_).help.empty()) paragraph(shortened(match(selected_).help, 300), color::soft);
  if (end < count) text(fmt::format("and {} more", count - end), color::dim);
  ImGui::Unindent(px(8));
  return clicked;
}

void SearchBox::draw() {
  if (shown_ && !ImGui::IsPopupOpen("search")) ImGui::OpenPopup("search");
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float width = std::min(px(search_box_width), window.x);
  if (!shown_) return;
  // It hangs from its top, so that the field stays in place while the list changes.
  ImGui::SetNextWindowPos({window.x / 2, std::min(px(96), window.y / 8)}, ImGuiCond_Always,
                          {0.5f, 0});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, window.y});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(12), px(12)});
  const bool open = ImGui::BeginPopupModal(
      "search", nullptr,
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PopStyleVar();
  if (!open) return;

  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) focus_next_field();
  const std::string before = query_;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(10), px(8)});
  bool chosen = search_field("##query", query_, ImGui::GetContentRegionAvail().x,
                             "Search actions, settings and scenes");
  ImGui::PopStyleVar();
  if (query_ != before) {
    matches_ = best_matches(entries_, query_);
    selected_ = first_shown_ = 0;
  }
  ImGui::Spacing();
  if (matches_.empty()) {
    paragraph("Nothing matches. Try fewer or shorter words.");
    chosen = false;
  } else if (draw_matches()) {
    chosen = true;
  }

  const ImVec2 corner = ImGui::GetWindowPos();
  const bool clicked_outside =
      ImGui::IsMouseClicked(0) && !ImGui::IsWindowAppearing() &&
      !ImGui::IsMouseHoveringRect(corner, corner + ImGui::GetWindowSize(), false);
  shown_ = !(chosen || clicked_outside || escape_pressed());
  if (!shown_) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  if (chosen) {
    // It is a copy, since it may show the search anew.
    const auto choose = entries_[matches_[static_cast<std::size_t>(selected_)]].choose;
    choose();
  }
}

}  // namespace motes
