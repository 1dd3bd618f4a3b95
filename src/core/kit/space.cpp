#include "motes/space.hpp"

#include <algorithm>

#include "motes/error.hpp"

namespace motes {

Param dimensions_param(std::size_t dimensions) {
  return {.key = "dimensions",
          .label = "Dimensions",
          .kind = Kind::integer,
          .initial = static_cast<int>(dimensions),
          .limits = {2, 3},
          .slider = {2, 3},
          .restarts = true,
          .help = "Whether the world is flat or has depth.",
          .selects_model = true};
}

std::size_t dimensions_in(const Params& params) {
  return static_cast<std::size_t>(params["dimensions"].integer());
}

void require_dimensions(const ModelInfo& info, const Params& params) {
  if (dimensions_in(params) == info.dimensions) return;
  throw InputError(
      "dimensions selects another variant of the model, so it must be changed by an edit, such as "
      "Engine::set");
}

std::vector<Column> motion_columns(std::size_t dimensions) {
  if (dimensions == 2) return {{"x"}, {"y"}, {"vx"}, {"vy"}};
  return {{"x"}, {"y"}, {"z"}, {"vx"}, {"vy"}, {"vz"}};
}

double side_of(double volume, std::size_t dimensions) {
  if (dimensions == 2 || !(volume > 0)) return std::sqrt(volume);
  // Newton's method, which falls steadily from a start above the root.
  double side = std::max(1.0, std::sqrt(volume));
  while (true) {
    const double next = (2 * side + volume / (side * side)) / 3;
    if (!(next < side)) return side;
    side = next;
  }
}

Vec3 in_ball(Random& random) {
  // The largest of three uniform numbers is below r with the probability r^3.
  const float radius = std::max({random.unit(), random.unit(), random.unit()});
  return random.on_sphere() * radius;
}

}  // namespace motes
