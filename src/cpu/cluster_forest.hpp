#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace motes {

/// Pairs of linked points, by index.
struct LinkList {
  std::vector<std::uint32_t> later;
  std::vector<std::uint32_t> earlier;
  std::size_t size = 0;  ///< The vectors are longer.

  void make_room(std::size_t more) {
    if (size + more > later.size()) [[unlikely]]
      grow(2 * (size + more));
  }

 private:
  void grow(std::size_t capacity);
};

/// Union-find in which a point's parent never has a higher index than the point.
class ClusterForest {
 public:
  /// Each point starts as its own parent.
  explicit ClusterForest(std::span<std::uint32_t> parents) : parents_(parents.data()) {}

  /// Joins the clusters of each link, and empties the list.
  void join(LinkList& links);
  /// The same, but quicker, for links whose later points are all still alone.
  void attach(LinkList& links);

 private:
  std::uint32_t root_of(std::uint32_t point);

  std::uint32_t* parents_;
};

}  // namespace motes
