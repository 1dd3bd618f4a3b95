#include "motes/point_tree.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include "motes/cancel.hpp"
#include "motes/parallel.hpp"

namespace motes {
namespace {

constexpr std::size_t points_per_task = 4096;

float distance2(Vec3 a, Vec3 b) { return dot(a - b, a - b); }

inline float min_distance2(const Box& a, const Box& b) {
  const Vec3 before = a.min - b.max;
  const Vec3 after = b.min - a.max;
  // At most one is positive. Half of x + |x| is max(x, 0), with no branch to mispredict.
  const auto larger = [](float x, float y) { return (x + std::abs(x) + (y + std::abs(y))) / 2; };
  const Vec3 gap{larger(before.x, after.x), larger(before.y, after.y), larger(before.z, after.z)};
  return dot(gap, gap);
}

float max_distance2(const Box& a, const Box& b) {
  Vec3 span;
  for (std::size_t i = 0; i < 3; ++i) span[i] = std::max(a.max[i] - b.min[i], b.max[i] - a.min[i]);
  return dot(span, span);
}

}  // namespace

PointTree::PointTree(const Particles& particles)
    : points_(particles.size()),
      boxes_(2 * std::bit_ceil(particles.size() / Node::max_in_leaf + 1)) {
  for (std::uint32_t row = 0; row < points_.size(); ++row)
    points_[row] = {particles.position(row), row};
  if (!points_.empty()) build(root());
}

void PointTree::build(Node node) {
  Box box{points_[node.begin].at, points_[node.begin].at};
  for (std::size_t i = node.begin; i < node.end; ++i) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      box.min[axis] = std::min(box.min[axis], points_[i].at[axis]);
      box.max[axis] = std::max(box.max[axis], points_[i].at[axis]);
    }
  }
  boxes_[node.number] = box;
  if (node.is_leaf()) return;

  const Vec3 size = box.size();
  const std::size_t axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
  Point* points = points_.data();
  std::nth_element(points + node.begin, points + node.left().end, points + node.end,
                   [&](const Point& a, const Point& b) { return a.at[axis] < b.at[axis]; });
  if (node.end - node.begin > points_per_task) {
    parallel_each(2, [&](std::size_t side) { build(side == 0 ? node.left() : node.right()); });
  } else {
    build(node.left());
    build(node.right());
  }
}

void PointTree::find_nearest(std::size_t index, std::span<Neighbor> nearest) const {
  std::fill(nearest.begin(), nearest.end(), Neighbor{std::numeric_limits<float>::infinity(), 0});
  search(root(), index, nearest);
}

void PointTree::search(Node node, std::size_t index, std::span<Neighbor> nearest) const {
  const Vec3 at = points_[index].at;
  if (!node.is_leaf()) {
    const std::array<Node, 2> sides{node.left(), node.right()};
    const std::array<float, 2> gaps2{min_distance2(boxes_[sides[0].number], {at, at}),
                                     min_distance2(boxes_[sides[1].number], {at, at})};
    const std::size_t nearer = gaps2[1] < gaps2[0] ? 1 : 0;
    if (gaps2[nearer] < nearest.back().distance2) search(sides[nearer], index, nearest);
    if (gaps2[1 - nearer] < nearest.back().distance2) search(sides[1 - nearer], index, nearest);
    return;
  }
  for (std::size_t i = node.begin; i < node.end; ++i) {
    const float found2 = distance2(points_[i].at, at);
    if (found2 >= nearest.back().distance2 || i == index) continue;
    std::size_t place = nearest.size() - 1;
    for (; place > 0 && found2 < nearest[place - 1].distance2; --place)
      nearest[place] = nearest[place - 1];
    nearest[place] = {found2, static_cast<std::uint32_t>(i)};
  }
}

std::size_t PointTree::count_within(Vec3 center, float radius) const {
  return points_.empty() ? 0 : count(root(), center, radius * radius);
}

