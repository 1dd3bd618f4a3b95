#include "motes/point_grid.hpp"

#include "cpu/binned_points.hpp"

namespace motes {

struct PointGrid::State {
  const Particles& particles;
  float link;
  BinnedPoints points;

  PointTree tree() const { return PointTree(particles); }
};

PointGrid::PointGrid(const Particles& particles, float link_distance, const Domain& domain)
    : state_(new State{particles, link_distance, {particles, link_distance, domain}}) {}

PointGrid::~PointGrid() = default;

Clusters PointGrid::clusters(std::size_t min_size) const {
  const auto labels = label_clusters(state_->points, state_->link);
  return labels ? clusters_from(*labels, min_size)
                : clusters_of(state_->tree(), state_->link, min_size, state_->points.domain());
}

Spacing PointGrid::spacing() const {
  if (state_->points.size() < 2) return {};
  const auto tallies = tally_spacing(state_->points, state_->link);
  return tallies ? spacing_from(*tallies, state_->points.size())
                 : spacing_of(state_->tree(), state_->link);
}

double PointGrid::mean_neighbors(float radius) const {
  // Up to here, counting around all takes no longer than around samples.
  constexpr std::size_t max_counted_whole = 3 * max_neighbor_samples;
  const std::size_t count = state_->points.size();
  const std::size_t samples = count <= max_counted_whole ? count : max_neighbor_samples;
  if (samples == 0) return 0;
  const auto total = count_neighbors(state_->points, radius, samples);
  return total ? static_cast<double>(*total) / static_cast<double>(samples)
               : motes::mean_neighbors(state_->tree(), radius, state_->points.domain());
}

}  // namespace motes
