#include "cpu/cluster_forest.hpp"

#include <algorithm>
#include <utility>

namespace motes {

void LinkList::grow(std::size_t capacity) {
  later.resize(capacity);
  earlier.resize(capacity);
}

void ClusterForest::join(LinkList& links) {
  std::uint32_t* const later = links.later.data();
  std::uint32_t* const earlier = links.earlier.data();
  const std::size_t count = std::exchange(links.size, 0);
  // Most links have one parent at both ends, or the same two as the last. They are dropped with no
  // branch to mispredict.
  std::size_t apart = 0;
  std::uint64_t last_pair = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t a = parents_[later[i]];
    const std::uint32_t b = parents_[earlier[i]];
    later[apart] = a;
    earlier[apart] = b;
    const std::uint64_t pair = std::uint64_t{a} << 32U | b;
    apart += static_cast<std::size_t>(a != b) & static_cast<std::size_t>(pair != last_pair);
    last_pair = pair;
  }
  for (std::size_t i = 0; i < apart; ++i) {
    const std::uint32_t a = root_of(later[i]);
    const std::uint32_t b = root_of(earlier[i]);
    parents_[a] = parents_[b] = parents_[later[i]] = parents_[earlier[i]] = std::min(a, b);
  }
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
