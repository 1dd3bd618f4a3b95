#include "render/backdrop_pass.hpp"

namespace motes {

BackdropPass::BackdropPass()
    : program_(drawing_program({"projection.glsl", "backdrop.vert"}, "backdrop.frag")) {
  glBindTexture(GL_TEXTURE_2D, colors_.name());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void BackdropPass::draw(const Backdrop& backdrop, const Camera& camera) const {
  if (backdrop.colors.empty()) return;
  glBindTexture(GL_TEXTURE_2D, colors_.name());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, backdrop.columns,
               static_cast<GLsizei>(backdrop.colors.size()) / backdrop.columns, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, backdrop.colors.data());
  blend(Blend::over);
  program_.use();
  set_projection(program_, camera);
  glUniform4f(program_["place"], backdrop.place.min.x, backdrop.place.min.y, backdrop.place.max.x,
              backdrop.place.max.y);
  glBindVertexArray(no_attributes_.name());
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

}  // namespace motes
