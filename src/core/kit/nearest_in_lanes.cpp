// The search of a PointTree for the nearest neighbors of many points.
#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "motes/point_tree.hpp"

namespace motes {

/// Searches for four points at a time, one in each lane of a vector. Points that are near each
/// other visit much the same nodes, and keeping the nearest in order takes no branch.
class PointTree::LaneSearch {
 public:
  static constexpr std::size_t lanes = 4;

  LaneSearch(const PointTree& tree, std::size_t wanted) : tree_(tree), nearest_(wanted) {}

  /// Takes one to four indices.
  void find(std::span<const std::uint32_t> indices, std::span<Neighbor> nearest) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      own_[lane] = indices[std::min(lane, indices.size() - 1)];
      for (std::size_t axis = 0; axis < 3; ++axis)
        at_[axis][lane] = tree_.points_[own_[lane]].at[axis];
    }
    std::ranges::fill(nearest_, Kept{Floats{} + std::numeric_limits<float>::infinity(), {}});
    search(tree_.root());
    auto next = nearest.begin();
    for (std::size_t lane = 0; lane < indices.size(); ++lane) {
      for (const Kept& kept : nearest_) *next++ = {kept.distance2[lane], kept.index[lane]};
    }
  }

 private:
  using Floats = float __attribute__((vector_size(4 * lanes)));
  using Indices = std::uint32_t __attribute__((vector_size(4 * lanes)));

  struct Kept {
    Floats distance2;
    Indices index;
  };

  Floats distances2_to(Vec3 min, Vec3 max) const {
    const auto gap2 = [](Floats at, float low, float high) {
      const Floats raised = at > low ? at : low;
      const Floats gap = at - (raised < high ? raised : high);
      return gap * gap;
    };
    return gap2(at_[0], min.x, max.x) + gap2(at_[1], min.y, max.y) + gap2(at_[2], min.z, max.z);
  }

  bool is_any_nearer(Floats distances2) const {
    const auto is_nearer = distances2 < nearest_.back().distance2;
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(is_nearer);
    return (halves[0] | halves[1]) != 0;
  }

  void search(Node node) {
    if (node.is_leaf()) return search_leaf(node);
    const std::array<Node, 2> sides{node.left(), node.right()};
    std::array<Floats, 2> gaps2{};
    for (std::size_t side = 0; side < 2; ++side) {
      const Box& box = tree_.boxes_[sides[side].number];
      gaps2[side] = distances2_to(box.min, box.max);
    }
    const std::size_t nearer = gaps2[1][1] < gaps2[0][1] ? 1 : 0;
    if (is_any_nearer(gaps2[nearer])) search(sides[nearer]);
    if (is_any_nearer(gaps2[1 - nearer])) search(sides[1 - nearer]);
  }

  void search_leaf(Node leaf) {
    std::array<Kept, Node::max_in_leaf> found;
    std::size_t count = 0;
    for (auto index = static_cast<std::uint32_t>(leaf.begin); index < leaf.end; ++index) {
      const Vec3 other = tree_.points_[index].at;
      const Floats x = at_[0] - other.x;
      const Floats y = at_[1] - other.y;
      const Floats z = at_[2] - other.z;
      found[count] = {
          own_ == index ? std::numeric_limits<float>::infinity() : x * x + y * y + z * z,
          Indices{} + index};
      count += is_any_nearer(found[count].distance2) ? 1 : 0;
    }
    for (const Kept& each : std::span(found).first(count)) insert(each);
  }

  void insert(Kept found) {
    for (Kept& kept : nearest_) {
      const Kept before = kept;
      const auto is_nearer = found.distance2 < before.distance2;
      const Indices exchange = std::bit_cast<Indices>(is_nearer) & (found.index ^ before.index);
      kept = {found.distance2 < before.distance2 ? found.distance2 : before.distance2,
              before.index ^ exchange};
      found = {before.distance2 > found.distance2 ? before.distance2 : found.distance2,
               found.index ^ exchange};
    }
  }

  const PointTree& tree_;
  std::vector<Kept> nearest_;  ///< Closest first.
  Floats at_[3]{};
  Indices own_{};
};

void PointTree::find_nearest(std::span<const std::uint32_t> indices,
                             std::span<Neighbor> nearest) const {
  if (indices.empty() || nearest.size() < indices.size()) return;
  const std::size_t wanted = nearest.size() / indices.size();
  LaneSearch search(*this, wanted);
  for (std::size_t first = 0; first < indices.size(); first += LaneSearch::lanes) {
    search.find(indices.subspan(first, std::min(LaneSearch::lanes, indices.size() - first)),
                nearest.subspan(first * wanted));
  }
}

}  // namespace motes
