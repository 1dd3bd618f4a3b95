#include "lab/distribution.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/text.hpp"
#include "motes/point_tree.hpp"

namespace motes {
namespace {

/// Each count as a share of all, up to the last that is not zero.
Figure with_bars(Figure figure, std::span<const std::uint64_t> counts,
                 const std::function<double(std::size_t)>& edge_of) {
  figure.y = {.key = "share", .label = "Share of the particles"};
  const auto total = static_cast<double>(std::reduce(counts.begin(), counts.end()));
  while (!counts.empty() && counts.back() == 0) counts = counts.first(counts.size() - 1);
  if (counts.empty()) figure.caption = "There are no particles.";
  Figure::Series bars{.style = Figure::Series::Style::bars};
  for (std::size_t bin = 0; bin < counts.size(); ++bin) {
    bars.points.push_back({.x = edge_of(bin),
                           .y = static_cast<double>(counts[bin]) / total,
                           .x_end = edge_of(bin + 1)});
  }
  figure.series.push_back(std::move(bars));
  return figure;
}

/// The bins begin narrow, and merge in pairs whenever a speed lies beyond the last. So the range
/// need not be known in advance.
class SpeedHistogram final : public Distribution {
 public:
  void sample(const Model& /*model*/, const World& world) override {
    steps_.add(world.step);
    const Particles& particles = world.particles.read();
    for (std::size_t row = 0; row < particles.size(); ++row) {
      const Vec3 velocity = particles.velocity(row);
      const double speed = std::hypot(double{velocity.x}, double{velocity.y}, double{velocity.z});
      if (!std::isfinite(speed)) continue;
      while (speed >= width_ * bin_count) widen();
      ++counts_.at(static_cast<std::size_t>(speed / width_));
    }
  }

  Figure figure() const override {
    return with_bars(
        {.caption = steps_.caption(), .x = {.key = "speed", .label = "Speed (units per step)"}},
        counts_, [&](std::size_t edge) { return width_ * static_cast<double>(edge); });
  }

 private:
  static constexpr std::size_t bin_count = 64;

  void widen() {
    for (std::size_t bin = 0; bin < bin_count; ++bin)
      counts_[bin] = 2 * bin < bin_count ? counts_[2 * bin] + counts_[2 * bin + 1] : 0;
    width_ *= 2;
  }

  std::array<std::uint64_t, bin_count> counts_{};
  double width_ = 0x1p-30;
  SampledSteps steps_;
};

/// Each bin is twice as wide as the one before, since sizes span many orders of magnitude.
class ClusterHistogram final : public Distribution {
 public:
  explicit ClusterHistogram(std::optional<float> link_distance) : link_distance_(link_distance) {}

  void sample(const Model& model, const World& world) override {
    steps_.add(world.step);
    const Particles& particles = world.particles.read();
    if (particles.size() == 0) return;
    if (!link_distance_) link_distance_ = default_link_distance(model, world);
    std::vector<std::uint32_t> sizes(particles.size());
    for (const std::uint32_t label :
         PointTree(particles).label_clusters(*link_distance_, domain_of(model.draw(world))))
      ++sizes[label];
    for (const std::uint32_t size : sizes) {
      if (size > 0) counts_.at(static_cast<std::size_t>(std::bit_width(size)) - 1) += size;
    }
  }

  Figure figure() const override {
    return with_bars(
        {.caption = fmt::format("{} Particles within {} units are linked.", steps_.caption(),
                                rough_number(link_distance_.value_or(0))),
         .x = {.key = "size",
               .label = "Cluster size (particles)",
               .logarithmic = true,
               .whole = true}},
        counts_, [](std::size_t edge) { return std::exp2(static_cast<double>(edge)); });
  }

 private:
  std::optional<float> link_distance_;
  std::array<std::uint64_t, 32> counts_{};
  SampledSteps steps_;
};

}  // namespace

std::unique_ptr<Distribution> make_distribution(Distribution::Kind kind,
                                                const Distribution::Options& options) {
  switch (kind) {
    case Distribution::Kind::speed: return std::make_unique<SpeedHistogram>();
    case Distribution::Kind::cluster_size:
      return std::make_unique<ClusterHistogram>(options.link_distance);
    case Distribution::Kind::radial: return make_radial_distribution(options);
    case Distribution::Kind::displacement: break;
  }
  return make_mean_squared_displacement();
}

float default_link_distance(const Model& model, const World& world) {
  if (const float own = model.link_distance(world.params); own > 0) return own;
  constexpr std::size_t max_samples = 2000;
  const PointTree tree(world.particles.read());
  const std::size_t count = tree.points().size();
  const std::size_t samples = std::min(count, max_samples);
  std::vector<float> distances;
  for (std::size_t i = 0; i < samples; ++i) {
    PointTree::Neighbor nearest{};
    tree.find_nearest(i * count / samples, {&nearest, 1});
    if (nearest.distance2 > 0 && std::isfinite(nearest.distance2))
      distances.push_back(std::sqrt(nearest.distance2));
  }
  if (distances.empty()) return 1;
  const auto median = distances.begin() + std::ssize(distances) / 2;
  std::ranges::nth_element(distances, median);
  // With two digits, a caption can state it exactly.
  return static_cast<float>(rounded(1.5 * *median, 2));
}

void SampledSteps::add(std::uint64_t step) {
  if (count_++ == 0) first_ = step;
  last_ = step;
}

std::string SampledSteps::caption() const {
  if (count_ <= 1) return "At step " + with_commas(last_) + ".";
  return fmt::format("Mean of {} samples from step {} to {}.", with_commas(count_),
                     with_commas(first_), with_commas(last_));
}

}  // namespace motes
