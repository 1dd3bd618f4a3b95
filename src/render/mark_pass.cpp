#include "render/mark_pass.hpp"

#include <algorithm>
#include <cstddef>

namespace motes {

MarkPass::MarkPass() : program_(drawing_program({"projection.glsl", "mark.vert"}, "mark.frag")) {
  glBindVertexArray(attributes_.name());
  glBindBuffer(GL_ARRAY_BUFFER, marks_.name());
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Mark), gl::offset(offsetof(Mark, from)));
  glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(Mark), gl::offset(offsetof(Mark, to)));
  glVertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, sizeof(Mark), gl::offset(offsetof(Mark, radius)));
  glVertexAttribPointer(3, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Mark),
                        gl::offset(offsetof(Mark, color)));
  glVertexAttribIPointer(4, 1, GL_INT, sizeof(Mark), gl::offset(offsetof(Mark, shape)));
  for (GLuint attribute = 0; attribute <= 4; ++attribute) {
    glEnableVertexAttribArray(attribute);
    glVertexAttribDivisor(attribute, 1);
  }
}

void MarkPass::draw(std::span<const Mark> marks, const Camera& camera) {
  if (marks.empty()) return;
  marks_.allocate(marks.size_bytes(), marks.data(), GL_STREAM_DRAW);
  blend(Blend::over);
  program_.use();
  set_projection(program_, camera);
  // Strokes grow with a large picture, so that it looks like a small one with more detail.
  const auto side = static_cast<float>(std::min(camera.size.width, camera.size.height));
  glUniform1f(program_["stroke_scale"], std::max(1.0f, side / 900));
  glBindVertexArray(attributes_.name());
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(marks.size()));
}

}  // namespace motes
