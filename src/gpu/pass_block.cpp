#include "gpu/pass_block.hpp"

#include <algorithm>

#include "core/grid.hpp"

namespace motes {

PassBlock::PassBlock(const Pass& pass, std::size_t particles, std::size_t column_stride)
    : count(static_cast<std::uint32_t>(particles)),
      stride(static_cast<std::uint32_t>(column_stride)),
      key_low(static_cast<std::uint32_t>(pass.random_key)),
      key_high(static_cast<std::uint32_t>(pass.random_key >> 32U)),
      lead(pass.lead) {
  if (pass.table) {
    table_species = static_cast<std::uint32_t>(pass.table->species);
    table_coefficients = static_cast<std::uint32_t>(pass.table->coefficients);
  }
  const Vec3 size = domain_of(pass).value_or(Domain{}).period();
  period = {size.x, size.y, size.z};
  const Layers layers(pass.links);
  for (std::size_t i = 0; i < layers.named().size(); ++i)
    named_species.at(i) = static_cast<float>(layers.named()[i]);
  links.fill({0, -1, -1, 0});
  for (const Link& link : pass.links) {
    links.at(link_count++) = {std::min(link.reach * reach_margin::search, 1e30f),
                              static_cast<float>(layers.of(link.mover)),
                              static_cast<float>(layers.of(link.neighbor)), 0};
  }
}

void PassBlock::cut_grid(const Pass& pass, std::size_t dimensions) {
  // Bins along x are narrower than the reach, since a row's bins are one run however many they are.
  const std::array<double, 3> per_reach{4, 1, 1};
  const double reach = pass.links.front().reach * reach_margin::cell;
  const auto layers = static_cast<double>(Layers(pass.links).count());
  const double max_bins = std::max(4096.0, count / layers);
  const double open_side = std::pow(max_bins / per_reach[0], 1 / static_cast<double>(dimensions));

  const std::optional<Domain> closed = domain_of(pass);
  std::array<double, 3> wanted{1, 1, 1};
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    const double side = closed ? closed->box.size()[axis] / reach : open_side;
    wanted[axis] = std::clamp(std::floor(side * per_reach[axis]), 1.0, 65536.0);
  }
  coarsen(wanted, max_bins);
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    cells[axis] = static_cast<std::int32_t>(wanted[axis]);
    origin[axis] = closed ? closed->box.min[axis] : 0;
    cells_per_unit[axis] = static_cast<float>(closed ? wanted[axis] / closed->box.size()[axis]
                                                     : per_reach[axis] / reach);
  }
  bins = static_cast<std::uint32_t>(wanted[0] * wanted[1] * wanted[2] * layers);
  chunk_rows =
      static_cast<std::uint32_t>(divide_up(count, survey_chunks * group_size) * group_size);
}

double PassBlock::runs_per_particle() const {
  double runs = 0;
  for (std::size_t link = 0; link < link_count; ++link) {
    const auto span = [&](std::size_t axis) {
      return std::min<double>(cells[axis], 2.0 * links[link][0] * cells_per_unit[axis] + 2);
    };
    runs += 2 * span(1) * span(2);  // A row of bins may wrap around.
  }
  return runs;
}

}  // namespace motes
