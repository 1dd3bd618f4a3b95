#include "models/lattice/neighborhood.hpp"

#include <numeric>

#include "models/lattice/agents.hpp"

namespace motes::lattice {
namespace {

/// Flocks gather in a small part of their field, so bins are cut much finer than its mean density
/// would ask for.
constexpr std::size_t bins_per_agent = 4;

/// Bins are tall, because each row of them costs a search one more run to begin.
constexpr Cell min_bin_shift{1, 3};

}  // namespace

void Neighborhood::index(const Particles& agents, const Field& field) {
  field_ = field;
  for (bin_shift_ = min_bin_shift;; bin_shift_ = bin_shift_ + Cell{1, 1}) {
    const Cell last = bin_of({field.width - 1, field.height - 1});
    bins_ = {last.x + 1, last.y + 1};
    if (bins_.cells() <= bins_per_agent * (agents.size() + 1)) break;
  }
  xs_.resize(agents.size() + spare_entries);
  ys_.resize(agents.size() + spare_entries);
  ids_.resize(agents.size());
  sort_.sort(
      agents.size(), bins_.cells(),
      [&](std::size_t begin, std::size_t end, std::uint32_t* bins) {
        for (std::size_t row = begin; row < end; ++row)
          bins[row] = static_cast<std::uint32_t>(bins_.index_of(bin_of(cell_of(agents, row))));
      },
      [&](std::size_t begin, std::size_t end) {
        for (std::size_t slot = begin; slot < end; ++slot) {
          const Cell at = cell_of(agents, row(slot));
          xs_[slot] = at.x;
          ys_[slot] = at.y;
          ids_[slot] = agents.ids()[row(slot)];
        }
      });
}

/// On a torus, the offsets that no other is a shorter way for.
Area Neighborhood::shortest_ways() const {
  const Cell min{-(field_.width / 2), -(field_.height / 2)};
  return {min, min + Cell{field_.width - 1, field_.height - 1}};
}

Area Neighborhood::offsets_in(const Sight& sight, int distance2) const {
  const Area area = sight.area_within(distance2);
  if (!field_.wraps) return area;
  const auto [min, max] = shortest_ways();
  return {{std::max(area.min.x, min.x), std::max(area.min.y, min.y)},
          {std::min(area.max.x, max.x), std::min(area.max.y, max.y)}};
}

/// Lists in `scratch` the agents that one sees within a squared distance, and returns how many.
std::size_t Neighborhood::look(std::size_t slot, const Sight& sight, int distance2,
                               Scratch& scratch) const {
  const Area offsets = offsets_in(sight, distance2);
  // Each row of bins has a run, and on a torus up to three.
  const std::size_t max_runs = 3 * static_cast<std::size_t>(bins_.height + 2);
  if (scratch.runs.size() < max_runs) scratch.runs.resize(max_runs);
  AgentRun* run = scratch.runs.data();
  std::size_t room = spare_entries;
  for_each_run(cell(slot), offsets, [&](std::uint32_t begin, std::uint32_t end, Cell origin) {
    *run++ = {begin, end, origin};
    room += end - begin;
  });
  if (scratch.slots.size() < room) {
    scratch.slots.resize(2 * room);
    scratch.distances2.resize(2 * room);
    scratch.nearest.resize(2 * room);
    scratch.neighbors.resize(2 * room);
  }
  Viewing viewing{.xs = xs_.data(),
                  .ys = ys_.data(),
                  .runs = {scratch.runs.data(), run},
                  .viewer = static_cast<std::uint32_t>(slot),
                  .sight = &sight,
                  .distance2 = distance2};
  // A view that reaches halfway around a torus may meet an agent twice.
  const int half_way = std::min(field_.width, field_.height) / 2;
  if (field_.wraps && distance2 >= half_way * half_way) viewing.within = shortest_ways();
  return list_in_view(viewing, scratch.slots.data(), scratch.distances2.data());
}

/// The `count` nearest of the agents that `look` has found.
std::span<Neighborhood::Neighbor> Neighborhood::nearest_of(std::size_t found, std::size_t count,
                                                           int distance2, Scratch& scratch) const {
  std::uint32_t* nearest = scratch.nearest.data();
  if (found > count) {
    found = list_nearest({scratch.distances2.data(), found}, count, distance2, nearest);
  } else {
    std::iota(nearest, nearest + found, 0U);
  }
  const std::span<Neighbor> neighbors(scratch.neighbors.data(), found);
  for (Neighbor& neighbor : neighbors) {
    const std::uint32_t slot = scratch.slots[*nearest];
    neighbor = {static_cast<std::uint64_t>(scratch.distances2[*nearest]) << 32U | ids_[slot], slot};
    ++nearest;
  }
  if (found <= count) return neighbors;
  std::nth_element(neighbors.begin(), neighbors.begin() + static_cast<std::ptrdiff_t>(count),
                   neighbors.end());
  return neighbors.first(count);
}

std::span<Neighborhood::Neighbor> Neighborhood::nearest(std::size_t slot, const Sight& sight,
                                                        std::size_t count, int guess,
                                                        Scratch& scratch) const {
  if (count == 0) return {};
  for (int distance2 = std::min(guess, sight.distance2());;) {
    const std::size_t found = look(slot, sight, distance2, scratch);
    if (found >= count || distance2 == sight.distance2())
      return nearest_of(found, count, distance2, scratch);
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
      const Cell offset = cell(other) - origin;
      sees = length2(offset) <= sight.distance2() && sight.faces(offset) && other != slot &&
             is_shortest_way(offset);
    }
  });
  return sees;
}

}  // namespace motes::lattice
