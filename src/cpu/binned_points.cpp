#include "cpu/binned_points.hpp"

#include "core/grid.hpp"
#include "motes/extent.hpp"

namespace motes {
namespace {

constexpr std::size_t samples_for_bounds = 256;
/// A search costs a run for each row of bins, so those are as high as the reach, and narrow.
constexpr std::array<double, 2> bins_per_point_reach{2, 1 / reach_margin::cell};

}  // namespace

BinnedPoints::BinnedPoints(const Particles& particles, float reach, const Domain& domain)
    : domain_(domain) {
  const std::size_t count = particles.size();
  const bool fills_box = domain.periodic[0] && domain.periodic[1];
  const Box bounds = fills_box ? domain.box : extent_of(particles, samples_for_bounds);
  const auto max_bins = static_cast<double>(count + 1);
  std::array<double, 3> bins{1, 1, 1};
  for (std::size_t a = 0; a < axes_.size(); ++a) {
    const double wanted = std::floor(bounds.size()[a] * bins_per_point_reach[a] / reach);
    if (wanted > 1) bins[a] = std::min(wanted, max_bins);
  }
  coarsen(bins, max_bins);
  for (std::size_t a = 0; a < axes_.size(); ++a) {
    if (bins[a] == 1) continue;
    axes_[a] = {bounds.min[a], static_cast<float>(bins[a] / bounds.size()[a]),
                static_cast<std::uint32_t>(bins[a])};
  }

  for (std::size_t a = 0; a < particles.dimensions(); ++a) coordinates_[a].resize(count + padding);
  const auto locate = [&](std::size_t begin, std::size_t end, std::uint32_t* bin_of) {
    const auto [x_axis, y_axis] = axes_;
    const float* x = particles[0].data();
    const float* y = particles[1].data();
    for (std::size_t row = begin; row < end; ++row)
      bin_of[row] = y_axis.bin_of(y[row]) * x_axis.bins + x_axis.bin_of(x[row]);
  };
  const auto gather = [&](std::size_t begin, std::size_t end) {
    const std::uint32_t* order = sort_.order().data();
    for (std::size_t a = 0; a < particles.dimensions(); ++a) {
      const float* from = particles[a].data();
      float* to = coordinates_[a].data();
      for (std::size_t index = begin; index < end; ++index) to[index] = from[order[index]];
    }
  };
  sort_.sort(count, std::size_t{axes_[0].bins} * axes_[1].bins, locate, gather);
}

}  // namespace motes
