#include "models/lattice/in_view.hpp"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/lattice/in_view.cpp"
#include <hwy/foreach_target.h>

#include "cpu/compress-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {
namespace {

/// A run seldom holds more agents than this.
using Coordinates = hn::CappedTag<std::int32_t, 8>;
using Numbers = hn::Vec<Coordinates>;
constexpr Coordinates coordinates;
constexpr std::uint32_t agents_per_vector = hn::MaxLanes(coordinates);

/// Up to this many distances, comparing each with each is the quickest way to rank them.
constexpr std::size_t max_ranked = 32;

HWY_INLINE Numbers each(int value) { return hn::Set(coordinates, value); }

HWY_INLINE Numbers dot_each(Numbers x, Numbers y, Numbers other_x, Numbers other_y) {
  return hn::Add(hn::Mul(x, other_x), hn::Mul(y, other_y));
}

/// `Sight::faces`, for a vector of offsets.
HWY_INLINE hn::Mask<Coordinates> faces_each(Numbers along, Numbers length2, float min_cosine2) {
  const hn::RebindToFloat<Coordinates> floats;
  const auto real_along = hn::ConvertTo(floats, along);
  const auto least = hn::Mul(hn::Set(floats, min_cosine2), hn::ConvertTo(floats, length2));
  return hn::RebindMask(coordinates, hn::Ge(hn::Mul(real_along, hn::Abs(real_along)), least));
}

HWY_INLINE hn::Mask<Coordinates> is_between(Numbers values, int min, int max) {
  return hn::And(hn::Gt(values, each(min - 1)), hn::Lt(values, each(max + 1)));
}

std::size_t list_in_view(const lattice::Viewing& shared, std::uint32_t* agents, int* distances2) {
  const lattice::Viewing viewing = shared;  // The stores cannot alias a copy.
  const lattice::Cell ahead = viewing.sight->ahead();
  const float min_cosine2 = viewing.sight->min_cosine2();
  std::size_t count = 0;
  for (const lattice::AgentRun run : viewing.runs) {
    std::uint32_t first = run.begin;
    // An empty run takes one vector too, which spares a branch that could not be predicted.
    do {
      const Numbers x = hn::Sub(hn::LoadU(coordinates, viewing.xs + first), each(run.origin.x));
      const Numbers y = hn::Sub(hn::LoadU(coordinates, viewing.ys + first), each(run.origin.y));
      const Numbers length2 = dot_each(x, y, x, y);
      const Numbers agent = hn::Add(hn::Iota(coordinates, 0), each(static_cast<int>(first)));
      auto seen = hn::AndNot(hn::Eq(agent, each(static_cast<int>(viewing.viewer))),
                             hn::Lt(agent, each(static_cast<int>(run.end))));
      seen = hn::AndNot(hn::Gt(length2, each(viewing.distance2)), seen);
      seen = hn::And(
          seen, faces_each(dot_each(x, y, each(ahead.x), each(ahead.y)), length2, min_cosine2));
      if (const auto& area = viewing.within; HWY_UNLIKELY(area)) {
        seen = hn::And(seen, hn::And(is_between(x, area->min.x, area->max.x),
                                     is_between(y, area->min.y, area->max.y)));
      }
      const auto order = hn::IndicesFromVec(coordinates, chosen_lanes(coordinates, seen));
      hn::StoreU(hn::TableLookupLanes(length2, order), coordinates, distances2 + count);
      count += store_chosen(coordinates, seen, first, agents + count);
      first += agents_per_vector;
    } while (first < run.end);
  }
  return count;
}

HWY_INLINE hn::Mask<Coordinates> is_within(const int* distances2, int cut) {
  return hn::Lt(hn::LoadU(coordinates, distances2), each(cut + 1));
}

/// Lists each distance that has fewer than `count` below it.
std::size_t list_by_rank(std::span<const int> distances2, std::size_t count,
                         std::uint32_t* indices) {
  std::size_t listed = 0;
  for (std::uint32_t first = 0; first < distances2.size(); first += agents_per_vector) {
    const Numbers own = hn::LoadU(coordinates, distances2.data() + first);
    Numbers below = each(0);
#pragma GCC unroll 4
    for (const int other : distances2)
      below = hn::Sub(below, hn::VecFromMask(coordinates, hn::Lt(each(other), own)));
    const auto is_low = hn::Lt(below, each(static_cast<int>(count)));
    listed += store_chosen(coordinates, is_low, first, indices + listed);
  }
  return listed;
}

/// In a plane, squared distances are spread about evenly, so a few interpolated cuts beat sorting.
std::size_t list_by_cuts(std::span<const int> distances2, std::size_t count, int high,
                         std::uint32_t* indices) {
  int low = 0;
  std::size_t below = 0;
  std::size_t found = distances2.size();
  for (int cuts = 0; cuts < 6 && found > count && high > low + 1; ++cuts) {
    const float share = static_cast<float>(count - below) / static_cast<float>(found - below);
    const int cut = std::clamp(low + static_cast<int>(share * static_cast<float>(high - low)),
                               low + 1, high - 1);
    std::size_t within = 0;
    for (std::size_t first = 0; first < distances2.size(); first += agents_per_vector)
      within += hn::CountTrue(coordinates, is_within(distances2.data() + first, cut));
    const bool suffices = within >= count;
    high = suffices ? cut : high;
    found = suffices ? within : found;
    low = suffices ? low : cut;
    below = suffices ? below : within;
  }
  std::size_t listed = 0;
  for (std::uint32_t first = 0; first < distances2.size(); first += agents_per_vector) {
    listed += store_chosen(coordinates, is_within(distances2.data() + first, high), first,
                           indices + listed);
  }
  return listed;
}

std::size_t list_nearest(std::span<int> distances2, std::size_t count, int limit,
                         std::uint32_t* indices) {
  // This keeps the spare lanes of the last vector out of the list.
  hn::StoreU(each(std::numeric_limits<int>::max()), coordinates,
             distances2.data() + distances2.size());
  return distances2.size() <= max_ranked ? list_by_rank(distances2, count, indices)
                                         : list_by_cuts(distances2, count, limit, indices);
}

}  // namespace
}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes {

HWY_EXPORT(list_in_view);
HWY_EXPORT(list_nearest);

std::size_t lattice::list_in_view(const Viewing& viewing, std::uint32_t* agents, int* distances2) {
  return HWY_DYNAMIC_DISPATCH(list_in_view)(viewing, agents, distances2);
}

std::size_t lattice::list_nearest(std::span<int> distances2, std::size_t count, int limit,
                                  std::uint32_t* indices) {
  return HWY_DYNAMIC_DISPATCH(list_nearest)(distances2, count, limit, indices);
}

}  // namespace motes
#endif
