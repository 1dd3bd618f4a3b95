#include "models/flock/lettering.hpp"

#include <algorithm>

#include "models/shape/hilbert_curve.hpp"

namespace motes::flock {
namespace {

constexpr double ink_per_bird = 24;
constexpr double pixels_per_bird = 16;
constexpr double max_pixels = 1e6;
constexpr float trial_height = 24;

/// How many times finer than in these pixels the ink should be, for so many birds.
double enlargement_for(std::size_t pixels, std::size_t birds) {
  const double wanted = std::min(max_pixels, pixels_per_bird * static_cast<double>(birds));
  return std::max(1.0, std::sqrt(wanted / static_cast<double>(pixels)));
}

}  // namespace

Lettering::Lettering(const std::string& text, std::size_t birds) : birds_(birds) {
  const std::size_t trial_pixels = typeset(text, trial_height).size();
  if (trial_pixels == 0 || birds == 0) return;
  lay_out(typeset(text, trial_height * static_cast<float>(enlargement_for(trial_pixels, birds))));
}

Lettering::Lettering(const Mask& mask, std::size_t birds) : birds_(birds) {
  if (birds == 0) return;
  const std::vector<std::uint32_t> cells = mask.filled();
  const auto side = static_cast<int>(std::ceil(enlargement_for(cells.size(), birds)));
  std::vector<InkPixel> pixels;
  for (const std::uint32_t cell : cells) {
    const InkPixel corner{static_cast<int>(cell) % mask.width * side,
                          -static_cast<int>(cell) / mask.width * side};
    for (int i = 0; i < side * side; ++i)
      pixels.push_back({corner.x + i % side, corner.y + i / side});
  }
  lay_out(pixels);
}

void Lettering::lay_out(const std::vector<InkPixel>& pixels) {
  const InkPixel low = ink_bounds(pixels).low;
  const InkPixel high = ink_bounds(pixels).high;
  const auto units_per_pixel = static_cast<float>(
      std::sqrt(ink_per_bird * static_cast<double>(birds_) / static_cast<double>(pixels.size())));
  const auto from_corner = [&](InkPixel pixel) {
    return Vec3{static_cast<float>(pixel.x - low.x), static_cast<float>(pixel.y - low.y)} *
           units_per_pixel;
  };
  size_ = from_corner({high.x + 1, high.y + 1});

  std::vector<std::pair<std::uint64_t, Vec3>> ranked;
  ranked.reserve(pixels.size());
  for (const InkPixel pixel : pixels) {
    ranked.emplace_back(hilbert_rank(static_cast<std::uint32_t>(pixel.x - low.x),
                                     static_cast<std::uint32_t>(pixel.y - low.y)),
                        from_corner(pixel) - from_corner(high) * 0.5f);
  }
  std::sort(ranked.begin(), ranked.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  for (const auto& [rank, point] : ranked) ink_.push_back(point);
}

std::vector<Vec3> Lettering::slots() const {
  // Equal stretches of the curve are compact patches of equal area. A slot is the middle of one.
  std::vector<Vec3> slots;
  for (std::size_t i = 0; i < birds_ && !ink_.empty(); ++i) {
    const Vec3* begin = ink_.data() + i * ink_.size() / birds_;
    const Vec3* end = std::max(begin + 1, ink_.data() + (i + 1) * ink_.size() / birds_);
    Vec3 middle;
    for (const Vec3* point = begin; point != end; ++point)
      middle = middle + *point * (1 / static_cast<float>(end - begin));
    slots.push_back(*std::min_element(
        begin, end, [&](Vec3 a, Vec3 b) { return length(a - middle) < length(b - middle); }));
  }
  return slots;
}

}  // namespace motes::flock
