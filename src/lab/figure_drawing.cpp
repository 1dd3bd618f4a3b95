#include "lab/figure_drawing.hpp"

#include <algorithm>
#include <limits>

namespace motes {
namespace {

using Pixel = FigureCanvas::Pixel;
using SeriesStyle = Figure::Series::Style;

struct DataRanges {
  Range x;
  Range y;
};

bool is_drawn(const Figure::Point& point) { return std::isfinite(point.y); }

DataRanges data_ranges_of(const Figure& figure) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  // With zero on it, a plot does not make a small wobble look like a large change.
  DataRanges ranges{figure.x.includes.value_or(Range{infinity, -infinity}),
                    figure.y.includes.value_or(Range{0, 0})};
  const auto include = [](Range& range, double value) {
    if (std::isfinite(value)) range = {std::min(range.min, value), std::max(range.max, value)};
  };
  for (const Figure::Series& series : figure.series) {
    for (const Figure::Point& point : series.points) {
      include(ranges.x, point.x);
      if (series.style == SeriesStyle::bars) include(ranges.x, point.x_end);
      for (const double reach : {0.0, point.error, -point.error})
        include(ranges.y, point.y + reach);
    }
  }
  if (ranges.x.min > ranges.x.max) ranges.x = {0, 1};
  return ranges;
}

/// Of the points in one column of pixels, the ends and the extremes give the same line as all.
std::vector<Pixel> thinned(std::span<const Pixel> line) {
  std::vector<Pixel> kept;
  for (auto first = line.begin(); first != line.end();) {
    const auto end = std::find_if(first, line.end(), [&](Pixel p) { return p.x >= first->x + 1; });
    const auto [top, bottom] = std::ranges::minmax_element(first, end, {}, &Pixel::y);
    std::array chosen{first, top, bottom, end - 1};
    std::ranges::sort(chosen);
    std::for_each(chosen.begin(), std::unique(chosen.begin(), chosen.end()),
                  [&](auto point) { kept.push_back(*point); });
    first = end;
  }
  return kept;
}

void draw_curve(FigureCanvas& canvas, const Figure::Series& series, const PlotArea& area,
                Color color, float em) {
  std::vector<Pixel> line;
  const auto finish = [&] {
    if (line.size() == 1) canvas.disc(line.front(), em / 8, color);
    if (line.size() > 1) canvas.line(thinned(line), color, em / 9);
    line.clear();
  };
  for (const Figure::Point& point : series.points) {
    if (is_drawn(point)) {
      line.push_back(area.pixel_of(point));
    } else {
      finish();
    }
  }
  finish();
}

void draw_mean(FigureCanvas& canvas, const Figure::Point& point, const PlotArea& area, Color color,
               float em) {
  const Pixel center = area.pixel_of(point);
  if (point.error > 0) {
    const float top = area.y.pixel_of(point.y + point.error);
    const float bottom = area.y.pixel_of(point.y - point.error);
    canvas.segment({center.x, top}, {center.x, bottom}, color, em / 11);
    for (const float end : {top, bottom})
      canvas.segment({center.x - em / 3, end}, {center.x + em / 3, end}, color, em / 11);
  }
  canvas.disc(center, em / 4, color);
}

void draw_bar(FigureCanvas& canvas, const Figure::Point& bar, const PlotArea& area, Color color) {
  const Pixel corner = area.pixel_of(bar);
  const float right = area.x.pixel_of(bar.x_end);
  const float gap = right - corner.x > 4 ? 1 : 0;
  if (bar.y > 0) canvas.rectangle(corner, {right - gap, area.y.pixel_of(0)}, color);
}

void draw_series(FigureCanvas& canvas, const Figure& figure, const Figure::Series& series,
                 const FigureStyle& style, const PlotArea& area) {
  const Color color = series.is_ghost ? style.ghost : style.data;
  const float em = style.font_size;
  if (series.style == SeriesStyle::line ||
      (series.style == SeriesStyle::means && figure.x.categories.empty()))
    draw_curve(canvas, series, area, color, em);
  for (const Figure::Point& point : series.points) {
    if (!is_drawn(point)) continue;
    switch (series.style) {
      case SeriesStyle::line: return;
      case SeriesStyle::means: draw_mean(canvas, point, area, color, em); break;
      case SeriesStyle::dots:
        canvas.disc(area.pixel_of(point), em / 6, color.with_alpha(110));
        break;
      case SeriesStyle::bars: draw_bar(canvas, point, area, color.with_alpha(190)); break;
    }
  }
}

void draw_annotations(FigureCanvas& canvas, const Figure& figure, const FigureStyle& style,
                      const PlotArea& area) {
  for (const Figure::Annotation& each : figure.annotations) {
    const Color color = style.annotations.at(static_cast<std::size_t>(each.cause));
    const float left = area.x.pixel_of(each.stretch.min);
    const float right = area.x.pixel_of(each.stretch.max);
    canvas.rectangle({left, area.top_left.y}, {right, area.bottom_right.y}, color.with_alpha(36));
    canvas.segment({left, area.top_left.y}, {left, area.bottom_right.y}, color.with_alpha(170), 1);
  }
}

/// Every how many ticks there is room for a text of this length.
std::size_t label_stride(const AxisScale& scale, float length) {
  const auto& ticks = scale.ticks();
  if (ticks.size() < 2) return 1;
  const float gap =
      std::abs(scale.pixel_of(ticks.back().value) - scale.pixel_of(ticks.front().value)) /
      static_cast<float>(ticks.size() - 1);
  return static_cast<std::size_t>(std::clamp(std::ceil(length / std::max(gap, 1e-6f)), 1.f, 1e7f));
}

float widest_tick(const FigureCanvas& canvas, const AxisScale& scale) {
  float widest = 0;
  for (const AxisScale::Tick& tick : scale.ticks())
    widest = std::max(widest, canvas.width_of(tick.text));
  return widest;
}

}  // namespace