std::size_t PointTree::count(Node node, Vec3 center, float radius2) const {
  const Box& box = boxes_[node.number];
  if (min_distance2(box, {center, center}) >= radius2) return 0;
  if (max_distance2(box, {center, center}) < radius2) return node.end - node.begin;
  if (!node.is_leaf())
    return count(node.left(), center, radius2) + count(node.right(), center, radius2);
  std::size_t inside = 0;
  for (std::size_t i = node.begin; i < node.end; ++i) {
    if (distance2(points_[i].at, center) < radius2) ++inside;
  }
  return inside;
}

/// Union-find over pairs of nodes. Two nodes whose points are all in the same cluster need no
/// further search, which keeps dense clumps cheap.
class PointTree::Linker {
 public:
  Linker(const PointTree& tree, float link)
      : tree_(tree),
        link2_(link * link),
        parents_(tree.points_.size()),
        connected_(tree.boxes_.size()) {
    std::iota(parents_.begin(), parents_.end(), 0U);
  }

  void link_within(Node node) {
    if (node.is_leaf()) {
      link_points(node, node, {});
      connected_[node.number] = true;
      for (std::size_t i = node.begin; i < node.end; ++i) {
        if (root_of(i) != root_of(node.begin)) connected_[node.number] = false;
      }
      return;
    }
    if (node.end - node.begin > points_per_task) throw_if_canceled();
    link_within(node.left());
    link_within(node.right());
    link_between(node.left(), node.right(), {});
    connected_[node.number] = in_one_cluster(node.left(), node.right());
  }

  void link_between(Node a, Node b, Vec3 shift) {
    const Box& box = tree_.boxes_[b.number];
    if (min_distance2(tree_.boxes_[a.number], {box.min + shift, box.max + shift}) > link2_) return;
    if (in_one_cluster(a, b)) return;
    if (a.is_leaf() && b.is_leaf()) return link_points(a, b, shift);
    if (a.end - a.begin >= b.end - b.begin) {
      link_between(a.left(), b, shift);
      link_between(a.right(), b, shift);
    } else {
      link_between(a, b.left(), shift);
      link_between(a, b.right(), shift);
    }
  }

  std::vector<std::uint32_t> labels() && {
    for (std::size_t i = 0; i < parents_.size(); ++i) parents_[i] = root_of(i);
    return std::move(parents_);
  }

 private:
  bool in_one_cluster(Node a, Node b) {
    return connected_[a.number] && connected_[b.number] && root_of(a.begin) == root_of(b.begin);
  }

  void link_points(Node a, Node b, Vec3 shift) {
    for (std::size_t i = a.begin; i < a.end; ++i) {
      for (std::size_t j = b.begin; j < b.end; ++j) {
        if (distance2(tree_.points_[i].at, tree_.points_[j].at + shift) > link2_) continue;
        const std::uint32_t first = root_of(i);
        const std::uint32_t second = root_of(j);
        parents_[std::max(first, second)] = std::min(first, second);
      }
    }
  }

  std::uint32_t root_of(std::size_t index) {
    while (parents_[index] != index) {
      parents_[index] = parents_[parents_[index]];
      index = parents_[index];
    }
    return static_cast<std::uint32_t>(index);
  }

  const PointTree& tree_;
  float link2_;
  std::vector<std::uint32_t> parents_;
  std::vector<bool> connected_;  ///< By node: whether all of its points are in one cluster.
};

std::vector<std::uint32_t> PointTree::label_clusters(float link_distance,
                                                     const Domain& domain) const {
  if (points_.empty()) return {};
  Linker linker(*this, link_distance);
  linker.link_within(root());
  // The shifts come in opposite pairs around zero, and both of a pair give the same links.
  const std::vector<Vec3> shifts = domain.image_shifts();
  for (std::size_t i = 0; i < shifts.size() / 2; ++i)
    linker.link_between(root(), root(), shifts[i]);
  return std::move(linker).labels();
}

}  // namespace motes
