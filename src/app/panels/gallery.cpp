#include "app/panels/gallery.hpp"

#include <sstream>

#include "app/session/wording.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/icons.hpp"
#include "core/text.hpp"
#include "models/registry.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr float min_card_width = 236;
constexpr float card_gap = 16;

bool mentions_all(const Catalog::Item& item, const std::string& search) {
  const ModelInfo& info = item.scene.model->info();
  const std::string known = lowercase(
      joined(std::vector{item.scene.name, item.scene.description, info.title, info.name}, " "));
  std::istringstream words(lowercase(search));
  for (std::string word; words >> word;) {
    if (known.find(word) == std::string::npos) return false;
  }
  return true;
}

bool draw_card(Catalog& catalog, const Catalog::Item& item, float width) {
  const float picture_height =
      std::round(width * Catalog::thumbnail_size.height / Catalog::thumbnail_size.width);
  ImGui::PushID(&item);
  const bool pressed = ImGui::InvisibleButton("card", {width, picture_height + px(84)});
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return pressed;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetItemRectMin();
  const ImVec2 below = corner + ImVec2(0, picture_height);
  if (const ImageTexture* picture = catalog.thumbnail(item)) {
    canvas.AddImageRounded(texture_id(picture->texture()), corner, below + ImVec2(width, 0), {0, 1},
                           {1, 0}, IM_COL32_WHITE, px(8));
  } else {
    canvas.AddRectFilled(corner, below + ImVec2(width, 0), color::raised, px(8));
  }
  const bool hovered = ImGui::IsItemHovered();
  canvas.AddRect(corner, below + ImVec2(width, 0), hovered ? color::accent : color::line, px(8), 0,
                 px(hovered ? 2 : 1));
  {
    const ScopedFont bold(Font::bold);
    canvas.AddText(below + ImVec2(px(2), px(7)), color::text,
                   fitted(item.scene.name, width - px(84)).c_str());
  }
  const ScopedFont small(Font::small);
  canvas.AddText(below + ImVec2(width - px(2) - ImGui::CalcTextSize(item.detail.c_str()).x, px(9)),
                 color::dim, item.detail.c_str());
  const std::string line =
      item.scene.description.empty() ? item.scene.model->info().title : item.scene.description;
  canvas.AddText(nullptr, 0, below + ImVec2(px(2), px(28)), hovered ? color::soft : color::dim,
                 fitted(line, 2.6f * width).c_str(), nullptr, width - px(4));
  return pressed;
}

/// Returns whether one was opened.
bool draw_last_scenes(Autosave& autosave) {
  for (const Autosave::LastScene& last : autosave.last_scenes()) {
    const std::string words = "Continue from last time: " + title_of(last.document.scene);
    ImGui::PushID(last.slot);
    const bool pressed = icon_button(icon::clock, false, 30,
                                     fitted(words, ImGui::GetContentRegionAvail().x - px(44)));
    ImGui::PopID();
    if (!pressed) continue;
    autosave.resume(last);
    return true;
  }
  return false;
}

}  // namespace

std::vector<const Catalog::Item*> Gallery::matches(const Catalog& catalog) const {
  std::vector<const Catalog::Item*> found;
  for (const Catalog::Item& item : catalog.items()) {
    if ((model_ == nullptr || item.scene.model->info().name == model_->info().name) &&
        mentions_all(item, search_))
      found.push_back(&item);
  }
  return found;
}

Gallery::Outcome Gallery::draw_header(Catalog& catalog, Rect place) {
  Outcome outcome = Outcome::stays;
  begin_bar("gallery header", place, {px(24), px(16)}, ImGuiWindowFlags_NoScrollbar);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(10), (px(30) - ImGui::GetFontSize()) / 2});
  screen_title("Gallery");
  ImGui::SameLine(0, px(20));
  // Typing always searches, so the field takes the focus back after a click elsewhere.
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) focus_next_field();
  if (search_field("##search", search_, std::clamp(place.size().x - px(400), px(80), px(320)))) {
    const auto found = matches(catalog);
    const auto named = std::find_if(found.begin(), found.end(), [&](const Catalog::Item* item) {
      return lowercase(item->scene.name).starts_with(lowercase(trimmed(search_)));
    });
    if (!found.empty() && !search_.empty()) {
      catalog.open(named != found.end() ? **named : *found.front());
      outcome = Outcome::closes;
    }
  }
  ImGui::SameLine(place.size().x - px(204));
  if (icon_button(icon::play, false, 30, "Tour")) outcome = Outcome::tours;
  tooltip("Tour", "Plays the scenes shown here one after another, without panels.");
  ImGui::SameLine(place.size().x - px(112));
  if (icon_button(icon::cross, false, 30, "Close") || escape_pressed()) outcome = Outcome::closes;
  ImGui::PopStyleVar();

  ImGui::SetCursorPosY(px(58));
  if (chip("All", model_ == nullptr)) model_ = nullptr;
  for (const Model* model : all_models()) {
    same_line_if_room(model->info().title);
    if (chip(model->info().title, model_ == model)) model_ = model;
  }
  header_height_ = last_item().max.y + px(14) - place.min.y;
  ImGui::End();
  return outcome;
}

bool Gallery::draw_cards(Catalog& catalog) {
  const float room = ImGui::GetContentRegionAvail().x + px(card_gap);
  const int columns = std::max(1, static_cast<int>(room / px(min_card_width + card_gap)));
  const float width = std::max(1.0f, std::floor(room / static_cast<float>(columns)) - px(card_gap));
  const auto found = matches(catalog);
  if (found.empty()) paragraph("No scene has all of these words. Try fewer, or choose All above.");
  std::string heading;
  int column = 0;
  for (const Catalog::Item* item : found) {
    const ModelInfo& info = item->scene.model->info();
    if (const std::string title = item->path.empty() ? info.title : "Your saves";
        title != heading) {
      heading = title;
      column = 0;
      {
        const ScopedFont large(Font::title);
        text(title);
      }
      // A variant's own summary is about its one scene.
      if (item->path.empty()) paragraph(model_named(info.name).info().summary);
      ImGui::Dummy({0, px(2)});
    }
    if (column++ % columns != 0) ImGui::SameLine(0, px(card_gap));
    if (!draw_card(catalog, *item, width)) continue;
    catalog.open(*item);
    return true;
  }
  return false;
}

Gallery::Outcome Gallery::draw(Catalog& catalog, Autosave* autosave, Rect place) {
  const float divide = std::min(place.max.y, place.min.y + std::max(px(100), header_height_));
  Outcome outcome = draw_header(catalog, {place.min, {place.max.x, divide}});
  if (const std::pair filter(search_, model_); drawn_filter_ != filter) {
    drawn_filter_ = filter;
    ImGui::SetNextWindowScroll({0, 0});
  }
  begin_bar("gallery", {{place.min.x, divide}, place.max}, {px(24), px(8)},
            ImGuiWindowFlags_AlwaysVerticalScrollbar);
  if (autosave != nullptr && search_.empty() && model_ == nullptr && draw_last_scenes(*autosave))
    outcome = Outcome::closes;
  if (draw_cards(catalog)) outcome = Outcome::closes;
  ImGui::End();
  return outcome;
}

}  // namespace motes