void FigureCanvas::segment(Pixel from, Pixel to, Color color, float width) {
  line(std::array{from, to}, color, width);
}

PlotArea lay_out_figure(const FigureCanvas& canvas, const Figure& figure, const FigureStyle& style,
                        Pixel top_left, Pixel bottom_right) {
  const float em = style.font_size;
  const DataRanges ranges = data_ranges_of(figure);
  const float top = std::round(top_left.y + em / 2);
  const float bottom = std::max(top + 1, std::round(bottom_right.y - 2.6f * em));
  AxisScale y(figure.y, ranges.y, std::min(8, static_cast<int>((bottom - top) / (1.7f * em))),
              AxisScale::Ends::at_ticks);
  y.place(bottom, top);

  const float left = std::round(top_left.x + widest_tick(canvas, y) + em / 2);
  const float right = std::max(left + 1, std::round(bottom_right.x - em));
  AxisScale x(figure.x, ranges.x, std::min(10, static_cast<int>((right - left) / (3.6f * em))),
              AxisScale::Ends::at_data);
  // The discs at the two ends keep clear of the frame.
  const bool has_discs =
      std::ranges::count(figure.series, SeriesStyle::means, &Figure::Series::style) > 0;
  const float margin = has_discs ? std::min(em, (right - left) / 4) : 0;
  x.place(left + margin, right - margin);
  return {x, y, {left, top}, {right, bottom}};
}

void draw_axes(FigureCanvas& canvas, const Figure& figure, const FigureStyle& style,
               const PlotArea& area) {
  const float em = style.font_size;
  const auto [left, top] = area.top_left;
  const auto [right, bottom] = area.bottom_right;
  const auto& y_ticks = area.y.ticks();
  for (std::size_t i = 0, stride = label_stride(area.y, em); i < y_ticks.size(); i += stride) {
    const float y = std::round(area.y.pixel_of(y_ticks[i].value));
    if (figure.y.categories.empty()) canvas.segment({left, y}, {right, y}, style.grid, 1);
    canvas.text(y_ticks[i].text, {left - em / 2, y}, 1, style.text);
  }
  const auto& x_ticks = area.x.ticks();
  const std::size_t stride = label_stride(area.x, widest_tick(canvas, area.x) + em / 2);
  for (std::size_t i = 0; i < x_ticks.size(); i += stride) {
    const float x = std::round(area.x.pixel_of(x_ticks[i].value));
    canvas.segment({x, bottom}, {x, bottom + em / 4}, style.axis, 1);
    canvas.text(x_ticks[i].text, {x, bottom + 0.85f * em}, 0.5f, style.text);
  }
  canvas.line(std::array<Pixel, 3>{{{left, top}, {left, bottom}, {right, bottom}}}, style.axis, 1);
  canvas.text(figure.x.label, {(left + right) / 2, bottom + 2.05f * em}, 0.5f, style.text);
}

PlotArea draw_figure(FigureCanvas& canvas, const Figure& figure, const FigureStyle& style,
                     Pixel top_left, Pixel bottom_right) {
  PlotArea area = lay_out_figure(canvas, figure, style, top_left, bottom_right);
  draw_axes(canvas, figure, style, area);
  draw_annotations(canvas, figure, style, area);
  for (const bool ghosts : {true, false}) {
    for (const Figure::Series& series : figure.series) {
      if (series.is_ghost == ghosts) draw_series(canvas, figure, series, style, area);
    }
  }
  return area;
}

}  // namespace motes
