#include "models/lattice/field.hpp"

#include <numbers>

namespace motes::lattice {
namespace {

/// The arc tangent in eighths of a turn, for a slope within tan(22.5 degrees) of zero.
[[gnu::always_inline]] inline double eighths_of_slope(double slope) {
  // Gregory's series to the 15th power: within 2e-8.
  double series = 0;
#pragma GCC unroll 8  // Then the compiler does the divisions.
  for (int power = 15; power > 0; power -= 2) series = 1.0 / power - series * (slope * slope);
  return slope * series * (4 / std::numbers::pi);
}

/// It only selects and never branches, so a loop over it runs on vectors.
[[gnu::always_inline]] inline double eighths_of(double x, double y) {
  const double wide = std::abs(x);
  const double high = std::abs(y);
  const double small = high < wide ? high : wide;
  const double large = high > wide ? high : wide;
  // Past 22.5 degrees the angle is measured from the diagonal, where the series is quick again.
  const double diagonal = small > (std::numbers::sqrt2 - 1) * large ? 1 : 0;
  double eighths =
      diagonal + eighths_of_slope((small - diagonal * large) / (large + diagonal * small));
  eighths = high > wide ? 2 - eighths : eighths;
  eighths = x < 0 ? 4 - eighths : eighths;
  eighths = y < 0 ? 8 - eighths : eighths;
  return large == 0 ? 0 : eighths;
}

}  // namespace

Cell cell_at(Vec3 point) {
  const auto nearest = [](float value) {
    return static_cast<int>(std::floor(std::clamp<float>(value, -max_side, 2 * max_side) + 0.5f));
  };
  return {nearest(point.x), nearest(point.y)};
}

double bearing_of(Vec3 vector) { return eighths_of(vector.x, vector.y); }

std::array<double, VectorBatch::size> VectorBatch::bearings() const {
  std::array<double, size> all{};
  for (std::size_t i = 0; i < size; ++i) all[i] = eighths_of(x[i], y[i]);
  return all;
}

std::vector<Param> field_params(const Field& defaults) {
  const auto side = [](const char* key, const char* label, int cells, const char* help) {
    return Param{.key = key,
                 .label = label,
                 .unit = "cells",
                 .kind = Kind::integer,
                 .initial = cells,
                 .limits = {5, max_side},
                 .slider = {100, 4000},
                 .logarithmic = true,
                 .restarts = true,
                 .help = help};
  };
  return {side("world_width", "Width", defaults.width, "How wide the field is."),
          side("world_height", "Height", defaults.height, "How high the field is.")};
}

Field field_of(const Params& params, bool wraps) {
  return {params["world_width"].integer(), params["world_height"].integer(), wraps};
}

}  // namespace motes::lattice
