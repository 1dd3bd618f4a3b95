#include "lab/svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "core/characters.hpp"
#include "lab/figure_drawing.hpp"
#include "motes/palette.hpp"

namespace motes {
namespace {

constexpr float page_width = 720;
constexpr float page_margin = 18;
constexpr float heading_height = 68;
constexpr std::size_t max_line_characters = 110;
/// From the page's edge to the ticks of y, with room for its label.
constexpr float plot_indent = 44;
constexpr Color page_ink{28, 30, 38};
constexpr FigureStyle page_style{.font_size = 14,
                                 .text = page_ink,
                                 .axis = {90, 94, 108},
                                 .grid = {228, 230, 236},
                                 .data = {214, 62, 48},
                                 .ghost = {150, 155, 168},
                                 .annotations = {{{24, 140, 92}, {40, 110, 210}, {190, 120, 10}}}};

bool begins_character(char byte) { return static_cast<unsigned char>(byte) >> 6U != 2; }

/// Valid UTF-8 on one line, cut short with an ellipsis.
std::string one_line(const std::string& words, std::size_t max_characters) {
  std::string line;
  std::size_t characters = 0;
  for (const char byte : printable(words)) {
    if (begins_character(byte) && characters++ == max_characters) return line + "…";
    line += byte;
  }
  return line;
}

std::string xml_text(const std::string& words) {
  std::string escaped;
  for (const char letter : one_line(words, max_line_characters)) {
    switch (letter) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      default: escaped += letter;
    }
  }
  // XML forbids these two, although they are valid UTF-8.
  for (const char* forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (std::size_t at = 0; (at = escaped.find(forbidden, at)) != std::string::npos;)
      escaped.erase(at, 3);
  }
  return escaped;
}

std::string paint(const char* part, Color color) {
  std::string attributes = fmt::format(R"({}="{}")", part, color.hex());
  if (color.a < 255) attributes += fmt::format(R"( opacity="{:.2f}")", color.a / 255.0);
  return attributes;
}

class SvgPage final : public FigureCanvas {
 public:
  SvgPage(float height, const std::string& title, const std::string& caption) {
    text_ = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
        R"(font-family="Inter, Helvetica, Arial, sans-serif" font-size="{2}">)"
        "\n<title>{3}</title>\n",
        page_width, height, page_style.font_size, xml_text(title));
    rectangle({0, 0}, {page_width, height}, {255, 255, 255});
    styled_text(one_line(title, 64), {page_margin, 24}, 0, page_ink,
                R"( font-size="18" font-weight="bold")");
    const std::size_t space = caption.size() > max_line_characters
                                  ? caption.rfind(' ', max_line_characters)
                                  : std::string::npos;
    const bool wraps = space != std::string::npos;
    small_text(caption.substr(0, space), {page_margin, wraps ? 44.0f : 47.0f}, page_style.axis);
    if (wraps) small_text(caption.substr(space + 1), {page_margin, 59}, page_style.axis);
  }

  void line(std::span<const Pixel> corners, Color color, float width) override {
    text_ += R"(<polyline points=")";
    for (const Pixel corner : corners) text_ += fmt::format("{:.1f},{:.1f} ", corner.x, corner.y);
    text_.pop_back();
    text_ += fmt::format(R"(" fill="none" {} stroke-width="{:.1f}" stroke-linejoin="round"/>)"
                         "\n",
                         paint("stroke", color), width);
  }

  void rectangle(Pixel top_left, Pixel bottom_right, Color color) override {
    text_ += fmt::format(R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" {} )"
                         R"(shape-rendering="crispEdges"/>)"
                         "\n",
                         top_left.x, top_left.y, bottom_right.x - top_left.x,
                         bottom_right.y - top_left.y, paint("fill", color));
  }

  void disc(Pixel center, float radius, Color color) override {
    text_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" {}/>)"
                         "\n",
                         center.x, center.y, radius, paint("fill", color));
  }

  void text(const std::string& words, Pixel place, float align, Color color) override {
    styled_text(words, place, align, color, "");
  }

  /// An estimate, since the viewer chooses the font.
  float width_of(const std::string& words) const override {
    return 0.58f * page_style.font_size *
           static_cast<float>(std::ranges::count_if(words, begins_character));
  }

  void small_text(const std::string& words, Pixel place, Color color) {
    styled_text(words, place, 0, color, R"( font-size="12")");
  }

  /// Centered on the place, and reading upward.
  void upright_text(const std::string& words, Pixel place) {
    styled_text(words, place, 0.5f, page_ink,
                fmt::format(R"x( transform="rotate(-90 {:.1f} {:.1f})")x", place.x, place.y));
  }

  void label_y(const std::string& label, const PlotArea& area) {
    upright_text(label, {page_margin + 6, (area.top_left.y + area.bottom_right.y) / 2});
  }

  std::string finish() && { return std::move(text_) + "</svg>\n"; }

 private:
  void styled_text(const std::string& words, Pixel place, float align, Color color,
                   const std::string& attributes) {
    const char* anchor = align == 0 ? "start" : (align == 1 ? "end" : "middle");
    // Not every viewer knows `dominant-baseline`.
    const float baseline = place.y + 0.35f * page_style.font_size;
    text_ +=
        fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" {}{}>{}</text>)"
                    "\n",
                    place.x, baseline, anchor, paint("fill", color), attributes, xml_text(words));
  }

  std::string text_;
};

