// `tally_spacing` and `count_neighbors` of binned_points.hpp. Mostly the lanes hold one point's
// candidates.
#include <atomic>
#include <numeric>

#include "core/parallel.hpp"
#include "cpu/binned_points.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/neighbor_search.cpp"
#include <hwy/foreach_target.h>

#include "cpu/searcher-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {
namespace {

/// Calls `visit(indices, squared distances, valid)` for vectors of points that include all within
/// `radius` of the center. Each run takes a multiple of `at_once` vectors, an empty one too, which
/// spares branches that could not be predicted.
template <std::size_t at_once, std::size_t axes, class Visit>
HWY_INLINE void search_around(Searcher<axes>& searcher, Vec3 center, float radius,
                              const Visit& visit) {
  const Places<axes> centers = searcher.repeated(center);
  const auto search_run = [&](std::uint32_t first, std::uint32_t end) HWY_ATTR {
    Indices index = indices_from(first);
    do {
#pragma GCC unroll 2
      for (std::size_t k = 0; k < at_once; ++k, first += points_per_vector) {
        visit(index, searcher.places_from(first).distances2_to(centers),
              hn::Lt(index, in_each_lane(end)));
        index = hn::Add(index, in_each_lane(points_per_vector));
      }
    } while (first < end);
  };
  searcher.for_each_run(searcher.area_around({center, center}, radius), 1, search_run);
}

/// What one search around a point has found.
struct Surroundings {
  float nearest2;
  std::size_t within;  ///< How many others are within the radius.
  Indices lowest;      ///< Of those, in each lane.
  Indices highest;
};

template <std::size_t axes>
HWY_INLINE Surroundings look_around(Searcher<axes>& searcher, std::uint32_t point, float radius) {
  const Indices none = in_each_lane(std::numeric_limits<std::int32_t>::max());
  Reals nearest2 = hn::Set(reals, infinity);
  Surroundings found{infinity, 0, none, hn::Zero(indices)};
  const auto look = [&](Indices index, Reals distances2, Chosen valid) HWY_ATTR {
    const Chosen others = hn::AndNot(hn::Eq(index, in_each_lane(point)), valid);
    const auto is_nearer = hn::And(hn::RebindMask(reals, others), hn::Lt(distances2, nearest2));
    nearest2 = hn::IfThenElse(is_nearer, distances2, nearest2);
    const Chosen within = hn::And(others, at_most(distances2, radius * radius));
    found.within += hn::CountTrue(indices, within);
    found.lowest = hn::Min(found.lowest, hn::IfThenElse(within, index, none));
    found.highest = hn::Max(found.highest, hn::IfThenElseZero(within, index));
  };
  search_around<1>(searcher, searcher.position(point), radius, look);
  found.nearest2 = hn::GetLane(hn::MinOfLanes(reals, nearest2));
  return found;
}

template <std::size_t axes>
HWY_FLATTEN bool tally_in(const BinnedPoints& points, float link, std::size_t batch,
                          SpacingTally& result) {
  Searcher<axes> searcher(points, points_per_batch);
  SpacingTally tally;
  const std::size_t end = std::min(points.size(), (batch + 1) * points_per_batch);
  for (auto point = static_cast<std::uint32_t>(batch * points_per_batch); point < end; ++point) {
    Surroundings found = look_around(searcher, point, link);
    if (found.within == 2) {
      const Vec3 at = searcher.position(point);
      const auto lowest = hn::GetLane(hn::MinOfLanes(indices, found.lowest));
      const auto highest = hn::GetLane(hn::MaxOfLanes(indices, found.highest));
      tally.add_links(searcher.position(static_cast<std::size_t>(lowest)) - at,
                      searcher.position(static_cast<std::size_t>(highest)) - at);
    }
    for (float radius = link; found.within == 0 && !searcher.is_exhausted();) {
      const bool has_seen_one = found.nearest2 < infinity;
      radius = has_seen_one ? std::sqrt(found.nearest2) * reach_margin::search : 3 * radius;
      found = look_around(searcher, point, radius);
    }
    if (searcher.is_exhausted()) return false;
    tally.add_nearest(found.nearest2);
  }
  result = tally;
  return true;
}

bool tally_batch(const BinnedPoints& points, float link, std::size_t batch, SpacingTally& result) {
  return (points.is_spatial() ? tally_in<3> : tally_in<2>)(points, link, batch, result);
}

template <std::size_t axes>
HWY_INLINE std::size_t count_around(Searcher<axes>& searcher, Vec3 center, float radius) {
  const Reals radius2 = hn::Set(reals, radius * radius);
  Indices found = hn::Zero(indices);
  search_around<2>(searcher, center, radius, [&](Indices, Reals distances2, Chosen valid) HWY_ATTR {
    const Chosen is_near = hn::And(valid, hn::RebindMask(indices, hn::Lt(distances2, radius2)));
    found = hn::Sub(found, hn::VecFromMask(indices, is_near));
  });
  return static_cast<std::size_t>(hn::GetLane(hn::SumOfLanes(indices, found)));
}

template <std::size_t axes>
HWY_FLATTEN bool count_in(const BinnedPoints& points, float radius, std::size_t samples,
                          std::size_t batch, std::size_t& result) {
  Searcher<axes> searcher(points, points_per_batch);
  const std::size_t count = points.size();
  const std::size_t end = std::min(samples, (batch + 1) * points_per_batch);
  std::size_t total = 0;
  for (std::size_t sample = batch * points_per_batch; sample < end; ++sample) {
    const Vec3 at = searcher.position(sample * count / samples);
    std::size_t found = count_around(searcher, at, radius);
    searcher.for_each_image({at, at}, radius, [&](Vec3 shift) HWY_ATTR {
      found += count_around(searcher, at + shift, radius);
    });
    total += std::clamp<std::size_t>(found, 1, count) - 1;
  }
  result = total;
  return !searcher.is_exhausted();
}

/// Counts around every point. That is quicker than around a third of them, since it takes each pair
/// once, and a group of points at a time.
template <std::size_t axes>
HWY_FLATTEN bool count_all_in(const BinnedPoints& points, float radius, std::size_t batch,
                              std::size_t& result) {
  Searcher<axes> searcher(points, points_per_batch);
  const Reals radius2 = hn::Set(reals, radius * radius);
  Indices found = hn::Zero(indices);
  const auto count_run = [&](std::uint32_t first, std::uint32_t end, auto distances2_to) HWY_ATTR {
    Indices in_run = hn::Zero(indices);  // The compiler keeps `found` in memory.
    for (std::size_t other = first; other < end; ++other) {
      const Chosen is_near = hn::RebindMask(indices, hn::Lt(distances2_to(other), radius2));
      in_run = hn::Sub(in_run, hn::VecFromMask(indices, is_near));
    }
    found = hn::Add(found, in_run);
  };
  const auto end =
      static_cast<std::uint32_t>(std::min(points.size(), (batch + 1) * points_per_batch));
  for (auto first = static_cast<std::uint32_t>(batch * points_per_batch); first < end;) {
    const Group group = searcher.group_from(first, end);
    searcher.for_each_earlier_run(group, {}, radius, count_run);
    searcher.for_each_image(group.box, radius, [&](Vec3 shift) HWY_ATTR {
      searcher.for_each_earlier_run(group, shift, radius, count_run);
    });
    first = group.end;
  }
  result = 2 * static_cast<std::size_t>(hn::GetLane(hn::SumOfLanes(indices, found)));
  return !searcher.is_exhausted();
}

bool count_batch(const BinnedPoints& points, float radius, std::size_t samples, std::size_t batch,
                 std::size_t& result) {
  // In a short period, a pair could be counted in two images.
  bool counts_all = samples == points.size();
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Domain& domain = points.domain();
    if (domain.periodic[axis] && domain.box.size()[axis] < 2 * radius) counts_all = false;
  }
  if (counts_all)
    return (points.is_spatial() ? count_all_in<3> : count_all_in<2>)(points, radius, batch, result);
  return (points.is_spatial() ? count_in<3> : count_in<2>)(points, radius, samples, batch, result);
}

}  // namespace
}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes {

HWY_EXPORT(tally_batch);
HWY_EXPORT(count_batch);

namespace {

/// The results of all batches, unless `search(batch, result)` returns false for one.
template <class Result, class Search>
std::optional<std::vector<Result>> in_batches(std::size_t points, const Search& search) {
  std::vector<Result> results(batches_of(points));
  std::atomic<bool> succeeds = true;
  parallel_each(results.size(), [&](std::size_t batch) {
    if (succeeds && !search(batch, results[batch])) succeeds = false;
  });
  if (!succeeds) return std::nullopt;
  return results;
}

}  // namespace

std::optional<std::vector<SpacingTally>> tally_spacing(const BinnedPoints& points, float link) {
  return in_batches<SpacingTally>(points.size(), [&](std::size_t batch, SpacingTally& tally) {
    return HWY_DYNAMIC_DISPATCH(tally_batch)(points, link, batch, tally);
  });
}

std::optional<std::size_t> count_neighbors(const BinnedPoints& points, float radius,
                                           std::size_t samples) {
  const auto totals = in_batches<std::size_t>(samples, [&](std::size_t batch, std::size_t& total) {
    return HWY_DYNAMIC_DISPATCH(count_batch)(points, radius, samples, batch, total);
  });
  if (!totals) return std::nullopt;
  return std::accumulate(totals->begin(), totals->end(), std::size_t{0});
}

}  // namespace motes
#endif
