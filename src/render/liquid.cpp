#include "render/liquid.hpp"

#include <algorithm>

namespace motes {
namespace {

/// The density reaches this many pixels beyond the part, so that tiles have the same slope on both
/// sides of a seam.
constexpr int density_margin = 16;

/// The part of a picture that is `factor` times as large, with the margin.
Area density_part(Area part, double factor) {
  const auto scaled = [&](int pixels) { return static_cast<int>(pixels * factor); };
  return {scaled(part.x) - density_margin,
          scaled(part.y) - density_margin,
          {scaled(part.size.width) + 2 * density_margin,
           scaled(part.size.height) + 2 * density_margin}};
}

}  // namespace

void Liquid::draw(const Camera& camera, Area part, float radius, bool is_coarse,
                  const DrawDrops& draw_drops) {
  GLint target = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
  const double factor = is_coarse ? 0.5 : 1;
  const Camera on_density = camera.magnified(factor);
  const Area covered = density_part(part, factor);
  const RenderTarget& density = kept_as(density_, covered.size, high_range_format(is_coarse));
  density.clear();
  density.bind_as_part(on_density, covered);
  blend(Blend::add);
  draw_drops(on_density, covered);

  glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(target));
  glViewport(-part.x, -part.y, camera.size.width, camera.size.height);
  blend(Blend::over);
  const gl::Program& program = surface_.program();
  program.use();
  const float radius_in_pixels = std::max(0.5f, radius * on_density.pixels_per_unit());
  glUniform1f(program["radius"], radius_in_pixels);
  // The slope of a large drop is measured over more pixels, or the density's rounding would show.
  glUniform1f(program["slope_span"], std::clamp(radius_in_pixels / 6, 1.0f, density_margin - 2.0f));
  glUniform1f(program["pixel_size"], static_cast<float>(factor));
  const auto share = [](int pixels, int of) {
    return static_cast<float>(pixels) / static_cast<float>(of);
  };
  const auto [width, height] = covered.size;
  surface_.run(density, 1,
               {share(on_density.size.width, width), share(on_density.size.height, height),
                share(-covered.x, width), share(-covered.y, height)});
}

}  // namespace motes
