#include "render/tone_mapper.hpp"

#include <fmt/core.h>

namespace motes {

void ToneMapper::draw(const RenderTarget& layer, const Glow& glow, const Style& style,
                      Color background) {
  // As constants, these cost a software driver nothing where they are false.
  const std::string switches = fmt::format(
      "#version 330 core\n"
      "const bool has_glow = {};\nconst bool is_ink = {};\nconst bool keeps_hue = {};\n",
      style.glow > 0, style.is_ink(), style.tone == Style::Tone::vivid);
  const gl::Program& program =
      programs_.get({{GL_VERTEX_SHADER, switches + gl::shader_text("screen.vert")},
                     {GL_FRAGMENT_SHADER, switches + shader_files({"dither.glsl", "tone.frag"})}});
  program.use();
  glUniform4f(program["window"], 1, 1, 0, 0);
  glUniform1f(program["glow"], style.glow);
  glUniform1f(program["exposure"], style.brightness);
  glUniform4fv(program["background"], 1, premultiplied(background).data());
  if (style.glow > 0) {
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, glow.halo().texture());
    glActiveTexture(GL_TEXTURE0);
    glUniform1i(program["halo"], 1);
  }
  glBindTexture(GL_TEXTURE_2D, layer.texture());
  blend(Blend::replace);
  glBindVertexArray(no_attributes_.name());
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace motes
