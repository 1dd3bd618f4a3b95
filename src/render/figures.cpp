#include "render/figures.hpp"

#include <algorithm>

namespace motes {
namespace {

const char* file_of(Figures::Kind kind) {
  if (kind == Figures::Kind::trail) return "trail.glsl";
  return kind == Figures::Kind::dart ? "dart.glsl" : "disc.glsl";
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
  return columns.glsl() + shader_files({"projection.glsl", "sprite.glsl", file_of(kind)});
}

void Figures::use(const gl::Program& program) const {
  program.use();
  columns.bind(program);
  glUniform4f(program["tile"], tiling.corner.x, tiling.corner.y, tiling.size.x, tiling.size.y);
}

std::size_t Figures::max_footprint() const {
  const double radius =
      frame.drawing.sprites.radius * largest_scale(frame) * max_pixels_per_unit(camera);
  const double side = 2 * radius + 4;  // With the soft edge, and the least size of a dart.
  const double length =
      kind == Kind::trail ? std::hypot(camera.size.width, camera.size.height) : side;
  return static_cast<std::size_t>(
      std::fmin(side * length, static_cast<double>(camera.size.area())));
}

}  // namespace motes
