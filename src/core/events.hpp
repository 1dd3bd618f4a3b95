#pragma once

#include <algorithm>
#include <span>

#include "motes/scene.hpp"

namespace motes {

/// The events of the steps from `first` to before `last`. A scene may have very many.
inline std::span<const Event> events_between(const Scene& scene, std::uint64_t first,
                                             std::uint64_t last) {
  const auto begin = std::ranges::lower_bound(scene.events, first, {}, &Event::step);
  return {begin, std::ranges::lower_bound(begin, scene.events.end(), last, {}, &Event::step)};
}

}  // namespace motes
