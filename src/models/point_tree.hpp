#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "motes/particles.hpp"

namespace motes {

/// A k-d tree for the measures. Unlike the stepping grid it needs no reach, and it stays quick
/// however the particles clump.
class PointTree {
 public:
  struct Point {
    Vec3 at;
    std::uint32_t row;
  };

  struct Neighbor {
    float distance2;
    std::uint32_t index;  ///< In `points()`.
  };

  explicit PointTree(const Particles& particles);

  /// In the tree's order, which keeps near points together.
  std::span<const Point> points() const { return points_; }

  /// Fills `nearest` with the points nearest to point `index`, closest first. Places for which
  /// there is no point get an infinite distance.
  void find_nearest(std::size_t index, std::span<Neighbor> nearest) const;

  std::size_t count_within(Vec3 center, float radius) const;

  /// For each point, the lowest index in its group, where points within `link` of each other are in
  /// one group. `images` are the shifts at which a wrapped world repeats.
  std::vector<std::uint32_t> label_groups(float link, std::span<const Vec3> images) const;

 private:
  /// The children of node n are 2n and 2n + 1, and halve its points.
  struct Node {
    std::size_t number;
    std::size_t begin;
    std::size_t end;

    bool is_leaf() const { return end - begin <= 12; }
    Node left() const { return {2 * number, begin, (begin + end) / 2}; }
    Node right() const { return {2 * number + 1, (begin + end) / 2, end}; }
  };
  class Linker;

  Node root() const { return {1, 0, points_.size()}; }
  void build(Node node);
  void search(Node node, std::size_t index, std::span<Neighbor> nearest) const;
  std::size_t count(Node node, Vec3 center, float radius2) const;

  std::vector<Point> points_;
  std::vector<Box> boxes_;
};

}  // namespace motes
