#pragma once

#include "render/figures.hpp"
#include "render/trails.hpp"

namespace motes {

/// Paints a step of the trails on the CPU, in the place of a software driver. That would shade
/// blocks of 4 x 4 pixels, most of which a thin segment misses. The segments still come from
/// trail.glsl, through a compute shader, so this needs OpenGL 4.3.
class TrailPainter {
 public:
  /// Adds the figures' light to the pixels of the camera's whole picture.
  void paint(const Figures& figures, std::span<Trails::Light> pixels);

  /// As in list_figures.comp.
  struct Segment {
    Pixel middle;
    Pixel axis;
    Pixel half_size;
    alignas(16) std::array<float, 4> color;
  };

 private:
  void paint_segments(float gain, std::span<Trails::Light> pixels, Size size);

  ProgramCache programs_;
  gl::Buffer list_;
  std::vector<Segment> segments_;
  std::vector<std::vector<const Segment*>> bands_;  ///< The segments that touch each band of rows.
};

}  // namespace motes
