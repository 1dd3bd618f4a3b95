#include "cpu/cluster_forest.hpp"

#include <algorithm>

namespace motes {

void LinkList::grow(std::size_t capacity) {
  later.resize(capacity);
  earlier.resize(capacity);
}

void ClusterForest::join(LinkList& links) {
  std::uint32_t* const later = links.later.data();
  std::uint32_t* const earlier = links.earlier.data();
  // Most links have one parent at both ends. They are dropped with no branch to mispredict.
  std::size_t apart = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < links.size; ++i) {
    const std::uint32_t a = parents_[later[i]];
    const std::uint32_t b = parents_[earlier[i]];
    later[apart] = a;
    earlier[apart] = b;
    apart += a != b ? 1 : 0;
  }
  for (std::size_t i = 0; i < apart; ++i) {
    const std::uint32_t a = root_of(later[i]);
    const std::uint32_t b = root_of(earlier[i]);
    parents_[a] = parents_[b] = parents_[later[i]] = parents_[earlier[i]] = std::min(a, b);
  }
  links.size = 0;
}

void ClusterForest::attach(LinkList& links) {
  // Each later point goes with one of its links, which leaves `join` only those that bridge.
#pragma GCC unroll 4
  for (std::size_t i = 0; i < links.size; ++i)
    parents_[links.later[i]] = parents_[parents_[links.earlier[i]]];
  join(links);
}

std::uint32_t ClusterForest::root_of(std::uint32_t point) {
  point = parents_[parents_[point]];  // Mostly this is the root already.
  while (parents_[point] != point) point = parents_[point] = parents_[parents_[point]];
  return point;
}

}  // namespace motes
