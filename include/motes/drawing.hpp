#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "motes/geometry.hpp"
#include "motes/params.hpp"

namespace motes {

struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  /// From "#RRGGBB"; empty if the text is anything else.
  static std::optional<Color> parse(std::string_view text);
  static Color from_hsv(float degrees, float saturation, float value);
  std::string hex() const;
  Color with_alpha(std::uint8_t alpha) const { return {r, g, b, alpha}; }
  bool operator==(const Color&) const = default;
};

/// `share` of the way from a to b.
Color mixed(Color a, Color b, float share);

/// The value of a color parameter.
inline Color color_of(const Value& value) { return Color::parse(value.text()).value_or(Color{}); }

/// How every particle is drawn. The renderer reads the columns where they are, on the GPU too.
struct Sprites {
  enum class Shape {
    none,
    disc,
    dart,
    thread,  ///< Only its trail; a disc while there is none, or while a tool moves it.
  };
  enum class Tint {
    speed,    ///< Speeds across `range` run through the palette.
    ramp,     ///< So do the values of `column`.
    index,    ///< `column` picks a palette entry.
    heading,  ///< The direction of travel runs around the palette.
  };

  Shape shape = Shape::disc;
  float radius = 1;
  Tint tint = Tint::speed;
  std::size_t column = 0;
  Range range{0, 1};
  std::vector<Color> palette{};
  std::optional<std::size_t> opacity_column{};
  std::optional<std::size_t> scale_column{};   ///< Multiplies the radius.
  std::optional<std::size_t> accent_column{};  ///< Where it is not zero, the color is `accent`.
  Color accent{};
  float trail_light = 1;  ///< How much a particle leaves behind.
};

/// A shape drawn besides the particles.
struct Mark {
  enum class Shape {
    line,   ///< From `from` to `to`, with round ends.
    arrow,  ///< A line with a head at `to`.
    disc,   ///< Around `from`.
    ring,   ///< Around `from`.
    box,    ///< Filled, with opposite corners `from` and `to`.
  };

  Shape shape = Shape::line;
  Vec3 from{};
  Vec3 to{};
  float radius = 0;  ///< In world units; of a line, half its thickness.
  float stroke = 1;  ///< The least thickness in pixels, whatever the zoom.
  Color color{};
};

/// A field of colors, blended smoothly, that lies flat under the particles.
struct Backdrop {
  Box place{};
  int columns = 0;
  std::vector<Color> colors{};  ///< Row by row from the bottom.
};

/// A line of the key to a picture's marks.
struct LegendEntry {
  Mark::Shape shape = Mark::Shape::disc;
  Color color{};
  std::string text{};
};

/// What a model wants shown of one moment.
struct Drawing {
  Sprites sprites{};
  Backdrop backdrop{};
  std::vector<Mark> below{};
  std::vector<Mark> above{};
  std::vector<LegendEntry> legend{};    ///< Shown in the window only, like the captions.
  std::vector<std::string> captions{};  ///< Lines about the moment, such as live figures.
  std::optional<Box> bounds{};          ///< What "fit" frames. Without it, the particles.
  bool fills = false;                   ///< Whether "fit" crops the bounds to fill the picture.
  bool wraps = false;                   ///< Whether the opposite edges of the bounds are joined.
  bool tiles = false;                   ///< Whether the picture repeats beyond the bounds.
};

}  // namespace motes
