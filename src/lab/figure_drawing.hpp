#pragma once

#include <array>
#include <span>

#include "lab/axis_scale.hpp"

namespace motes {

/// What a figure is drawn on: a panel of the window, or an SVG file. In pixels, with y down.
class FigureCanvas {
 public:
  struct Pixel {
    float x;
    float y;
  };

  virtual ~FigureCanvas() = default;

  virtual void line(std::span<const Pixel> corners, Color color, float width) = 0;
  virtual void rectangle(Pixel top_left, Pixel bottom_right, Color color) = 0;
  virtual void disc(Pixel center, float radius, Color color) = 0;
  /// Centered in height. `align` is 0 if the text begins at the place, 0.5 if it is centered, and 1
  /// if it ends there.
  virtual void text(const std::string& words, Pixel place, float align, Color color) = 0;
  virtual float width_of(const std::string& words) const = 0;

  void segment(Pixel from, Pixel to, Color color, float width);
};

struct FigureStyle {
  float font_size;  ///< Every other length is in proportion to it.
  Color text;
  Color axis;
  Color grid;
  Color data;
  Color ghost;
  std::array<Color, 3> annotations;  ///< By their cause.
};

/// Where the data of a figure have been drawn.
struct PlotArea {
  AxisScale x;
  AxisScale y;
  FigureCanvas::Pixel top_left;
  FigureCanvas::Pixel bottom_right;

  FigureCanvas::Pixel pixel_of(const Figure::Point& point) const {
    return {x.pixel_of(point.x), y.pixel_of(point.y)};
  }
};

/// Draws the data, the ticks and the label of x between two corners. The title, the caption and the
/// label of y are left to the caller, since a narrow panel and a page place them differently.
PlotArea draw_figure(FigureCanvas& canvas, const Figure& figure, const FigureStyle& style,
                     FigureCanvas::Pixel top_left, FigureCanvas::Pixel bottom_right);

/// The two halves of that, for a heat map to put its cells in between.
PlotArea lay_out_figure(const FigureCanvas& canvas, const Figure& figure, const FigureStyle& style,
                        FigureCanvas::Pixel top_left, FigureCanvas::Pixel bottom_right);
void draw_axes(FigureCanvas& canvas, const Figure& figure, const FigureStyle& style,
               const PlotArea& area);

}  // namespace motes
