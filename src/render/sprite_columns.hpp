#pragma once

#include "render/passes.hpp"

namespace motes {

/// A frame's particles and colors as shaders read them: each column is a buffer texture.
class SpriteColumns {
 public:
  static constexpr std::size_t input_count = 10;

  ~SpriteColumns();

  /// Uploads the frame's columns, unless they are on the GPU or it is the frame of the last call.
  void load(const std::shared_ptr<const Frame>& frame);

  /// What sprite.glsl needs before it. Whatever this frame has no column for is a constant in it.
  const std::string& glsl() const { return glsl_; }

  /// Binds the textures, and sets the uniforms of the program in use that depend on the frame only.
  void bind(const gl::Program& program) const;

 private:
  struct Input {
    gl::Texture texture;
    gl::Buffer uploaded;
    bool has_column = false;

    void attach(const Frame& frame, std::size_t column);
  };

  void load_palette(const Sprites& sprites);

  std::array<Input, input_count> inputs_;
  gl::Texture palette_;
  std::string glsl_;
  std::shared_ptr<const Frame> frame_;
};

}  // namespace motes
