#include "render/mark_pass.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

namespace motes {
namespace {

/// The area of the rectangle that mark.vert draws, or more, in pixels.
double footprint_of(const Mark& mark, double pixels_per_unit, double stroke_scale) {
  constexpr double soft_edges = 2;
  constexpr double width_of_arrowhead = 4.5;
  const double thickness = std::fmax(2 * pixels_per_unit * mark.radius, stroke_scale * mark.stroke);
  const bool is_round = mark.shape == Mark::Shape::disc || mark.shape == Mark::Shape::ring;
  const double extent = is_round ? 0 : pixels_per_unit * length(mark.to - mark.from);
  const double long_side = extent + thickness + stroke_scale * mark.stroke + soft_edges;
  if (mark.shape == Mark::Shape::line) return long_side * (thickness + soft_edges);
  if (mark.shape == Mark::Shape::arrow)
    return long_side * (width_of_arrowhead * thickness + soft_edges);
  return long_side * long_side;
}

}  // namespace

static_assert(sizeof(Mark) == 40 && offsetof(Mark, color) == 36,
              "mark.vert reads a Mark by its words");

MarkPass::MarkPass(Submissions& submissions)
    : submissions_(submissions),
      program_(drawing_program({"projection.glsl", "quad.glsl", "mark.vert"}, {"mark.frag"})) {}

void MarkPass::draw(std::span<const Mark> marks, const Camera& camera) {
  if (marks.empty()) return;
  upload(marks_, std::as_bytes(marks));
  glBindTexture(GL_TEXTURE_BUFFER, words_.name());
  glTexBuffer(GL_TEXTURE_BUFFER, GL_R32UI, marks_.name());
  blend(Blend::over);
  program_.use();
  set_projection(program_, camera);
  const float stroke_scale = camera.pixel_scale();
  glBindVertexArray(no_attributes_.name());

  std::size_t first = 0;
  std::size_t gathered = 0;
  const auto draw_up_to = [&](std::size_t end) {
    submissions_.spend(std::exchange(gathered, 0));
    glDrawArrays(GL_TRIANGLES, static_cast<GLint>(6 * first),
                 static_cast<GLsizei>(6 * (end - first)));
    first = end;
  };
  const double scale = max_pixels_per_unit(camera);
  const auto picture = static_cast<double>(camera.size.area());
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const double pixels = std::fmin(std::abs(footprint_of(marks[i], scale, stroke_scale)), picture);
    const std::size_t cost = static_cast<std::size_t>(pixels) + 2 * cost_of_triangle;
    if (i > first && gathered + cost > submissions_.max_pixels()) draw_up_to(i);
    gathered += cost;
  }
  draw_up_to(marks.size());
}

}  // namespace motes
