#include "app/lab/figure_card.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace motes {
namespace {

using namespace ui;
using SeriesStyle = Figure::Series::Style;

constexpr float card_heading_height = 26;

Color unpacked(ImU32 tint) {
  const auto part = [&](unsigned shift) { return static_cast<std::uint8_t>(tint >> shift); };
  return {part(IM_COL32_R_SHIFT), part(IM_COL32_G_SHIFT), part(IM_COL32_B_SHIFT)};
}

ImVec2 on_screen(FigureCanvas::Pixel pixel) { return {pixel.x, pixel.y}; }

class WindowCanvas final : public FigureCanvas {
 public:
  void line(std::span<const Pixel> corners, Color tint, float width) override {
    // A line through the middle of its pixels is sharp.
    for (const Pixel corner : corners) canvas().PathLineTo({corner.x + 0.5f, corner.y + 0.5f});
    canvas().PathStroke(packed(tint), 0, width);
  }
  void rectangle(Pixel top_left, Pixel bottom_right, Color tint) override {
    canvas().AddRectFilled(on_screen(top_left), on_screen(bottom_right), packed(tint));
  }
  void disc(Pixel center, float radius, Color tint) override {
    canvas().AddCircleFilled({center.x + 0.5f, center.y + 0.5f}, radius, packed(tint), 10);
  }
  void text(const std::string& words, Pixel place, float align, Color tint) override {
    put_text(words, {on_screen(place), on_screen(place)}, align, packed(tint));
  }
  float width_of(const std::string& words) const override {
    return ImGui::CalcTextSize(words.c_str()).x;
  }
};

FigureStyle window_style() {
  return {
      .font_size = ImGui::GetFontSize(),
      .text = unpacked(color::dim),
      .axis = unpacked(color::faint),
      .grid = unpacked(color::line),
      .data = unpacked(color::accent),
      .ghost = unpacked(color::dim),
      .annotations = {unpacked(color::good), unpacked(color::stroke), unpacked(color::caution)}};
}

ImVec2 middle_of(const Figure::Series& series, const Figure::Point& point, const PlotArea& area) {
  ImVec2 place = on_screen(area.pixel_of(point));
  if (series.style == SeriesStyle::bars) place.x = (place.x + area.x.pixel_of(point.x_end)) / 2;
  return place;
}

/// Lines and bars go by x alone, and separate points by their distance.
std::optional<FigureCard::PointIndex> point_nearest(const Figure& figure, const PlotArea& area,
                                                    ImVec2 to, bool of_ghosts) {
  std::optional<FigureCard::PointIndex> nearest;
  float least = FLT_MAX;
  for (std::size_t s = 0; s < figure.series.size(); ++s) {
    const Figure::Series& series = figure.series[s];
    if (series.is_ghost != of_ghosts) continue;
    const bool goes_by_x = series.style == SeriesStyle::line || series.style == SeriesStyle::bars;
    // A mean wins against the dots that it hides.
    const float handicap = series.style == SeriesStyle::dots ? px(4) : 0;
    for (std::size_t p = 0; p < series.points.size(); ++p) {
      if (!std::isfinite(series.points[p].y)) continue;
      const ImVec2 offset = middle_of(series, series.points[p], area) - to;
      const float distance = std::hypot(offset.x, goes_by_x ? 0 : offset.y) + handicap;
      if (distance >= least) continue;
      least = distance;
      nearest = {s, p};
    }
  }
  return nearest;
}

const Figure::Point& point_at(const Figure& figure, FigureCard::PointIndex index) {
  return figure.series[index.series].points[index.point];
}

std::string readout_of(const Figure& figure, const PlotArea& area, FigureCard::PointIndex index) {
  const Figure::Point& point = point_at(figure, index);
  std::string words = rough_number(point.y);
  if (point.error > 0) words += " ± " + rough_number(point.error);
  words += " at " + rough_number(point.x);
  if (figure.series[index.series].style == SeriesStyle::bars)
    words += " to " + rough_number(figure.x.whole ? point.x_end - 1 : point.x_end);

  const ImVec2 place = middle_of(figure.series[index.series], point, area);
  if (const auto ghost = point_nearest(figure, area, place, true)) {
    const Figure::Point& earlier = point_at(figure, *ghost);
    if (std::abs(middle_of(figure.series[ghost->series], earlier, area).x - place.x) < px(8))
      words += "\nGhost: " + rough_number(earlier.y);
  }
  const float pointer = ImGui::GetIO().MousePos.x;
  for (const Figure::Annotation& each : figure.annotations) {
    if (pointer > area.x.pixel_of(each.stretch.min) - px(4) &&
        pointer < area.x.pixel_of(each.stretch.max) + px(4))
      return words + "\n" + shortened(each.label, 60);
  }
  return words;
}

/// Beside the point, on the side that has more room. Unlike a tooltip, it shows at once.
void draw_readout(const std::string& words, ImVec2 point, Rect card) {
  const std::string shown = drawable(words);
  const ImVec2 padding{px(6), px(3)};
  const ImVec2 size = ImGui::CalcTextSize(shown.c_str()) + padding + padding;
  const bool goes_left = 2 * point.x > card.min.x + card.max.x;
  const ImVec2 corner{std::round(std::max(0.f, point.x + (goes_left ? -size.x - px(10) : px(10)))),
                      std::round(std::max(card.min.y, point.y - size.y - px(6)))};
  ImDrawList& front = *ImGui::GetForegroundDrawList();
  front.AddCircle(point + ImVec2(0.5f, 0.5f), px(5), color::text, 12, px(3) / 2);
  front.AddRectFilled(corner, corner + size, color::hovered, px(5));
  front.AddText(corner + padding, color::text, shown.c_str());
}

/// Returns the value there.
std::string mark_present(const Figure& figure, const PlotArea& area, double present) {
  const float x = std::round(area.x.pixel_of(present));
  canvas().AddLine({x, area.top_left.y}, {x, area.bottom_right.y}, color::soft);
  const auto nearest = point_nearest(figure, area, {x, 0}, false);
  return nearest ? rough_number(point_at(figure, *nearest).y) : "";
}

}  // namespace

