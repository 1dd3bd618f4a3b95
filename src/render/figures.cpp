#include "render/figures.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace motes {
namespace {

/// In the order of `Figures::Kind`.
constexpr std::array figure_files{"disc.glsl", "dart.glsl",   "sphere.glsl", "drop.glsl",
                                  "soft.glsl", "streak.glsl", "trail.glsl"};
/// No figure reaches farther from its particle than so many of its radii, but for a tail.
constexpr double max_reach_in_radii = 3.5;
/// The radius of the widest blur, as a share of the frame's shorter side.
constexpr float max_blur = 0.03f;

float widest_blur(const Style& style, const Camera& camera) {
  return style.blur * max_blur * camera.span * camera.pixels_per_unit();
}

double largest_scale(const Frame& frame) {
  const std::optional<std::size_t> column = frame.drawing.sprites.scale_column;
  if (!column) return 1;
  return frame.device ? HUGE_VAL : std::max(0.0f, std::ranges::max(frame.particles[*column]));
}

}  // namespace

Tiling tiling_of(const Drawing& drawing, const Camera& camera) {
  if (!drawing.tiles || !drawing.bounds) return {};
  const Vec3 size = drawing.bounds->size();
  const auto half_view = [&](int pixels, float period) {
    return std::min(
        static_cast<float>(pixels) / 2 / camera.pixels_per_unit() + drawing.sprites.radius,
        4 * period);
  };
  const Vec3 half{half_view(camera.size.width, size.x), half_view(camera.size.height, size.y)};
  Tiling tiling{camera.center - half, size, {}};
  for (int row = 0; static_cast<float>(row) * size.y < 2 * half.y; ++row) {
    for (int column = 0; static_cast<float>(column) * size.x < 2 * half.x; ++column) {
      tiling.shifts.push_back(
          {static_cast<float>(column) * size.x, static_cast<float>(row) * size.y});
    }
  }
  return tiling;
}

std::string Figures::glsl() const {
  const bool by_depth = style.color_by == Style::ColorBy::depth;
  return fmt::format("const bool is_3d = {};\nconst bool colors_by_depth = {};\n", camera.is_3d,
                     by_depth) +
         columns.glsl() + DepthOrder::glsl(order != nullptr) +
         shader_files({"projection.glsl", "depth.glsl", "lighting.glsl", "sprite.glsl",
                       figure_files.at(static_cast<std::size_t>(kind))});
}

void Figures::use(const gl::Program& program) const {
  program.use();
  columns.bind(program);
  if (order != nullptr) order->bind(program, SpriteColumns::input_count + 1);
  glUniform4f(program["tile"], tiling.corner.x, tiling.corner.y, tiling.size.x, tiling.size.y);
  glUniform1f(program["streak_steps"], style.streak_steps);
  program.set("is_ink", style.is_ink() ? 1 : 0);

  glUniform1f(program["eye_distance"], Camera::eye_distance);
  program.set("has_haze", style.layers_depth() ? 0 : 1);
  glUniform1f(program["fog"], style.fog);
  glUniform3fv(program["fog_color"], 1, levels_of(style.background).data());
  glUniform2f(program["lens"], style.focus, widest_blur(style, camera));
  constexpr float far_beyond = 1e6f;
  glUniform2f(program["slice"], style.slice > 0 ? style.slice : -far_beyond,
              style.slice_thickness < 1 ? style.slice + style.slice_thickness : far_beyond);
}

std::size_t Figures::max_footprint() const {
  const bool is_solid = kind < Kind::drop || kind == Kind::trail;
  const double radius =
      frame.drawing.sprites.radius * largest_scale(frame) * max_pixels_per_unit(camera);
  // With the soft edge, and the least size of a dart.
  const double side = (2 * radius + 4 * (camera.pixel_scale() + widest_blur(style, camera))) *
                      (is_solid ? 1 : max_reach_in_radii);
  const double length =
      kind >= Kind::streak ? std::hypot(camera.size.width, camera.size.height) : side;
  return static_cast<std::size_t>(
      std::fmin(side * length, static_cast<double>(camera.size.area())));
}

}  // namespace motes
