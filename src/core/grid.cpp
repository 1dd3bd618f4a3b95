#include "core/grid.hpp"

#include <algorithm>

namespace motes {
namespace {

constexpr double bins_per_reach = 8;
constexpr double max_cells_per_axis = 1 << 16;

/// Lower rows waste fewer candidates above and below, but stretch a vector of particles along x and
/// cost a run each. They pay once a vector's worth of particles is small against the reach.
double rows_per_reach(const Grid::Shape& shape) {
  double reach_cells = 1;
  for (std::size_t axis = 0; axis < shape.dimensions; ++axis) {
    reach_cells *= std::max(1.0, static_cast<double>(shape.domain.box.size()[axis]) / shape.reach);
  }
  const double per_reach_cell = static_cast<double>(shape.count) / reach_cells;
  if (shape.dimensions == 3) return per_reach_cell < 40 ? 1 : 2;
  return per_reach_cell < 14 ? 1 : (per_reach_cell < 60 ? 2 : 3);
}

}  // namespace

void coarsen(std::array<double, 3>& cells, double max_cells) {
  while (cells[0] * cells[1] * cells[2] > max_cells) {
    double& finest = *std::max_element(cells.begin(), cells.end());
    finest = std::floor(finest * 0.9);
  }
}

Grid::Grid(const Shape& shape) : dimensions_(shape.dimensions), layers_(shape.layers) {
  const Vec3 size = shape.domain.box.size();
  const bool has_cutoff = std::isfinite(shape.reach) && shape.reach > 0;
  std::array<double, 3> cells{1, 1, 1};
  for (std::size_t a = 0; a < dimensions_; ++a) {
    Axis& axis = axes_[a];
    const bool wraps = shape.domain.periodic[a];
    if (wraps && (!has_cutoff || size[a] < reach_margin::shortest_period * shape.reach)) {
      axis.short_period = size[a];
      has_short_period_ = true;
    } else if (has_cutoff) {
      axis.period = wraps ? size[a] : 0;
      const double per_reach = a == 0 ? bins_per_reach : rows_per_reach(shape);
      cells[a] = std::clamp(std::floor(size[a] * per_reach / (shape.reach * reach_margin::cell)),
                            1.0, max_cells_per_axis);
    }
  }

  // A thin gas in a large world gets larger bins, not more of them than particles.
  const double max_bins = std::max(2048.0, 1.5 * static_cast<double>(shape.count));
  coarsen(cells, max_bins);

  for (std::size_t a = 0; a < dimensions_; ++a) {
    Axis& axis = axes_[a];
    if (cells[a] == 1 && axis.period == 0) continue;
    axis.cells = static_cast<int>(cells[a]);
    axis.origin = shape.domain.box.min[a];
    axis.cells_per_unit = static_cast<float>(cells[a] / size[a]);
    axis.slack = static_cast<float>(cells[a] * 1e-6);
  }
}

void Grid::locate(const std::array<const float*, 3>& coordinates, std::size_t begin,
                  std::size_t end, std::uint32_t* bins) const {
  const auto cell_along = [](const Axis& axis, float coordinate) {
    const auto last = static_cast<float>(axis.cells - 1);
    return static_cast<int>(std::min(last, std::max(0.0f, axis.cell_at(coordinate))));
  };
  const auto [x_axis, y_axis, z_axis] = axes_;
  const auto [x, y, z] = coordinates;
  for (std::size_t i = begin; i < end; ++i) {
    bins[i] = static_cast<std::uint32_t>(cell_along(y_axis, y[i]) * x_axis.cells +
                                         cell_along(x_axis, x[i]));
  }
  if (dimensions_ == 2) return;
  for (std::size_t i = begin; i < end; ++i)
    bins[i] += static_cast<std::uint32_t>(cell_along(z_axis, z[i]) * y_axis.cells * x_axis.cells);
}

/// The first and last cell within `margin` of an interval. On a wrapped axis they may lie one
/// period outside the grid.
[[gnu::always_inline]] inline std::array<int, 2> Grid::Axis::cells_between(float low, float high,
                                                                           float margin) const {
  if (cells_per_unit == 0) return {0, 0};
  const int beyond = period > 0 ? cells : 0;
  const auto last = static_cast<float>(cells + 2 * beyond - 1);
  const auto cell = [&](float place) {
    return static_cast<int>(std::min(last, std::max(0.0f, place + static_cast<float>(beyond)))) -
           beyond;
  };
  return {cell(cell_at(low - margin) - slack), cell(cell_at(high + margin) + slack)};
}

std::size_t Grid::append_runs(const Box& box, float reach, std::size_t layer,
                              std::span<const std::uint32_t> bin_starts, std::vector<Run>& storage,
                              std::size_t kept) const {
  const auto& [x, y, z] = axes_;
  reach *= reach_margin::search;
  const auto [first_x, last_x] = x.cells_between(box.min.x, box.max.x, reach);
  const auto [first_y, last_y] = y.cells_between(box.min.y, box.max.y, reach);
  const bool crosses_seam = first_x < 0 || last_x >= x.cells || first_y < 0 || last_y >= y.cells;
  if (dimensions_ == 2 && !crosses_seam) {
    // Nearly every search is of this kind, and the general loop would take twice as long.
    const std::size_t end = kept + static_cast<std::size_t>(last_y - first_y + 1);
    if (storage.size() < end) storage.resize(end);
    const std::uint32_t* starts =
        &bin_starts[layer * bins_per_layer() + static_cast<std::size_t>(first_y) * bins_per_row()];
    for (Run* run = &storage[kept]; run != storage.data() + end; ++run, starts += x.cells)
      *run = {starts[first_x], starts[last_x + 1], {}};
    return end;
  }
  const auto [first_z, last_z] = z.cells_between(box.min.z, box.max.z, reach);
  const auto max_runs = 3 * static_cast<std::size_t>(last_y - first_y + 1) *
                        static_cast<std::size_t>(last_z - first_z + 1);
  if (storage.size() < kept + max_runs) storage.resize(kept + max_runs);
  Run* run = storage.data() + kept;
  for (int cell_z = first_z; cell_z <= last_z; ++cell_z) {
    const std::int8_t image_z = z.image_of(cell_z);
    for (int cell_y = first_y; cell_y <= last_y; ++cell_y) {
      const std::int8_t image_y = y.image_of(cell_y);
      const int row = (cell_z - image_z * z.cells) * y.cells + cell_y - image_y * y.cells;
      const std::uint32_t* starts =
          &bin_starts[layer * bins_per_layer() + static_cast<std::size_t>(row) * bins_per_row()];
      const auto add_run = [&](int first_bin, int end_bin, std::int8_t image_x) {
        *run++ = {starts[first_bin], starts[end_bin], {image_x, image_y, image_z}};
      };
      if (first_x < 0) add_run(first_x + x.cells, x.cells, -1);
      add_run(std::max(first_x, 0), std::min(last_x + 1, x.cells), 0);
      if (last_x >= x.cells) add_run(0, last_x + 1 - x.cells, 1);
    }
  }
  return static_cast<std::size_t>(run - storage.data());
}

}  // namespace motes
