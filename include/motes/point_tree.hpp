#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "motes/domain.hpp"
#include "motes/particles.hpp"

namespace motes {

/// A k-d tree of the particles' positions, for measures. It needs no cutoff, and it stays quick
/// however the particles clump. Distances are in world units.
class PointTree {
 public:
  /// A particle in the tree.
  struct Point {
    Vec3 at;            ///< Its position.
    std::uint32_t row;  ///< Its row in the particles that the tree was made from.
  };

  /// A point that a search has found.
  struct Neighbor {
    float distance2;      ///< The square of its distance.
    std::uint32_t index;  ///< Its index in `points()`.
  };

  /// Copies the positions, so the particles may change afterward.
  explicit PointTree(const Particles& particles);

  /// All points in the tree's order, which keeps near points together.
  std::span<const Point> points() const { return points_; }

  /// Fills `nearest` with the points nearest to point `index`, closest first. Entries for which
  /// there is no point get an infinite distance.
  void find_nearest(std::size_t index, std::span<Neighbor> nearest) const;
  /// The same for many points, each of which gets an equal part of `nearest`, in order. If the
  /// indices ascend in small steps, this is several times as quick.
  void find_nearest(std::span<const std::uint32_t> indices, std::span<Neighbor> nearest) const;

  /// How many points are closer to `center` than `radius`.
  std::size_t count_within(Vec3 center, float radius) const;

  /// For each point, the lowest index in its cluster, where points within `link_distance` of each
  /// other are in one cluster.
  std::vector<std::uint32_t> label_clusters(float link_distance, const Domain& domain = {}) const;

 private:
  /// The children of node n are 2n and 2n + 1, and halve its points.
  struct Node {
    static constexpr std::size_t max_in_leaf = 12;

    std::size_t number;
    std::size_t begin;
    std::size_t end;

    bool is_leaf() const { return end - begin <= max_in_leaf; }
    Node left() const { return {2 * number, begin, (begin + end) / 2}; }
    Node right() const { return {2 * number + 1, (begin + end) / 2, end}; }
  };
  class Linker;
  class LaneSearch;

  Node root() const { return {1, 0, points_.size()}; }
  void build(Node node);
  void search(Node node, std::size_t index, std::span<Neighbor> nearest) const;
  std::size_t count(Node node, Vec3 center, float radius2) const;

  std::vector<Point> points_;
  std::vector<Box> boxes_;
};

}  // namespace motes
