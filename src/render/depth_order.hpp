#pragma once

#include "render/passes.hpp"

namespace motes {

/// The rows of a frame from back to front, as a buffer texture. Sorting, unlike a depth test, keeps
/// smooth edges and blurred figures right.
class DepthOrder {
 public:
  /// Positions that are on the GPU are read back for this.
  void sort(const Frame& frame, const Camera& camera);

  /// The function `row_at`, which gives the row for a place in the order of drawing.
  static std::string glsl(bool is_sorted);
  void bind(const gl::Program& program, GLenum texture_unit) const;

 private:
  void measure_nearness(const Frame& frame, const Camera& camera);

  std::vector<float> nearness_;  ///< By row, in spans from the center toward the eye.
  std::vector<std::uint32_t> rows_;
  gl::Buffer buffer_;
  gl::Texture texture_;
};

}  // namespace motes
