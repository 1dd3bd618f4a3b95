#include "render/backdrop_pass.hpp"

namespace motes {

BackdropPass::BackdropPass()
    : program_(
          drawing_program({"projection.glsl", "quad.glsl", "backdrop.vert"}, {"backdrop.frag"})) {
  glBindTexture(GL_TEXTURE_2D, colors_.name());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void BackdropPass::draw(const Backdrop& backdrop, const Camera& camera) {
  if (backdrop.colors.empty()) return;
  glBindTexture(GL_TEXTURE_2D, colors_.name());
  const Size size{backdrop.columns, static_cast<int>(backdrop.colors.size()) / backdrop.columns};
  if (std::exchange(size_, size) != size) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);
  }
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                  backdrop.colors.data());
  blend(Blend::over);
  program_.use();
  set_projection(program_, camera);
  glUniform4f(program_["place"], backdrop.place.min.x, backdrop.place.min.y, backdrop.place.max.x,
              backdrop.place.max.y);
  glBindVertexArray(no_attributes_.name());
  glDrawArrays(GL_TRIANGLES, 0, 6);
}

}  // namespace motes
