#include "app/panels/gallery_card.hpp"

#include "app/ui/icons.hpp"

namespace motes {
namespace {

using namespace ui;

void draw_card_picture(Catalog& catalog, const Catalog::Item& item, Rect place, bool hovered) {
  if (const ImageTexture* picture = catalog.thumbnail(item)) {
    canvas().AddImageRounded(texture_id(picture->texture()), place.min, place.max, {0, 1}, {1, 0},
                             IM_COL32_WHITE, px(8));
  } else {
    canvas().AddRectFilled(place.min, place.max, color::raised, px(8));
  }
  canvas().AddRect(place.min, place.max, hovered ? color::accent : color::line, px(8), 0,
                   px(hovered ? 2 : 1));
}

void draw_card_words(const Catalog::Item& item, ImVec2 corner, float width, bool is_featured,
                     bool hovered) {
  const std::string& model = item.scene.model->info().title;
  const std::string& detail = is_featured ? model : item.detail;
  const float detail_width = ImGui::CalcTextSize(detail.c_str()).x;
  {
    const ScopedFont bold(Font::bold);
    canvas().AddText(corner + ImVec2(px(2), px(7)), color::text,
                     fitted(item.scene.name, width - detail_width - px(8)).c_str());
  }
  const ScopedFont small(Font::small);
  canvas().AddText(corner + ImVec2(width - px(2) - ImGui::CalcTextSize(detail.c_str()).x, px(9)),
                   color::dim, detail.c_str());
  if (is_featured) return;
  const std::string& line = item.scene.description.empty() ? model : item.scene.description;
  canvas().AddText(nullptr, 0, corner + ImVec2(px(2), px(28)), hovered ? color::soft : color::dim,
                   fitted(line, 2.6f * width).c_str(), nullptr, width - px(4));
}

/// The buttons run leftward from the picture's upper right corner. Returns whether it is pointed
/// at.
bool draw_card_button(Rect picture, int place, const char* glyph, const char* hint, ImU32 tint) {
  const ImVec2 corner{picture.max.x - px(34 + 30 * static_cast<float>(place)),
                      picture.min.y + px(7)};
  const Rect button{corner, corner + ImVec2(px(27), px(27))};
  const bool pointed = ImGui::IsMouseHoveringRect(button.min, button.max);
  canvas().AddRectFilled(button.min, button.max, pointed ? color::hovered : color::overlay, px(6));
  put_text(glyph, button, 0.5f, tint);
  if (pointed) tooltip(hint);
  return pointed;
}

}  // namespace

std::optional<CardAction> draw_card(Catalog& catalog, const Catalog::Item& item, float width,
                                    bool is_starred, bool is_featured) {
  const float picture_height =
      std::round(width * Catalog::thumbnail_size.height / Catalog::thumbnail_size.width);
  ImGui::PushID(&item);
  const bool pressed =
      ImGui::InvisibleButton("card", {width, picture_height + px(is_featured ? 34 : 84)});
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return std::nullopt;
  const bool hovered = ImGui::IsItemHovered();
  const Rect picture{last_item().min, last_item().min + ImVec2(width, picture_height)};
  draw_card_picture(catalog, item, picture, hovered);
  draw_card_words(item, {picture.min.x, picture.max.y}, width, is_featured, hovered);

  CardAction action = CardAction::open;
  if ((hovered || is_starred) &&
      draw_card_button(picture, 0, icon::star, is_starred ? "Remove the star" : "Star it",
                       is_starred ? color::caution : color::soft))
    action = CardAction::star;
  if (hovered && !item.path.empty()) {
    if (draw_card_button(picture, 1, icon::draw, "Rename", color::soft))
      action = CardAction::rename;
    if (draw_card_button(picture, 2, icon::trash, "Delete", color::soft))
      action = CardAction::remove;
  }
  if (is_featured && action == CardAction::open) tooltip(item.scene.name, item.scene.description);
  return pressed ? std::optional(action) : std::nullopt;
}

}  // namespace motes
