#include "app/panels/variant_grid.hpp"

#include <fmt/core.h>

#include "app/ui/icons.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr std::size_t tiles_per_side = 3;

}  // namespace

void VariantGrid::clear() {
  for (Tile& tile : tiles_) {
    tile.report = {};
    tile.camera.reset();
  }
}

void VariantGrid::take(std::array<VariantPool::Report, VariantPool::slot_count> reports) {
  for (std::size_t i = 0; i < tiles_.size(); ++i) {
    if (reports[i].serial != tiles_[i].report.serial) tiles_[i].camera.reset();
    tiles_[i].report = std::move(reports[i]);
  }
}

std::optional<VariantGrid::Choice> VariantGrid::update_tile(std::size_t index, Rect place) {
  Tile& tile = tiles_[index];
  tile.area = area_of(place);
  ImGui::SetCursorScreenPos(place.min);
  const bool pressed = ImGui::InvisibleButton("tile", {static_cast<float>(tile.area.size.width),
                                                       static_cast<float>(tile.area.size.height)});
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const VariantPool::Report& report = tile.report;
  const ScopedFont small(Font::small);
  if (!report.scene) {
    canvas.AddRect(place.min, place.max, color::line);
    put_text(fitted("Trying variants…", place.size().x), {place.min, place.max - ImVec2(0, px(18))},
             0.5f, color::soft);
    if (report.fate != Fate::lively)
      put_text(
          fitted(fmt::format("{} rejected; the last: {}", report.rejected, name_of(report.fate)),
                 place.size().x),
          {place.min + ImVec2(0, px(22)), place.max}, 0.5f, color::dim);
    return std::nullopt;
  }
  if (report.fate != Fate::lively)
    canvas.AddText(place.min + ImVec2(px(8), px(6)), color::caution, name_of(report.fate));
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return std::nullopt;

  pointed_ = index;
  canvas.AddRect(place.min, place.max, color::accent, 0, 0, px(2));
  const Rect button{place.max - ImVec2(px(84), px(34)), place.max - ImVec2(px(8), px(8))};
  const bool opens = ImGui::IsMouseHoveringRect(button.min, button.max);
  canvas.AddRectFilled(button.min, button.max, opens ? color::accent : color::field, px(5));
  put_text(std::string(icon::enlarge) + "  Open", button, 0.5f, opens ? color::panel : color::text);
  return pressed ? std::optional(Choice{index, opens}) : std::nullopt;
}

std::optional<VariantGrid::Choice> VariantGrid::update(Rect place) {
  begin_bar("variants", place, {0, 0},
            ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const float gap = px(8);
  const ImVec2 pitch{std::floor((place.size().x - gap) / tiles_per_side),
                     std::floor((place.size().y - gap) / tiles_per_side)};
  std::optional<Choice> choice;
  pointed_.reset();
  for (std::size_t i = 0; i < tiles_.size(); ++i) {
    const std::size_t row = i / tiles_per_side;
    const ImVec2 corner = place.min + ImVec2(pitch.x * static_cast<float>(i % tiles_per_side),
                                             pitch.y * static_cast<float>(row));
    ImGui::PushID(static_cast<int>(i));
    if (const auto chosen = update_tile(i, {corner + ImVec2(gap, gap), corner + pitch}))
      choice = chosen;
    ImGui::PopID();
  }
  ImGui::End();
  return choice;
}

void VariantGrid::draw_worlds() {
  for (Tile& tile : tiles_) {
    for (const auto& frame : std::exchange(tile.report.frames, {})) {
      if (!tile.renderer) tile.renderer = std::make_unique<Renderer>();
      const Camera best = Camera::of(*frame, tile.area.size);
      if (!tile.camera || tile.camera->size != best.size) {
        tile.renderer->end_trails();
        tile.camera = best;
        tile.fit.refit();
      }
      tile.camera->keep_up_with(*frame, tile.area.size);
      tile.fit.ease(*tile.camera, best, ImGui::GetIO().DeltaTime);
      tile.renderer->set_frame(frame, *tile.camera);
    }
    if (tile.camera) tile.renderer->draw(*tile.camera, tile.area);
  }
}

}  // namespace motes
