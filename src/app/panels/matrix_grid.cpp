#include "app/panels/matrix_grid.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr float min_cell = 8;
constexpr float max_cell = 42;
constexpr float pixels_across_range = 240;
constexpr double notches_across_range = 40;

Matrix shifted(const Matrix& matrix, MatrixPart part, double by, Range range) {
  const double grain = std::pow(10, std::floor(std::log10((range.max - range.min) / 100)));
  return Matrix::of(matrix.side(), [&](std::size_t i, std::size_t j) {
    const double value = matrix(i, j);
    if (!part.holds(i, j)) return value;
    const double moved =
        std::clamp(value + by, std::min(value, range.min), std::max(value, range.max));
    return rounded(std::round(moved / grain) * grain, 6);
  });
}

}  // namespace

ImU32 matrix_tint(double value, Range range) {
  const auto strength = static_cast<float>(std::min(1.0, std::abs(value) / range.max));
  const Color full =
      range.min >= 0 ? Color{96, 150, 255} : (value > 0 ? Color{38, 198, 178} : Color{244, 88, 72});
  return packed(mixed({33, 37, 49}, full, strength));
}

struct MatrixGrid::Layout {
  ImVec2 corner;  ///< Of the first cell.
  float header;
  float cell;
  std::size_t shown;

  float at(std::size_t index) const { return cell * static_cast<float>(index); }
  std::optional<std::size_t> index_at(float offset, std::size_t first) const {
    if (offset < 0) return std::nullopt;
    return first + std::min(shown - 1, static_cast<std::size_t>(offset / cell));
  }
};

void MatrixGrid::paint(const Matrix& matrix, std::span<const Color> species, Range range,
                       const Layout& layout) const {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ScopedFont small(Font::small);
  const float gap = layout.cell > px(20) ? px(2) : 1;
  const ImVec2 size(layout.cell - gap, layout.cell - gap);
  for (std::size_t i = 0; i < layout.shown; ++i) {
    const float radius = std::min(layout.header / 2 - px(3), size.x / 2);
    const float middle = layout.at(i) + size.x / 2;
    canvas.AddCircleFilled(layout.corner + ImVec2(-layout.header / 2 - 1, middle), radius,
                           packed(species[first_row_ + i]));
    canvas.AddCircleFilled(layout.corner + ImVec2(middle, -layout.header / 2 - 1), radius,
                           packed(species[first_column_ + i]));
    for (std::size_t j = 0; j < layout.shown; ++j) {
      const double value = matrix(first_row_ + i, first_column_ + j);
      const ImVec2 from = layout.corner + ImVec2(layout.at(j), layout.at(i));
      canvas.AddRectFilled(from, from + size, matrix_tint(value, range),
                           layout.cell > px(20) ? px(3) : 0);
      if (layout.cell < px(34)) continue;
      const std::string digits =
          shortest(std::abs(value) < 1 ? std::round(value * 100) / 100 : rounded(value, 2));
      const ImVec2 room = size - ImGui::CalcTextSize(digits.c_str());
      canvas.AddText(from + ImVec2(std::round(room.x / 2), std::round(room.y / 2)),
                     std::abs(value) > 0.7 * range.max ? color::panel : color::text,
                     digits.c_str());
    }
  }

  const auto outline = [&](MatrixPart part, ImU32 tint) {
    const auto in_view = [&](auto index, std::size_t first) {
      return !index || (*index >= first && *index < first + layout.shown);
    };
    if (!in_view(part.row, first_row_) || !in_view(part.column, first_column_)) return;
    const ImVec2 from =
        layout.corner + ImVec2(layout.at(part.column.value_or(first_column_) - first_column_),
                               layout.at(part.row.value_or(first_row_) - first_row_));
    const ImVec2 span(layout.at(part.column ? 1 : layout.shown) - gap,
                      layout.at(part.row ? 1 : layout.shown) - gap);
    canvas.AddRect(from, from + span, tint, px(3), 0, px(3) / 2);
  };
  if (hovered) outline(*hovered, color::dim);
  outline(selected, color::text);
}

void MatrixGrid::scroll(std::size_t hidden, float width) {
  for (const auto& [name, first] :
       {std::pair{"Rows", &first_row_}, std::pair{"Columns", &first_column_}}) {
    ImGui::AlignTextToFramePadding();
    text(fmt::format("{} from {}", name, *first + 1), color::soft);
    ImGui::SameLine(px(140));
    float place = static_cast<float>(*first) / static_cast<float>(hidden);
    if (slider_track(name, place, place, width - px(126)))
      *first = static_cast<std::size_t>(std::lround(place * static_cast<float>(hidden)));
  }
}

bool MatrixGrid::edit(Matrix& matrix, std::span<const Color> species, Range range, float side) {
  const std::size_t count = matrix.side();
  const float header = px(20);
  const std::size_t shown =
      std::clamp<std::size_t>(static_cast<std::size_t>((side - header) / px(min_cell)), 1, count);
  const float cell =
      std::min(px(max_cell), std::floor((side - header) / static_cast<float>(shown)));
  const Layout layout{ImGui::GetCursorScreenPos() + ImVec2(header, header), header, cell, shown};
  first_row_ = std::min(first_row_, count - shown);
  first_column_ = std::min(first_column_, count - shown);
  if (selected.row >= count || selected.column >= count) selected = {0, 0};

  ImGui::InvisibleButton("cells", {header + layout.at(shown), header + layout.at(shown)});
  const ImGuiIO& io = ImGui::GetIO();
  const ImVec2 pointer = io.MousePos - layout.corner;
  hovered.reset();
  if (ImGui::IsItemHovered() && !grabbed_)
    hovered = {layout.index_at(pointer.y, first_row_), layout.index_at(pointer.x, first_column_)};
  if (hovered != selected && !grabbed_) clicked_ = false;

  const Matrix before = matrix;
  const double span = range.max - range.min;
  if (ImGui::IsItemActivated() && hovered) {
    selected = *hovered;
    grabbed_ = matrix;
    clicked_ = true;
  }
  if (!ImGui::IsItemActive() || (grabbed_ && grabbed_->side() != count)) grabbed_.reset();
  if (grabbed_ && ImGui::IsMouseDragging(0, px(3))) {
    const ImVec2 drag = ImGui::GetMouseDragDelta(0, 0);
    matrix =
        shifted(*grabbed_, selected, span * (drag.x - drag.y) / px(pixels_across_range), range);
  }
  // Turning the wheel to scroll the panel must never edit the matrix.
  if (hovered && (clicked_ || io.KeyCtrl)) {
    claim_wheel();
    if (io.MouseWheel != 0) {
      selected = *hovered;
      matrix = shifted(matrix, selected, span * io.MouseWheel / notches_across_range, range);
    }
  }

  paint(matrix, species, range, layout);
  if (shown < count) scroll(count - shown, side);
  return matrix != before;
}

}  // namespace motes
