#include "render/mark_pass.hpp"

#include <algorithm>
#include <cstddef>

namespace motes {

static_assert(sizeof(Mark) == 40 && offsetof(Mark, color) == 36,
              "mark.vert reads a Mark by its words");

MarkPass::MarkPass()
    : program_(drawing_program({"projection.glsl", "quad.glsl", "mark.vert"}, "mark.frag")) {}

void MarkPass::draw(std::span<const Mark> marks, const Camera& camera) {
  if (marks.empty()) return;
  upload(marks_, std::as_bytes(marks));
  glBindTexture(GL_TEXTURE_BUFFER, words_.name());
  glTexBuffer(GL_TEXTURE_BUFFER, GL_R32UI, marks_.name());
  blend(Blend::over);
  program_.use();
  set_projection(program_, camera);
  // Strokes grow with a large picture, so that it looks like a small one with more detail.
  const auto side = static_cast<float>(std::min(camera.size.width, camera.size.height));
  glUniform1f(program_["stroke_scale"], std::max(1.0f, side / 900));
  glBindVertexArray(no_attributes_.name());
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(6 * marks.size()));
}

}  // namespace motes
