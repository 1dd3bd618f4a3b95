#include "render/trail_painter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "motes/parallel.hpp"

namespace motes {
namespace {

using Segment = TrailPainter::Segment;

constexpr std::size_t segments_per_group = 64;
/// So many are listed at a time, which bounds the memory.
constexpr std::size_t max_listed = 32'768;
/// One thread paints a band of so many rows, which stays in its cache meanwhile.
constexpr int band_height = 4;

/// The share of a pixel's width that lies within `half_size` of the middle. As in trail.glsl.
float overlap(float from_middle, float half_size) {
  const float share =
      std::min(std::min(2 * half_size, 1.0f), half_size + 0.5f - std::abs(from_middle));
  return (share + std::abs(share)) / 2;  // At least zero, without a branch.
}

/// How many pixels of a row or column have their centers before this place.
int pixels_before(float place, int count) {
  return static_cast<int>(std::min(std::max(0.0f, place + 0.5f), static_cast<float>(count)));
}

/// The points whose offset from a segment's middle, along one direction, is within a reach.
class Strip {
 public:
  Strip(Pixel direction, float reach) {
    const float per_x = 1 / (std::abs(direction.x) > 1e-6f ? direction.x : 1e-6f);
    slope_ = -direction.y * per_x;
    half_width_ = reach * std::abs(per_x);
  }

  /// Where it crosses the row at `y`. All are offsets from the middle.
  float left(float y) const { return slope_ * y - half_width_; }
  float right(float y) const { return slope_ * y + half_width_; }

 private:
  float slope_ = 0;
  float half_width_ = 0;
};

Pixel reach_of(const Segment& segment) {
  return {segment.half_size.x + 0.5f, segment.half_size.y + 0.5f};
}

/// The first row that a segment touches, and the one beyond the last.
std::pair<int, int> rows_of(const Segment& segment, Size size) {
  const Pixel reach = reach_of(segment);
  const float half_height = std::abs(segment.axis.y) * reach.x + std::abs(segment.axis.x) * reach.y;
  if (segment.color[3] == 0 || !std::isfinite(segment.middle.x + segment.middle.y + half_height))
    return {0, 0};
  return {pixels_before(segment.middle.y - half_height, size.height),
          pixels_before(segment.middle.y + half_height, size.height)};
}

float area_of(const Segment& segment) { return 4 * segment.half_size.x * segment.half_size.y; }

/// Whether their middles, ends and widths agree within a sixteenth of a pixel.
bool coincide(const Segment& a, const Segment& b) {
  const auto close = [](float one, float other) { return std::abs(one - other) < 1.0f / 16; };
  return close(a.middle.x, b.middle.x) && close(a.middle.y, b.middle.y) &&
         close(a.axis.x * a.half_size.x, b.axis.x * b.half_size.x) &&
         close(a.axis.y * a.half_size.x, b.axis.y * b.half_size.x) &&
         close(a.half_size.y, b.half_size.y);
}

/// Where particles lie in a pile, one thread would paint the same pixels thousands of times. So a
/// segment gives its light to the last one that was seen in its place, if the two coincide.
void merge_piles(std::span<Segment> segments, Size size) {
  std::array<Segment*, 4096> last_seen{};
  for (Segment& segment : segments) {
    if (segment.color[3] == 0 || area_of(segment) < 1e-12f) continue;
    const int x = pixels_before(16 * segment.middle.x, 16 * size.width);
    const int y = pixels_before(16 * segment.middle.y, 16 * size.height);
    Segment*& earlier = last_seen[static_cast<std::size_t>(x + 67 * y) % last_seen.size()];
    if (earlier == nullptr || !coincide(*earlier, segment)) {
      earlier = &segment;
      continue;
    }
    const float area_ratio = area_of(segment) / area_of(*earlier);
    for (std::size_t channel = 0; channel < 4; ++channel)
      earlier->color[channel] += std::exchange(segment.color[channel], 0.0f) * area_ratio;
  }
}

void add_to_band(const Segment& segment, int band, float gain, std::span<Trails::Light> pixels,
                 Size size) {
  const auto [middle, axis, half_size, color] = segment;
  const Strip between_ends(axis, reach_of(segment).x);
  const Strip between_sides({-axis.y, axis.x}, reach_of(segment).y);
  const auto [first_row, end_row] = rows_of(segment, size);
  for (int row = std::max(first_row, band * band_height);
       row < std::min(end_row, (band + 1) * band_height); ++row) {
    const float y = static_cast<float>(row) + 0.5f - middle.y;
    const float left = std::max(between_ends.left(y), between_sides.left(y));
    const float right = std::min(between_ends.right(y), between_sides.right(y));
    Trails::Light* const line = &pixels[Size{size.width, row}.area()];
    const int end = pixels_before(middle.x + right, size.width);
    for (int column = pixels_before(middle.x + left, size.width); column < end; ++column) {
      const float x = static_cast<float>(column) + 0.5f - middle.x;
      const float light = gain * overlap(x * axis.x + y * axis.y, half_size.x) *
                          overlap(y * axis.x - x * axis.y, half_size.y);
      for (std::size_t channel = 0; channel < 4; ++channel)
        line[column][channel] += light * color[channel];
    }
  }
}

}  // namespace

void TrailPainter::paint(const Figures& figures, std::span<Trails::Light> pixels) {
  const gl::Program& program = programs_.get(
      {{GL_COMPUTE_SHADER,
        fmt::format("#version 430 core\n#define group_size {}\n", segments_per_group) +
            figures.glsl() + gl::shader_text("list_figures.comp")}});
  figures.use(program);
  if (list_.size() == 0) list_.allocate(max_listed * sizeof(Segment), nullptr, GL_STREAM_READ);
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, list_.name());
  const std::size_t count = figures.frame.count;
  for (const Vec3 shift : figures.tiling.shifts) {
    set_projection(program, figures.camera, shift);
    for (std::size_t first = 0; first < count; first += max_listed) {
      segments_.resize(std::min(max_listed, count - first));
      glUniform2i(program["rows"], static_cast<GLint>(first), static_cast<GLint>(count));
      glDispatchCompute(static_cast<GLuint>((segments_.size() - 1) / segments_per_group + 1), 1, 1);
      glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
      list_.read(0, segments_.size() * sizeof(Segment), segments_.data());
      paint_segments(figures.gain, pixels, figures.camera.size);
    }
  }
}

void TrailPainter::paint_segments(float gain, std::span<Trails::Light> pixels, Size size) {
  merge_piles(segments_, size);
  bands_.resize(static_cast<std::size_t>(size.height / band_height) + 1);
  for (auto& band : bands_) band.clear();
  for (const Segment& segment : segments_) {
    const auto [first_row, end_row] = rows_of(segment, size);
    for (int band = first_row / band_height; band * band_height < end_row; ++band)
      bands_[static_cast<std::size_t>(band)].push_back(&segment);
  }
  parallel_each(bands_.size(), [&](std::size_t band) {
    for (const Segment* segment : bands_[band])
      add_to_band(*segment, static_cast<int>(band), gain, pixels, size);
  });
}

}  // namespace motes
