#include "render/window_copy.hpp"

#include "gpu/gl.hpp"

namespace motes {

unsigned WindowCopy::copy(Size window) {
  if (window != size_) {
    const auto texture = std::make_shared<gl::Texture>();
    owner_ = texture;
    name_ = texture->name();
    size_ = window;
    glBindTexture(GL_TEXTURE_2D, name_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, window.width, window.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  }
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  glBindTexture(GL_TEXTURE_2D, name_);
  glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, window.width, window.height);
  return name_;
}

}  // namespace motes
