// What the searches of binned_points.hpp share.
#if defined(MOTES_SEARCHER) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SEARCHER
#undef MOTES_SEARCHER
#else
#define MOTES_SEARCHER
#endif

#include <limits>

#include "core/grid.hpp"
#include "cpu/binned_points.hpp"
#include "cpu/compress-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {

inline constexpr hn::CappedTag<float, 8> reals;
inline constexpr hn::CappedTag<std::int32_t, 8> indices;
using Reals = hn::Vec<std::remove_const_t<decltype(reals)>>;
using Indices = hn::Vec<std::remove_const_t<decltype(indices)>>;
using Chosen = hn::Mask<std::remove_const_t<decltype(indices)>>;
inline constexpr std::uint32_t points_per_vector = hn::MaxLanes(reals);
inline constexpr float infinity = std::numeric_limits<float>::infinity();

HWY_INLINE Indices in_each_lane(std::uint32_t index) {
  return hn::Set(indices, static_cast<int>(index));
}
HWY_INLINE Indices indices_from(std::uint32_t first) {
  return hn::Add(hn::Iota(indices, 0), in_each_lane(first));
}
HWY_INLINE Chosen at_most(Reals distances2, float limit) {
  return hn::RebindMask(indices, hn::Le(distances2, hn::Set(reals, limit)));
}

/// A vector of positions.
template <std::size_t axes>
struct Places {
  HWY_INLINE Reals distances2_to(const Places& other) const {
    Reals sum = hn::Zero(reals);
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < axes; ++axis) {
      const Reals offset = hn::Sub(along[axis], other.along[axis]);
      sum = axis == 0 ? hn::Mul(offset, offset) : hn::Add(sum, hn::Mul(offset, offset));
    }
    return sum;
  }

  Reals along[axes];
};

/// Consecutive points of one row of bins, at most a vector of them.
struct Group {
  std::uint32_t first;
  std::uint32_t end;
  Box box;
};

/// Searches on behalf of one task, and keeps count of the work.
template <std::size_t axes>
class Searcher {
 public:
  /// `searches` is how many points the task has.
  Searcher(const BinnedPoints& points, std::size_t searches)
      : x_axis_(points.axis(0)),
        y_axis_(points.axis(1)),
        starts_(points.starts()),
        columns_{points.coordinates(0), points.coordinates(1), points.coordinates(2)},
        domain_(points.domain()),
        allowance_(std::max(searches, points_per_batch) * max_candidates_per_point) {}

  /// From then on, searches may miss points.
  bool is_exhausted() const { return work_ > allowance_; }

