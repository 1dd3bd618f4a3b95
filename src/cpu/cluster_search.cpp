// `label_clusters` of binned_points.hpp. The lanes hold consecutive points, as in the pair loop.
#include <atomic>
#include <numeric>

#include "core/parallel.hpp"
#include "cpu/binned_points.hpp"
#include "cpu/cluster_forest.hpp"
#include "motes/cancel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/cluster_search.cpp"
#include <hwy/foreach_target.h>

#include "cpu/searcher-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {
namespace {

/// Links are settled when there are this many, while they are still in the nearest cache.
constexpr std::size_t links_per_round = 512;

/// Links consecutive points, a *band*: first among themselves, which bands can do at the same time,
/// and then with all others.
template <std::size_t axes>
class BandLinker {
 public:
  BandLinker(const BinnedPoints& points, float link, std::size_t begin, std::size_t end)
      : searcher_(points, end - begin),
        link_(link),
        begin_(static_cast<std::uint32_t>(begin)),
        end_(static_cast<std::uint32_t>(end)) {}

  /// Both return whether they got to the end.
  HWY_FLATTEN bool link_within(ClusterForest forest) {
    for (std::uint32_t first = begin_; first < end_ && !searcher_.is_exhausted();) {
      const Group group = searcher_.group_from(first, end_);
      first = group.end;
      const bool was_cut_off = list_links(group, {}, begin_, group.end - 1);
      if (was_cut_off || searcher_.is_near_face(group.box, link_)) at_seams_.push_back(group);
      if (links_.size < links_per_round) continue;
      throw_if_canceled();
      forest.attach(links_);
    }
    forest.attach(links_);
    return !searcher_.is_exhausted();
  }

  HWY_FLATTEN bool link_across_seams(ClusterForest forest) {
    for (const Group& group : at_seams_) {
      list_links(group, {}, 0, begin_);
      searcher_.for_each_image(group.box, link_, [&](Vec3 shift) HWY_ATTR {
        list_links(group, shift, 0, group.end - 1);
      });
      if (links_.size < links_per_round) continue;
      throw_if_canceled();
      forest.join(links_);
    }
    forest.join(links_);
    return !searcher_.is_exhausted();
  }

 private:
  /// Lists the links of a shifted group's points to earlier ones from `begin` to `end`. Returns
  /// whether there may be more before `begin`.
  HWY_INLINE bool list_links(const Group& group, Vec3 shift, std::uint32_t begin,
                             std::uint32_t end) {
    const hn::RebindToUnsigned<std::remove_const_t<decltype(indices)>> words;
    const auto own_first = hn::Set(words, group.first);
    const float link2 = std::min(link_ * link_, std::numeric_limits<float>::max());
    bool was_cut_off = false;
    const auto list_run = [&](std::uint32_t first, std::uint32_t run_end,
                              auto distances2_to) HWY_ATTR {
      was_cut_off |= first < begin;
      first = std::max(first, begin);
      run_end = std::min(run_end, end);
      if (first >= run_end) return;
      links_.make_room(std::size_t{points_per_vector} * (run_end - first));
      std::uint32_t* const later = links_.later.data();
      std::uint32_t* const earlier = links_.earlier.data();
      std::size_t size = links_.size;
      for (std::uint32_t other = first; other < run_end; ++other) {
        const Chosen linked = at_most(distances2_to(other), link2);
        hn::StoreU(hn::Add(chosen_lanes(indices, linked), own_first), words, later + size);
        hn::StoreU(hn::Set(words, other), words, earlier + size);
        size += hn::CountTrue(indices, linked);
      }
      links_.size = size;
    };
    searcher_.for_each_earlier_run(group, shift, link_, list_run);
    return was_cut_off;
  }

  Searcher<axes> searcher_;
  float link_;
  std::uint32_t begin_;
  std::uint32_t end_;
  LinkList links_;
  std::vector<Group> at_seams_;  ///< Near an earlier band or a periodic face.
};

template <std::size_t axes>
bool link_bands(const BinnedPoints& points, float link, ClusterForest forest) {
  const std::size_t count = points.size();
  const auto threads = static_cast<std::size_t>(current_threads());
  const std::size_t bands = threads == 1 ? 1 : std::min(2 * threads, count / points_per_batch + 1);
  std::vector<std::optional<BandLinker<axes>>> linkers(bands);
  std::atomic<bool> succeeds = true;
  parallel_each(bands, [&](std::size_t band) {
    BandLinker<axes> linker(points, link, count * band / bands, count * (band + 1) / bands);
    if (succeeds && !linker.link_within(forest)) succeeds = false;
    linkers[band].emplace(std::move(linker));
  });
  for (auto& linker : linkers) succeeds = succeeds && linker && linker->link_across_seams(forest);
  return succeeds;
}

bool link_points(const BinnedPoints& points, float link, ClusterForest forest) {
  return points.is_spatial() ? link_bands<3>(points, link, forest)
                             : link_bands<2>(points, link, forest);
}

}  // namespace
}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes {

HWY_EXPORT(link_points);

std::optional<std::vector<std::uint32_t>> label_clusters(const BinnedPoints& points, float link) {
  std::vector<std::uint32_t> parents(points.size());
  std::iota(parents.begin(), parents.end(), 0U);
  if (!HWY_DYNAMIC_DISPATCH(link_points)(points, link, ClusterForest(parents))) return std::nullopt;
  for (std::uint32_t& parent : parents) parent = parents[parent];
  return parents;
}

}  // namespace motes
#endif
