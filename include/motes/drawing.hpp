#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "motes/geometry.hpp"
#include "motes/params.hpp"

namespace motes {

/// An sRGB color with an opacity.
struct Color {
  std::uint8_t r = 0;    ///< Red, from 0 to 255.
  std::uint8_t g = 0;    ///< Green, from 0 to 255.
  std::uint8_t b = 0;    ///< Blue, from 0 to 255.
  std::uint8_t a = 255;  ///< Opacity, from 0 (invisible) to 255.

  /// From "#RRGGBB"; empty if the text is anything else.
  static std::optional<Color> parse(std::string_view text);
  /// From a hue of 0 degrees or more, and a saturation and a value from 0 to 1.
  static Color from_hsv(float degrees, float saturation, float value);
  /// As "#RRGGBB", without the opacity.
  std::string hex() const;
  /// The same color with another opacity.
  Color with_alpha(std::uint8_t alpha) const { return {r, g, b, alpha}; }
  bool operator==(const Color&) const = default;
};

/// The color that lies `share` (0 to 1) of the way from a to b.
Color mixed(Color a, Color b, float share);

/// The value of a color parameter.
inline Color color_of(const Value& value) { return Color::parse(value.text()).value_or(Color{}); }

/// How every particle is drawn. The renderer reads the columns where they are, on the GPU too.
struct Sprites {
  /// The form of one particle.
  enum class Shape {
    none,    ///< The particles are not drawn.
    disc,    ///< A filled circle.
    dart,    ///< An arrowhead that points along the velocity.
    thread,  ///< Only its trail; a disc while there is none, or while a tool moves it.
  };
  /// How a particle's color is chosen from the palette.
  enum class Tint {
    speed,    ///< Speeds across `range` run through the palette.
    ramp,     ///< So do the values of `column`.
    index,    ///< `column` picks a palette entry.
    heading,  ///< The direction of travel runs around the palette.
  };

  Shape shape = Shape::disc;     ///< The same for every particle.
  float radius = 1;              ///< In world units.
  Tint tint = Tint::speed;       ///< What decides a particle's color.
  std::size_t column = 0;        ///< The index of the column for `Tint::ramp` and `Tint::index`.
  Range range{0, 1};             ///< The speeds or values at the two ends of the palette.
  std::vector<Color> palette{};  ///< The stops of a gradient, or for `Tint::index` its entries.
  std::optional<std::size_t> opacity_column{};  ///< Multiplies the opacity by 0 to 1.
  std::optional<std::size_t> scale_column{};    ///< Multiplies the radius.
  std::optional<std::size_t> accent_column{};   ///< Where it is not zero, the color is `accent`.
  Color accent{};                               ///< See `accent_column`.
  float trail_light = 1;   ///< Multiplies the brightness of the particles' trails.
  float trail_length = 1;  ///< How many times its velocity a particle moves in one step.
};

/// A shape drawn besides the particles.
struct Mark {
  /// The kind of figure.
  enum class Shape {
    line,   ///< From `from` to `to`, with round ends.
    arrow,  ///< A line with a head at `to`.
    disc,   ///< A filled circle around `from`.
    ring,   ///< The outline of a circle around `from`.
    box,    ///< Filled, with opposite corners `from` and `to`.
  };

  Shape shape = Shape::line;  ///< It decides what `from` and `to` mean.
  Vec3 from{};                ///< The start, center or first corner, in world units.
  Vec3 to{};                  ///< The end or opposite corner, in world units. A circle ignores it.
  float radius = 0;           ///< In world units. For a line it is half the thickness.
  float stroke = 1;           ///< The minimum thickness in pixels, whatever the zoom.
  Color color{};              ///< It may be translucent.
};

/// A field of colors, blended smoothly, that lies flat under the particles.
struct Backdrop {
  Box place{};                  ///< The rectangle that it covers, in world units.
  int columns = 0;              ///< How many colors make one row.
  std::vector<Color> colors{};  ///< Row by row from the bottom; none for no backdrop.
};

/// A line of the legend, which explains a picture's marks.
struct LegendEntry {
  Mark::Shape shape = Mark::Shape::disc;  ///< The form of the symbol.
  Color color{};                          ///< The color of the symbol.
  std::string text{};                     ///< What the symbol stands for.
};

/// What a model wants shown of one step.
struct Drawing {
  Sprites sprites{};                    ///< The particles.
  Backdrop backdrop{};                  ///< Drawn first, under everything else.
  std::vector<Mark> below{};            ///< Drawn under the particles.
  std::vector<Mark> above{};            ///< Drawn over the particles.
  std::vector<LegendEntry> legend{};    ///< Shown in the window only, like the captions.
  std::vector<std::string> captions{};  ///< Lines of text, such as live figures.
  std::optional<Box> bounds{};  ///< The world's box, which "fit" frames. Without it, the particles.
  bool fills = false;           ///< Whether "fit" crops the bounds to fill the picture.
  bool wraps = false;           ///< Whether the bounds are periodic in x and y.
  bool tiles = false;           ///< Whether the picture repeats beyond the bounds.
  bool wraps_z = false;         ///< Whether the bounds are periodic in z.
};

}  // namespace motes
