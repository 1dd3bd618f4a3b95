#include "models/point_tree.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include "core/parallel.hpp"
#include "motes/cancel.hpp"

namespace motes {
namespace {

constexpr std::size_t points_per_task = 4096;

float distance2(Vec3 a, Vec3 b) { return dot(a - b, a - b); }

float least_distance2(const Box& a, const Box& b) {
  Vec3 gap;
  for (std::size_t i = 0; i < 3; ++i)
    gap[i] = std::max({a.min[i] - b.max[i], b.min[i] - a.max[i], 0.0f});
  return dot(gap, gap);
}

float greatest_distance2(const Box& a, const Box& b) {
  Vec3 span;
  for (std::size_t i = 0; i < 3; ++i) span[i] = std::max(a.max[i] - b.min[i], b.max[i] - a.min[i]);
  return dot(span, span);
}

}  // namespace

PointTree::PointTree(const Particles& particles)
    : points_(particles.size()), boxes_(2 * std::bit_ceil(particles.size() / 12 + 1)) {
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
  if (least_distance2(boxes_[node.number], {at, at}) >= nearest.back().distance2) return;
  if (!node.is_leaf()) {
    const bool left_first = index < node.left().end;
    search(left_first ? node.left() : node.right(), index, nearest);
    search(left_first ? node.right() : node.left(), index, nearest);
    return;
  }
  for (std::size_t i = node.begin; i < node.end; ++i) {
    Neighbor found{distance2(points_[i].at, at), static_cast<std::uint32_t>(i)};
    if (i == index || found.distance2 >= nearest.back().distance2) continue;
    for (Neighbor& kept : nearest) {
      if (found.distance2 < kept.distance2) std::swap(found, kept);
    }
  }
}

std::size_t PointTree::count_within(Vec3 center, float radius) const {
  return points_.empty() ? 0 : count(root(), center, radius * radius);
}

std::size_t PointTree::count(Node node, Vec3 center, float radius2) const {
  const Box& box = boxes_[node.number];
  if (least_distance2(box, {center, center}) >= radius2) return 0;
  if (greatest_distance2(box, {center, center}) < radius2) return node.end - node.begin;
  if (!node.is_leaf())
    return count(node.left(), center, radius2) + count(node.right(), center, radius2);
  std::size_t inside = 0;
  for (std::size_t i = node.begin; i < node.end; ++i) {
    if (distance2(points_[i].at, center) < radius2) ++inside;
  }
  return inside;
}

/// Union-find over pairs of nodes. A node whose points are all in one group is "solid"; two solid
/// nodes of one group need no look inside, which is what keeps dense clumps cheap.
class PointTree::Linker {
 public:
  Linker(const PointTree& tree, float link)
      : tree_(tree),
        link2_(link * link),
        parents_(tree.points_.size()),
        solid_(tree.boxes_.size()) {
    std::iota(parents_.begin(), parents_.end(), 0U);
  }

  void link_within(Node node) {
    if (node.is_leaf()) {
      link_points(node, node, {});
      solid_[node.number] = true;
      for (std::size_t i = node.begin; i < node.end; ++i) {
        if (leader(i) != leader(node.begin)) solid_[node.number] = false;
      }
      return;
    }
    if (node.end - node.begin > points_per_task) throw_if_canceled();
    link_within(node.left());
    link_within(node.right());
    link_between(node.left(), node.right(), {});
    solid_[node.number] = united(node.left(), node.right());
  }

  void link_between(Node a, Node b, Vec3 shift) {
    const Box& box = tree_.boxes_[b.number];
    if (least_distance2(tree_.boxes_[a.number], {box.min + shift, box.max + shift}) > link2_)
      return;
    if (united(a, b)) return;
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
    for (std::size_t i = 0; i < parents_.size(); ++i) parents_[i] = leader(i);
    return std::move(parents_);
  }

 private:
  bool united(Node a, Node b) {
    return solid_[a.number] && solid_[b.number] && leader(a.begin) == leader(b.begin);
  }

  void link_points(Node a, Node b, Vec3 shift) {
    for (std::size_t i = a.begin; i < a.end; ++i) {
      for (std::size_t j = b.begin; j < b.end; ++j) {
        if (distance2(tree_.points_[i].at, tree_.points_[j].at + shift) > link2_) continue;
        const std::uint32_t first = leader(i);
        const std::uint32_t second = leader(j);
        parents_[std::max(first, second)] = std::min(first, second);
      }
    }
  }

  std::uint32_t leader(std::size_t index) {
    while (parents_[index] != index) index = parents_[index] = parents_[parents_[index]];
    return static_cast<std::uint32_t>(index);
  }

  const PointTree& tree_;
  float link2_;
  std::vector<std::uint32_t> parents_;
  std::vector<bool> solid_;
};

std::vector<std::uint32_t> PointTree::label_groups(float link, std::span<const Vec3> images) const {
  if (points_.empty()) return {};
  Linker linker(*this, link);
  linker.link_within(root());
  for (const Vec3 shift : images) linker.link_between(root(), root(), shift);
  return std::move(linker).labels();
}

}  // namespace motes
