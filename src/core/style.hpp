#pragma once

#include <optional>

#include "motes/drawing.hpp"

namespace motes {

/// What the stock view parameters ask of the picture. Where a scene lacks one, as a flat scene
/// lacks fog, or where its model has taken the key for a purpose of its own, the default holds.
struct Style {
  /// These three are in the order of their parameters' choices.
  enum class Figure { own, disc, soft, sphere, streak, liquid };
  enum class ColorBy { own, species, speed, heading, density, depth, cluster };
  enum class Tone { automatic, film, vivid };

  Figure figure = Figure::own;
  ColorBy color_by = ColorBy::own;
  Tone tone = Tone::automatic;
  Color background{};
  float streak_steps = 0;
  float cluster_reach = 1;
  float trail = 0;
  float trail_brightness = 1;
  float glow = 0;
  float brightness = 1;
  float fog = 0;
  float blur = 0;
  float focus = 0;
  float slice = 0;
  float slice_thickness = 1;
  float orbit = 0;  ///< In degrees per second.
  std::optional<double> aspect{};
  bool fills = false;
  bool shows_outline = true;

  static Style of(const Params& params);

  /// Whether the particles add their light up, where others hide what is behind them.
  bool adds_light() const { return figure == Figure::soft || figure == Figure::streak; }
  /// Whether light may exceed white until it is tone mapped.
  bool is_high_range() const { return tone != Tone::automatic || adds_light() || brightness != 1; }
  /// Whether light is taken away from a pale background, as by ink, instead of being added.
  bool is_ink() const;
  /// Whether depth shows by order and fog. Otherwise far particles are just translucent.
  bool layers_depth() const { return figure != Figure::own || fog > 0 || blur > 0; }
};

bool is_pale(Color background);

}  // namespace motes
