// The search for the particles that may be neighbors of a block.
#if defined(MOTES_CANDIDATES) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_CANDIDATES
#undef MOTES_CANDIDATES
#else
#define MOTES_CANDIDATES
#endif

#include <limits>

#include "cpu/block-inl.hpp"
#include "cpu/compress-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {

template <std::size_t axes>
HWY_INLINE Box bounding_box(const Job& job, Block block) {
  Box box;
  for (std::size_t axis = 0; axis < axes; ++axis) {
    const auto place = block.load(Floats(), job.in[axis]);
    box.min[axis] = hn::GetLane(hn::MinOfLanes(Floats(), place));
    box.max[axis] = hn::GetLane(hn::MaxOfLanes(Floats(), place));
  }
  return box;
}

/// Filters the grid's runs, a vector at a time, for the particles within the link's reach of the
/// box. It collects their rows in the grid's order and calls `loop.meet(count, shift)` for each
/// batch, all of which are in the image at `shift`. `rows` needs room for `batch + 2 * lanes`.
template <std::size_t axes, std::size_t batch, class Loop>
HWY_INLINE void find_candidates(const Job& job, const Link& link, Box box,
                                std::vector<Run>& storage, std::uint32_t* rows, Loop& loop) {
  const Grid& grid = *job.grid;
  const std::span<const Run> runs =
      grid.find_runs(box, link.reach, job.layers->of(link.neighbor), job.bin_starts, storage);
  for (std::size_t axis = 0; axis < axes; ++axis) {
    if (grid.short_period(axis) == 0) continue;
    box.max[axis] = std::numeric_limits<float>::max();
    box.min[axis] = -box.max[axis];
  }
  const float reach2 = link.reach * link.reach * reach_margin::search_squared;
  const auto lane_numbers = hn::Iota(Integers(), 0);
  // Copied, since the compiler must assume that storing a vector changes any member.
  const auto columns = job.seen;
  std::size_t count = 0;
  PeriodicImage image;
  Vec3 shift;
  for (const Run run : runs) {
    if (HWY_UNLIKELY(run.image != image)) {
      loop.meet(count, shift);
      count = 0;
      image = run.image;
      shift = grid.shift_to(image);
    }
    const Box shifted{box.min - shift, box.max - shift};
    for (std::uint32_t row = run.begin; row < run.end; row += lanes) {
      real gap2;
#pragma GCC unroll 3
      for (std::size_t axis = 0; axis < axes; ++axis) {
        const real seen = hn::LoadU(Floats(), columns[axis] + row);
        const real gap = seen - min(max(seen, shifted.min[axis]), shifted.max[axis]);
        gap2 = axis == 0 ? gap * gap : gap2 + gap * gap;
      }
      const auto in_run =
          hn::Lt(lane_numbers, hn::Set(Integers(), static_cast<std::int32_t>(run.end - row)));
      count += store_chosen(Floats(), hn::And((gap2 <= reach2).m, hn::RebindMask(Floats(), in_run)),
                            row, rows + count);
      if (HWY_UNLIKELY(count >= batch)) {
        loop.meet(count, shift);
        count = 0;
      }
    }
  }
  loop.meet(count, shift);
}

}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
