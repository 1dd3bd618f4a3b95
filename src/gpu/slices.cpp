#include "gpu/slices.hpp"

#include <algorithm>

namespace motes {
namespace {

/// Drivers need allow no more in one dispatch.
constexpr std::size_t max_groups = 65'535;

/// The slices that begin at one turn. Neighboring chunks share a slice for as long as it has room.
void slice_rows(const Workload& work, std::size_t first_turn, double budget,
                const std::function<void(const Slice&)>& take) {
  Slice slice{.first_turn = first_turn, .end_turn = first_turn + work.turns_per_slice};
  const auto close = [&] {
    if (slice.groups > 0) take(slice);
    slice.groups = 0;
    slice.cost = 0;
  };
  for (std::size_t chunk = 0; chunk * work.chunk_rows < work.rows; ++chunk) {
    const std::size_t longest = work.longest_loops.empty() ? 0 : work.longest_loops[chunk];
    if (first_turn > 0 && longest <= first_turn) {
      close();
      continue;
    }
    const auto turns = static_cast<double>(std::min(longest, slice.end_turn) - first_turn);
    const double group_cost = group_size * (work.row_cost + turns * work.turn_cost);
    const std::size_t end =
        divide_up(std::min(work.rows, (chunk + 1) * work.chunk_rows), group_size);
    for (std::size_t group = chunk * work.chunk_rows / group_size; group < end;) {
      if (slice.cost + group_cost > budget || slice.groups == max_groups) close();
      const auto room = static_cast<double>(std::min(end - group, max_groups - slice.groups));
      const auto taken =
          static_cast<std::size_t>(std::clamp((budget - slice.cost) / group_cost, 1.0, room));
      if (slice.groups == 0) slice.first_group = group;
      slice.groups += taken;
      slice.cost += static_cast<double>(taken) * group_cost;
      group += taken;
    }
  }
  close();
}

}  // namespace

void for_each_slice(const Workload& work, double budget,
                    const std::function<void(const Slice&)>& take) {
  std::size_t longest = 1;  // A row without turns still has its own work to do.
  for (const std::size_t loop : work.longest_loops) longest = std::max(longest, loop);
  for (std::size_t turn = work.turns_done; turn < longest; turn += work.turns_per_slice)
    slice_rows(work, turn, budget, take);
}

}  // namespace motes
