#include "models/lattice/neighborhood.hpp"

#include <bit>
#include <limits>

#include "models/lattice/agents.hpp"

namespace motes::lattice {
namespace {

/// Flocks gather in a small part of their field, so bins are cut much finer than its mean density
/// would ask for.
constexpr std::size_t bins_per_agent = 8;

/// Bins are tall, because each row of them costs a search one more run to begin.
constexpr Cell min_bin_shift{1, 3};
constexpr int out_of_view = std::numeric_limits<int>::max();

std::size_t count_within(std::span<const int> distances2, int cut) {
  unsigned count = 0;
  for (const int distance2 : distances2) count += distance2 <= cut ? 1U : 0U;
  return count;
}

/// `found` candidates lie within the squared distance `high`. Returns a smaller one that still
/// holds `count` of them, or a few more. Counting needs no branches, and in a plane squared
/// distances are spread about evenly, so a few interpolated cuts beat sorting.
int cut_for(std::span<const int> distances2, std::size_t count, std::size_t found, int high) {
  int low = 0;
  std::size_t below = 0;
  for (int cuts = 0; cuts < 6 && found > count && high > low + 1; ++cuts) {
    const float share = static_cast<float>(count - below) / static_cast<float>(found - below);
    const int cut = std::clamp(low + static_cast<int>(share * static_cast<float>(high - low)),
                               low + 1, high - 1);
    const std::size_t within = count_within(distances2, cut);
    const bool suffices = within >= count;
    high = suffices ? cut : high;
    found = suffices ? within : found;
    low = suffices ? low : cut;
    below = suffices ? below : within;
  }
  return high;
}

}  // namespace

void Neighborhood::index(const Particles& agents, const Field& field) {
  field_ = field;
  for (bin_shift_ = min_bin_shift;; bin_shift_ = bin_shift_ + Cell{1, 1}) {
    const Cell last = bin_of({field.width - 1, field.height - 1});
    bins_ = {last.x + 1, last.y + 1};
    if (bins_.cells() <= bins_per_agent * (agents.size() + 1)) break;
  }
  cells_.resize(agents.size());
  ids_.resize(agents.size());
  sort_.sort(
      agents.size(), bins_.cells(),
      [&](std::size_t begin, std::size_t end, std::uint32_t* bins) {
        for (std::size_t row = begin; row < end; ++row)
          bins[row] = static_cast<std::uint32_t>(bins_.index_of(bin_of(cell_of(agents, row))));
      },
      [&](std::size_t begin, std::size_t end) {
        for (std::size_t slot = begin; slot < end; ++slot) {
          cells_[slot] = cell_of(agents, row(slot));
          ids_[slot] = agents.ids()[row(slot)];
        }
      });
}

Area Neighborhood::offsets_in(const Sight& sight, int distance2) const {
  const Area area = sight.area_within(distance2);
  if (!field_.wraps) return area;
  const Cell min{-(field_.width / 2), -(field_.height / 2)};
  const Cell max = min + Cell{field_.width - 1, field_.height - 1};
  return {{std::max(area.min.x, min.x), std::max(area.min.y, min.y)},
          {std::min(area.max.x, max.x), std::min(area.max.y, max.y)}};
}

std::span<const int> Neighborhood::gather(std::size_t slot, const Sight& sight, int distance2,
                                          Scratch& scratch) const {
  // A view that reaches halfway around a torus may meet an agent twice.
  const int half_way = std::min(field_.width, field_.height) / 2;
  const bool may_repeat = field_.wraps && distance2 >= half_way * half_way;
  std::size_t count = 0;
  const auto scan = [&](std::uint32_t begin, std::uint32_t end, Cell origin) {
    const std::size_t first = count;
    count += end - begin;
    if (scratch.slots.size() < count) {
      scratch.slots.resize(2 * count);
      scratch.distances2.resize(2 * count);
    }
    int* distances2 = scratch.distances2.data() + first;
    std::uint32_t* slots = scratch.slots.data() + first;
    const Cell* cells = cells_.data() + begin;
    const Sight view = sight;  // The stores cannot alias a copy, so it stays in registers.
    for (std::uint32_t i = 0; i < end - begin; ++i) {
      const Cell offset = cells[i] - origin;
      distances2[i] = length2(offset) | (view.faces(offset) ? 0 : out_of_view);
      slots[i] = begin + i;
    }
    if (begin <= slot && slot < end) distances2[slot - begin] = out_of_view;
    for (std::uint32_t i = 0; may_repeat && i < end - begin; ++i) {
      if (!is_shortest_way(cells[i] - origin)) distances2[i] = out_of_view;
    }
  };
  for_each_run(cell(slot), offsets_in(sight, distance2), scan);
  return {scratch.distances2.data(), count};
}

/// It loops over the bits of a mask, since no branch predictor could learn which candidates are
/// within the cut.
std::span<Neighborhood::Neighbor> Neighborhood::collect(std::span<const int> distances2, int cut,
                                                        Scratch& scratch) const {
  if (scratch.neighbors.size() < distances2.size()) scratch.neighbors.resize(scratch.slots.size());
  std::size_t count = 0;
  for (std::size_t first = 0; first < distances2.size(); first += 64) {
    std::uint64_t within = 0;
    for (std::size_t i = std::min(first + 64, distances2.size()); i-- > first;)
      within = 2 * within + (distances2[i] <= cut ? 1U : 0U);
    for (; within != 0; within &= within - 1) {
      const std::size_t i = first + static_cast<std::size_t>(std::countr_zero(within));
      const std::uint32_t slot = scratch.slots[i];
      scratch.neighbors[count++] = {static_cast<std::uint64_t>(distances2[i]) << 32U | ids_[slot],
                                    slot};
    }
  }
  return {scratch.neighbors.data(), count};
}

std::span<Neighborhood::Neighbor> Neighborhood::nearest(std::size_t slot, const Sight& sight,
                                                        std::size_t count, int guess,
                                                        Scratch& scratch) const {
  if (count == 0) return {};
  for (int distance2 = std::min(guess, sight.distance2());;) {
    const std::span<const int> distances2 = gather(slot, sight, distance2, scratch);
    const std::size_t found = count_within(distances2, distance2);
    if (found >= count || distance2 == sight.distance2()) {
      const std::span<Neighbor> neighbors =
          collect(distances2, cut_for(distances2, count, found, distance2), scratch);
      if (neighbors.size() <= count) return neighbors;
      std::nth_element(neighbors.begin(), neighbors.begin() + static_cast<std::ptrdiff_t>(count),
                       neighbors.end());
      return neighbors.first(count);
    }
    const double growth =
        std::min(4.0, 1.5 * static_cast<double>(count) / (static_cast<double>(found) + 0.5));
    distance2 = static_cast<int>(std::min<double>(growth * distance2 + 16, sight.distance2()));
  }
}

bool Neighborhood::sees_anyone(std::size_t slot, const Sight& sight) const {
  const Area area = offsets_in(sight, sight.distance2());
  bool sees = false;
  for_each_run(cell(slot), area, [&](std::uint32_t begin, std::uint32_t end, Cell origin) {
    for (std::uint32_t other = begin; other < end && !sees; ++other) {
      const Cell offset = cells_[other] - origin;
      sees = length2(offset) <= sight.distance2() && sight.faces(offset) && other != slot &&
             is_shortest_way(offset);
    }
  });
  return sees;
}

}  // namespace motes::lattice
