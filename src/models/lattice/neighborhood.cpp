#include "models/lattice/neighborhood.hpp"

#include "models/lattice/agents.hpp"

namespace motes::lattice {
namespace {

/// Flocks gather in a small part of their field, so bins are cut much finer than its mean density
/// would ask for.
constexpr std::size_t bins_per_agent = 8;

/// Whether the offset is among those searched, and is not the agent's own. It has no branches,
/// since no predictor could learn them.
bool is_in_view(Cell offset, const Area& area, const Sight& sight, int distance2) {
  const int outside = (offset.x - area.min.x) | (area.max.x - offset.x) | (offset.y - area.min.y) |
                      (area.max.y - offset.y) | (length2(offset) - 1) |
                      (distance2 - length2(offset));
  return (static_cast<int>(outside >= 0) & static_cast<int>(sight.faces(offset))) != 0;
}

}  // namespace

void Neighborhood::index(const Particles& agents, const Field& field) {
  field_ = field;
  for (bin_shift_ = 2;; ++bin_shift_) {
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
  // On a torus each agent is seen once, by the shortest way.
  const Cell least{-(field_.width / 2), -(field_.height / 2)};
  const Cell most = least + Cell{field_.width - 1, field_.height - 1};
  return {{std::max(area.min.x, least.x), std::max(area.min.y, least.y)},
          {std::min(area.max.x, most.x), std::min(area.max.y, most.y)}};
}

std::size_t Neighborhood::gather(std::size_t slot, const Sight& sight, int distance2,
                                 std::vector<Seen>& seen) const {
  const Area area = offsets_in(sight, distance2);
  std::size_t count = 0;
  for_each_run(cell(slot), area, [&](std::uint32_t begin, std::uint32_t end, Cell origin) {
    if (const std::size_t most = count + (end - begin); seen.size() < most) seen.resize(2 * most);
    for (std::uint32_t other = begin; other < end; ++other) {
      const Cell offset = cells_[other] - origin;
      seen[count] = {static_cast<std::uint64_t>(length2(offset)) << 32U | ids_[other], other};
      count += is_in_view(offset, area, sight, distance2) ? 1U : 0U;
    }
  });
  return count;
}

std::span<Neighborhood::Seen> Neighborhood::nearest(std::size_t slot, const Sight& sight,
                                                    std::size_t count, int guess,
                                                    std::vector<Seen>& scratch) const {
  if (count == 0) return {};
  for (int distance2 = std::min(guess, sight.distance2());;) {
    const std::size_t found = gather(slot, sight, distance2, scratch);
    const std::span<Seen> seen(scratch.data(), found);
    if (found > count) {
      std::nth_element(seen.begin(), seen.begin() + static_cast<std::ptrdiff_t>(count), seen.end());
      return seen.first(count);
    }
    if (found == count || distance2 == sight.distance2()) return seen;
    distance2 = std::min(3 * distance2 + 16, sight.distance2());
  }
}

bool Neighborhood::sees_anyone(std::size_t slot, const Sight& sight) const {
  const Area area = offsets_in(sight, sight.distance2());
  bool sees = false;
  for_each_run(cell(slot), area, [&](std::uint32_t begin, std::uint32_t end, Cell origin) {
    for (std::uint32_t other = begin; other < end && !sees; ++other)
      sees = is_in_view(cells_[other] - origin, area, sight, sight.distance2());
  });
  return sees;
}

}  // namespace motes::lattice
