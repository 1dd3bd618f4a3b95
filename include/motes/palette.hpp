#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "motes/drawing.hpp"

/// The parameter `view.palette`, which every model has. The engine recolors a model's sprites with
/// it, so a model needs this header only for marks or a legend that must match them.
namespace motes {

/// The key of the parameter.
inline constexpr const char* palette_key = "view.palette";
/// Its default, which leaves a model the colors that it gives itself.
inline constexpr const char* own_palette = "own";

/// A series of colors. Between two stops it is blended in Oklab, where equal steps look equal.
struct Palette {
  /// What a palette is made for. Any of them can color any scene.
  enum class Type {
    sequential,   ///< For amounts, from little to much.
    diverging,    ///< For values on both sides of a middle.
    cyclic,       ///< For angles. Its last stop is the same as its first.
    categorical,  ///< For species. Each takes one stop, as long as there are enough.
  };

  std::string name{};             ///< As `view.palette` takes it; empty for the user's own stops.
  Type type = Type::categorical;  ///< It decides how `distinct` picks its colors.
  std::vector<Color> stops{};     ///< Evenly spaced. There is at least one.
  bool color_safe = false;        ///< Whether it suits viewers who confuse red and green.
  bool for_paper = false;         ///< Whether it is made for a pale background, and not a dark one.

  /// The color that lies `share` (0 to 1) of the way from the first stop to the last.
  Color at(float share) const;
  /// `count` colors in even steps from the first stop to the last.
  std::vector<Color> gradient(std::size_t count) const;
  /// One color for each of `count` species.
  std::vector<Color> distinct(std::size_t count) const;
};

/// The palettes that have names. Their stops never change, since scenes store only the name.
std::span<const Palette> built_in_palettes();

/// The palette that a valid value of `view.palette` stands for; empty for `own`.
std::optional<Palette> palette_of(const Value& value);

/// The palette that overrides the model's own colors, if the user has chosen one.
std::optional<Palette> chosen_palette(const Params& params);

/// Replaces the sprites' colors. Their accent color stays.
void recolor(Sprites& sprites, const Palette& palette);

}  // namespace motes
