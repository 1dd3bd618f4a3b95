#include "gpu/gl_capabilities.hpp"

#include <algorithm>

#include "core/image.hpp"
#include "core/text.hpp"
#include "gpu/gl.hpp"

namespace motes {
namespace {

std::string gl_string(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

}  // namespace

GlCapabilities GlCapabilities::of_current_context() {
  GlCapabilities facts{gl_string(GL_RENDERER),
                       gl_string(GL_VERSION),
                       GLAD_GL_VERSION_4_3 != 0,
                       true,
                       0,
                       std::min(gl::limit(GL_MAX_TEXTURE_SIZE), max_picture_side)};
  for (const char* software : {"llvmpipe", "softpipe", "swiftshader", "software", "basic render"}) {
    if (lowercase(facts.renderer).find(software) != std::string::npos) facts.is_hardware = false;
  }
  if (facts.computes) {
    GLint64 bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    facts.max_buffer_bytes = static_cast<std::size_t>(bytes);
  }
  return facts;
}

}  // namespace motes
