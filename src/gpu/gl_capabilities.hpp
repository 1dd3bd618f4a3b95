#pragma once

#include <string>

namespace motes {

/// What the current OpenGL context offers.
struct GlCapabilities {
  std::string renderer;
  std::string version;
  bool computes = false;  ///< Whether it has compute shaders.
  bool is_hardware = false;
  std::size_t max_buffer_bytes = 0;  ///< In bytes, for a compute shader.
  int max_image_side = 0;            ///< In pixels.

  static GlCapabilities of_current_context();
};

}  // namespace motes