FigureCard::FigureCard(const Figure& figure, ImVec2 size, const Options& options) {
  ImGui::PushID(figure.y.key.c_str());
  clicked = ImGui::InvisibleButton("figure", {std::max(1.f, size.x), std::max(1.f, size.y)});
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return;
  const Rect card = last_item();
  const ScopedFont small(Font::small);
  canvas().AddRectFilled(card.min, card.max, color::raised, px(6));
  canvas().PushClipRect(card.min, card.max, true);
  WindowCanvas surface;
  const PlotArea area = draw_figure(surface, figure, window_style(),
                                    {card.min.x + px(10), card.min.y + px(card_heading_height)},
                                    {card.max.x - px(6), card.max.y - px(3)});

  const Rect heading =
      inset({card.min, {card.max.x, card.min.y + px(card_heading_height)}}, px(10));
  const std::string value = options.present ? mark_present(figure, area, *options.present) : "";
  const std::string label =
      fitted(figure.y.label, heading.size().x - surface.width_of(value) - px(6));
  put_text(label, heading, 0, color::soft);
  put_text(value, heading, 1, color::text);
  if (options.shows_caption) {
    put_text(fitted(figure.caption, heading.size().x - surface.width_of(label) - px(16)), heading,
             1, color::dim);
  }
  canvas().PopClipRect();

  const ImVec2 pointer = ImGui::GetIO().MousePos;
  held = ImGui::IsItemActive();
  if (!ImGui::IsMousePosValid() || !(held || ImGui::IsItemHovered())) return;
  if (pointer.y < heading.max.y && !held) {
    tooltip(figure.y.label, options.help, figure.caption);
    return;
  }
  pointer_x = area.x.value_at(pointer.x);
  pointed = point_nearest(figure, area, pointer, false);
  if (!pointed) return;
  draw_readout(readout_of(figure, area, *pointed),
               middle_of(figure.series[pointed->series], point_at(figure, *pointed), area), card);
}

}  // namespace motes
