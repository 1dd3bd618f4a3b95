#include "models/lattice/neighborhood.hpp"

#include "models/lattice/agents.hpp"

namespace motes::lattice {
namespace {

/// Flocks gather in a small part of their field, so bins are cut much finer than its mean density
/// would ask for.
constexpr std::size_t bins_per_agent = 8;

using Seen = Neighborhood::Seen;

/// Whether an agent sees an offset other than its own. It has no branches, since no predictor could
/// learn them.
bool is_in_view(Cell offset, const Sight& sight, int distance2) {
  const bool is_near =
      static_cast<unsigned>(length2(offset) - 1) < static_cast<unsigned>(distance2);
  return (static_cast<int>(is_near) & static_cast<int>(sight.faces(offset))) != 0;
}

/// Moves those nearer than a squared distance to the front, without branches, and counts them.
std::size_t partition_by(std::span<Seen> seen, int distance2) {
  std::size_t nearer = 0;
  for (Seen& each : seen) {
    const bool is_nearer = each.distance2() < distance2;
    std::swap(each, seen[nearer]);
    nearer += is_nearer ? 1U : 0U;
  }
  return nearer;
}

/// Moves the `count` nearest to the front. In a plane squared distances are spread about evenly,
/// so a few interpolated cuts leave next to nothing to compare.
void select_nearest(std::span<Seen> seen, std::size_t count, int distance2) {
  float low = 0;
  auto high = static_cast<float>(distance2);
  for (int cuts = 0; cuts < 4 && count > 0 && seen.size() > 3; ++cuts) {
    const float cut =
        low + (high - low) * static_cast<float>(count) / static_cast<float>(seen.size());
    if (const std::size_t nearer = partition_by(seen, static_cast<int>(cut) + 1); nearer > count) {
      seen = seen.first(nearer);
      high = cut;
    } else {
      seen = seen.subspan(nearer);
      count -= nearer;
      low = cut;
    }
  }
  if (count > 0)
    std::nth_element(seen.begin(), seen.begin() + static_cast<std::ptrdiff_t>(count), seen.end());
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
  const Cell least{-(field_.width / 2), -(field_.height / 2)};
  const Cell most = least + Cell{field_.width - 1, field_.height - 1};
  return {{std::max(area.min.x, least.x), std::max(area.min.y, least.y)},
          {std::min(area.max.x, most.x), std::min(area.max.y, most.y)}};
}

std::size_t Neighborhood::gather(std::size_t slot, const Sight& sight, int distance2,
                                 std::vector<Seen>& seen) const {
  std::size_t count = 0;
  const auto scan = [&](std::uint32_t begin, std::uint32_t end, Cell origin) {
    if (const std::size_t most = count + (end - begin); seen.size() < most) seen.resize(2 * most);
    // Copies, which the stores below cannot alias, stay in registers.
    const Sight view = sight;
    const int reach2 = distance2;
    Seen* next = seen.data() + count;
    for (std::uint32_t other = begin; other < end; ++other) {
      const Cell offset = cells_[other] - origin;
      *next = {static_cast<std::uint64_t>(length2(offset)) << 32U | ids_[other], other,
               static_cast<std::int16_t>(offset.x), static_cast<std::int16_t>(offset.y)};
      next += is_in_view(offset, view, reach2) ? 1 : 0;
    }
    count = static_cast<std::size_t>(next - seen.data());
  };
  for_each_run(cell(slot), offsets_in(sight, distance2), scan);

  // A view that reaches half way round a torus may meet an agent twice.
  const int half_way = std::min(field_.width, field_.height) / 2;
  if (!field_.wraps || distance2 < half_way * half_way) return count;
  const auto end =
      std::remove_if(seen.begin(), seen.begin() + static_cast<std::ptrdiff_t>(count),
                     [&](const Seen& each) { return !is_shortest_way(each.offset()); });
  return static_cast<std::size_t>(end - seen.begin());
}

std::span<Neighborhood::Seen> Neighborhood::nearest(std::size_t slot, const Sight& sight,
                                                    std::size_t count, int guess,
                                                    std::vector<Seen>& scratch) const {
  if (count == 0) return {};
  for (int distance2 = std::min(guess, sight.distance2());;) {
    const std::size_t found = gather(slot, sight, distance2, scratch);
    const std::span<Seen> seen(scratch.data(), found);
    if (found > count) {
      select_nearest(seen, count, distance2);
      return seen.first(count);
    }
    if (found == count || distance2 == sight.distance2()) return seen;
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
      sees = is_in_view(offset, sight, sight.distance2()) && is_shortest_way(offset);
    }
  });
  return sees;
}

}  // namespace motes::lattice
