#pragma once

#include <string>
#include <vector>

namespace motes::test {

/// While it lives, notes what the program asks of OpenGL, and can make some of that fail. It must
/// be made before the shaders whose dispatches it is to name. There can be one at a time.
class GlSpy {
 public:
  struct Shader {
    unsigned stage;
    std::string source;
  };

  /// With the uniforms of shaders/kernel.glsl.
  struct Dispatch {
    std::string shader;  ///< Its file in shaders/.
    std::size_t submission;
    std::size_t first_group, groups;
    std::size_t first_turn, end_turn;
  };

  struct Draw {
    std::size_t submission;
    std::size_t vertices;
    std::size_t fragments;  ///< As the driver counted them.
  };

  struct Traffic {
    std::vector<Dispatch> dispatches;
    std::vector<Draw> draws;
    std::size_t submissions = 0;
    std::size_t most_unawaited = 0;  ///< Submissions at any dispatch that nobody had waited for.
    std::size_t allocations = 0;     ///< Of buffers and textures.
    std::size_t reads = 0;
    std::size_t bytes_read = 0;
    std::size_t bytes_written = 0;
    std::size_t bytes_copied = 0;
    std::size_t reads_without_staging = 0;  ///< Of a buffer that was not made for reading.
  };

  GlSpy();
  ~GlSpy();
  GlSpy(const GlSpy&) = delete;
  GlSpy& operator=(const GlSpy&) = delete;

  /// Since the last call.
  Traffic take();

  std::vector<Shader> shaders;
  bool skips_dispatches = false;
  /// How many more buffers the GPU's own memory has room for; negative for any number.
  int buffers_left = -1;
  bool context_is_lost = false;
  bool dispatches_run_out_of_memory = false;
  int max_texture_buffer_size = 0;  ///< Zero for the driver's own.
};

}  // namespace motes::test