  Vec3 position(std::size_t index) const {
    return {columns_[0][index], columns_[1][index], axes == 3 ? columns_[2][index] : 0};
  }
  HWY_INLINE Places<axes> places_from(std::size_t first) const {
    Places<axes> places;
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < axes; ++axis)
      places.along[axis] = hn::LoadU(reals, columns_[axis] + first);
    return places;
  }
  static HWY_INLINE Places<axes> repeated(Vec3 at) {
    Places<axes> places;
    places.along[0] = hn::Set(reals, at.x);
    places.along[1] = hn::Set(reals, at.y);
    if constexpr (axes == 3) places.along[2] = hn::Set(reals, at.z);
    return places;
  }

  /// The next group before `end`. Groups must be asked for in order.
  HWY_INLINE Group group_from(std::uint32_t first, std::uint32_t end) {
    if (first >= row_end_)
      row_end_ = starts_[std::size_t{y_axis_.bin_of(columns_[1][first]) + 1} * x_axis_.bins];
    Group group{first, std::min({first + points_per_vector, row_end_, end}), {}};
    const Places<axes> places = places_from(first);
    const auto is_member = hn::FirstN(reals, group.end - first);
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < axes; ++axis) {
      const Reals along = places.along[axis];
      const Reals members = hn::IfThenElse(is_member, along, hn::Set(reals, hn::GetLane(along)));
      group.box.min[axis] = hn::GetLane(hn::MinOfLanes(reals, members));
      group.box.max[axis] = hn::GetLane(hn::MaxOfLanes(reals, members));
    }
    return group;
  }

  /// Calls `visit(first, end, distances2_to)` for runs that hold every point within `radius` of the
  /// shifted group, up to the group's last. For a point of the run, `distances2_to(index)` gives
  /// each lane's squared distance, or infinity unless the lane holds a later point.
  template <class Visit>
  HWY_INLINE void for_each_earlier_run(const Group& group, Vec3 shift, float radius,
                                       const Visit& visit) {
    const Reals far = hn::Set(reals, infinity);
    Places<axes> own = places_from(group.first);
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < axes; ++axis)
      own.along[axis] = hn::Add(own.along[axis], hn::Set(reals, shift[axis]));
    own.along[0] = hn::IfThenElse(hn::FirstN(reals, group.end - group.first), own.along[0], far);
    const auto to_outsider = [own, columns = columns_](std::size_t other) HWY_ATTR {
      return own.distances2_to(
          repeated({columns[0][other], columns[1][other], axes == 3 ? columns[2][other] : 0}));
    };
    const auto to_member = [&](std::size_t other) HWY_ATTR {
      const Chosen is_later =
          hn::Lt(in_each_lane(static_cast<std::uint32_t>(other)), indices_from(group.first));
      return hn::IfThenElse(hn::RebindMask(reals, is_later), to_outsider(other), far);
    };
    const Box box{group.box.min + shift, group.box.max + shift};
    const Area area = area_around(box, radius);
    const std::size_t last_y = std::min<std::size_t>(area.last_y, y_axis_.bin_of(group.box.max.y));
    for_each_run({area.first_x, area.end_x, area.first_y, last_y}, group.end - group.first,
                 [&](std::uint32_t first, std::uint32_t end) HWY_ATTR {
                   visit(first, std::min(end, group.first), to_outsider);
                   if (end > group.first)
                     visit(std::max(first, group.first), std::min(end, group.end - 1), to_member);
                 });
  }

  /// Bins, from the first to the last row.
  struct Area {
    std::size_t first_x, end_x, first_y, last_y;
  };

  /// It holds every point within `radius` of the box.
  HWY_INLINE Area area_around(const Box& box, float radius) const {
    radius *= reach_margin::search;
    return {x_axis_.bin_of(box.min.x - radius), x_axis_.bin_of(box.max.x + radius) + 1,
            y_axis_.bin_of(box.min.y - radius), y_axis_.bin_of(box.max.y + radius)};
  }

  /// Calls `visit(first, end)` for each row of an area in which `searches` points are searching.
  template <class Visit>
  HWY_INLINE void for_each_run(Area area, std::size_t searches, const Visit& visit) {
    const std::size_t width = area.end_x - area.first_x;
    const std::size_t stride = x_axis_.bins;
    const std::uint32_t* row = starts_ + area.first_y * stride + area.first_x;
    const std::uint32_t* last = starts_ + area.last_y * stride + area.first_x;
    for (; row <= last; row += stride) {
      work_ += searches * (row[width] - row[0] + points_per_vector);
      if (HWY_UNLIKELY(is_exhausted())) return;
      visit(row[0], row[width]);
    }
  }

  /// Calls `visit(shift)` for each periodic image of the box, other than itself, that may come
  /// within `radius` of a point.
  template <class Visit>
  HWY_INLINE void for_each_image(const Box& box, float radius, const Visit& visit) {
    if (HWY_LIKELY(!is_near_face(box, radius))) return;
    if (shifts_.empty()) shifts_ = domain_.image_shifts();
    for (const Vec3 shift : shifts_) {
      if (shift != Vec3{} && is_near_domain({box.min + shift, box.max + shift}, radius))
        visit(shift);
    }
  }

  HWY_INLINE bool is_near_face(const Box& box, float radius) const {
    bool is_near = false;
#pragma GCC unroll 3
    for (std::size_t a = 0; a < axes; ++a) {
      const float gap = std::min(box.min[a] - domain_.box.min[a], domain_.box.max[a] - box.max[a]);
      is_near |= domain_.periodic[a] && gap <= face_margin * radius;
    }
    return is_near;
  }

 private:
  /// With more candidates than this for each point, a tree is quicker.
  static constexpr std::size_t max_candidates_per_point = 4096;
  /// Covers the rounding of a shift by a period.
  static constexpr float face_margin = 1.1f;

  bool is_near_domain(const Box& box, float radius) const {
    for (std::size_t a = 0; a < axes; ++a) {
      const float gap = std::max(domain_.box.min[a] - box.max[a], box.min[a] - domain_.box.max[a]);
      if (domain_.periodic[a] && gap > face_margin * radius) return false;
    }
    return true;
  }

  BinnedPoints::Axis x_axis_;
  BinnedPoints::Axis y_axis_;
  const std::uint32_t* starts_;
  std::array<const float*, 3> columns_;
  Domain domain_;
  std::vector<Vec3> shifts_;
  std::size_t allowance_;
  std::size_t work_ = 0;
  std::uint32_t row_end_ = 0;  ///< Of the last group.
};

}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