/// Names as many as there is room for, above the plot.
void label_annotations(SvgPage& page, const Figure& figure, const PlotArea& area) {
  float free_from = 0;
  for (const Figure::Annotation& each : figure.annotations) {
    const std::string label = one_line(each.label, 30);
    const float x = std::min(area.x.pixel_of(each.stretch.min), page_width - page.width_of(label));
    if (x < free_from) continue;
    page.small_text(label, {x, area.top_left.y - 9},
                    page_style.annotations.at(static_cast<std::size_t>(each.cause)));
    free_from = x + page.width_of(label);
  }
}

Figure::Axis with_short_categories(Figure::Axis axis) {
  for (std::string& name : axis.categories) name = one_line(name, 24);
  return axis;
}

Range finite_range_of(const std::vector<double>& values) {
  Range range{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
  for (const double value : values) {
    if (std::isfinite(value)) range = {std::min(range.min, value), std::max(range.max, value)};
  }
  return range.min <= range.max ? range : Range{0, 1};
}

/// The colors of a heat map, and the bar that explains them.
class ColorScale {
 public:
  ColorScale(const std::vector<double>& values, const PlotArea& area)
      : scale_({}, finite_range_of(values), 8, AxisScale::Ends::at_ticks),
        top_(area.top_left.y),
        bottom_(area.bottom_right.y) {
    scale_.place(bottom_, top_);
  }

  /// From 0, which is dark, to 1.
  float share_of(double value) const {
    return (bottom_ - scale_.pixel_of(value)) / (bottom_ - top_);
  }
  Color color_of(double value) const { return palette_.at(share_of(value)); }

  void draw(SvgPage& page, float left, const std::string& label) const {
    constexpr int bands = 64;
    for (int band = 0; band < bands; ++band) {
      const auto y_of = [&](int edge) {
        return std::lerp(bottom_, top_, static_cast<float>(edge) / bands);
      };
      page.rectangle({left, y_of(band + 1)}, {left + 14, y_of(band)},
                     palette_.at((static_cast<float>(band) + 0.5f) / bands));
    }
    for (const AxisScale::Tick& tick : scale_.ticks())
      page.text(tick.text, {left + 20, scale_.pixel_of(tick.value)}, 0, page_ink);
    page.upright_text(label, {page_width - page_margin, (top_ + bottom_) / 2});
  }

 private:
  /// Viridis, by Stéfan van der Walt and Nathaniel Smith, which also reads well in gray.
  Palette palette_{
      .type = Palette::Type::sequential,
      .stops = {{68, 1, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {253, 231, 37}}};
  AxisScale scale_;
  float top_;
  float bottom_;
};

}  // namespace

std::string figures_svg(std::span<const Figure> figures) {
  const float each = figures.size() == 1 ? 400 : 260;
  SvgPage page(heading_height + each * static_cast<float>(figures.size()), figures.front().title,
               figures.front().caption);
  float top = heading_height;
  for (Figure figure : figures) {
    figure.x = with_short_categories(figure.x);
    const PlotArea area = draw_figure(page, figure, page_style, {plot_indent, top + 6},
                                      {page_width - page_margin, top + each - page_margin});
    page.label_y(figure.y.label, area);
    label_annotations(page, figure, area);
    top += each;
  }
  return std::move(page).finish();
}

std::string heat_map_svg(const HeatMap& map) {
  constexpr float height = 540;
  constexpr float color_bar_left = page_width - 112;
  SvgPage page(height, map.title, map.caption);
  const Figure frame{.x = with_short_categories(map.x), .y = with_short_categories(map.y)};
  const PlotArea area = lay_out_figure(page, frame, page_style, {plot_indent, heading_height},
                                       {color_bar_left, height - page_margin});
  const ColorScale colors(map.values, area);
  const std::size_t rows = map.y.categories.size();
  for (std::size_t i = 0; i < map.values.size(); ++i) {
    const double value = map.values[i];
    if (!std::isfinite(value)) continue;
    const std::size_t column = i / rows;
    const auto x = static_cast<double>(column);
    const auto y = static_cast<double>(i % rows);
    const FigureCanvas::Pixel first = area.pixel_of({x - 0.5, y + 0.5});
    const FigureCanvas::Pixel last = area.pixel_of({x + 0.5, y - 0.5});
    page.rectangle(first, last, colors.color_of(value));
    if (last.x - first.x < page.width_of("0.00000") || last.y - first.y < 18) continue;
    page.text(rough_number(value), area.pixel_of({x, y}), 0.5f,
              colors.share_of(value) < 0.6f ? Color{255, 255, 255} : page_ink);
  }
  draw_axes(page, frame, page_style, area);
  page.label_y(map.y.label, area);
  colors.draw(page, color_bar_left, map.value_label);
  return std::move(page).finish();
}

}  // namespace motes
