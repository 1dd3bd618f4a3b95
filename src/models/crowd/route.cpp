#include "models/crowd/route.hpp"

#include <limits>

#include "motes/cancel.hpp"
#include "motes/parallel.hpp"

namespace motes::crowd {

using lattice::Cell;

namespace {

constexpr float unreached = std::numeric_limits<float>::infinity();
/// A smaller detour than this, in cells, is only the numerical error of fast marching.
constexpr float min_detour = 0.25f;

/// When a front reaches a cell, given the earlier of its neighbors on each axis: the upwind
/// solution of |grad d| = 1. Unlike a count of steps, it favors no direction.
float arrival(float across, float along) {
  const float gap = std::abs(across - along);
  return gap < 1 ? (across + along + std::sqrt(2 - gap * gap)) / 2 : std::min(across, along) + 1;
}

int sign_of(float value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

}  // namespace

Cell step_toward(Vec3 offset, float chance) {
  const float wide = std::abs(offset.x);
  const float high = std::abs(offset.y);
  return {static_cast<int>(chance * high < wide) * sign_of(offset.x),
          static_cast<int>(chance * wide < high) * sign_of(offset.y)};
}

Route::Route(const Floor& floor, const Group& group)
    : layout_(floor.field()), hidden_(floor.field()) {
  if (!group.has_corridor()) {
    distances_ = distances_for(group, floor, true);
    return;
  }
  std::vector<float> without_walls;
  parallel_each(2, [&](std::size_t task) {
    std::vector<float>& result = task == 0 ? distances_ : without_walls;
    result = distances_for(group, floor, task == 0);
  });
  for (int y = 0; y < floor.field().height; ++y) {
    throw_if_canceled();
    for (int x = 0; x < floor.field().width; ++x) {
      if (distance({x, y}) > without_walls[layout_.index_of({x, y})] + min_detour)
        hidden_.insert({x, y});
    }
  }
}

/// Sethian's fast marching, with buckets half a cell deep in place of a heap.
std::vector<float> Route::distances_for(const Group& group, const Floor& floor,
                                        bool with_walls) const {
  const lattice::Field& field = floor.field();
  std::vector<float> distances(layout_.size(), unreached);
  std::vector<std::uint8_t> is_pending(layout_.size());
  for (int y = 0; y < field.height; ++y) {
    throw_if_canceled();
    for (int x = 0; x < field.width; ++x)
      is_pending[layout_.index_of({x, y})] =
          (with_walls ? floor.is_wall({x, y}) : floor.is_frame({x, y})) ? 0 : 1;
  }
  // A cell is at most one farther than its neighbor, so four buckets can take turns.
  std::array<std::vector<std::size_t>, 4> buckets;
  for (const Cell cell : floor.cells_touching(group.to)) {
    distances[layout_.index_of(cell)] = 0;
    buckets[0].push_back(layout_.index_of(cell));
  }
  for (int x = group.corridor.first; group.has_corridor() && x <= group.corridor.last; ++x) {
    const std::size_t past_exit = layout_.index_of({x, field.height});
    distances[past_exit] = 0;
    if (const std::size_t exit = layout_.index_of({x, field.height - 1}); is_pending[exit] != 0) {
      distances[exit] = 1;
      buckets[2].push_back(exit);
    }
  }
  const auto is_empty = [](const auto& bucket) { return bucket.empty(); };
  for (std::size_t front = 0; !std::all_of(buckets.begin(), buckets.end(), is_empty); ++front) {
    throw_if_canceled();
    std::vector<std::size_t>& bucket = buckets[front % buckets.size()];
    while (!bucket.empty()) {
      const std::size_t cell = bucket.back();
      bucket.pop_back();
      if (is_pending[cell] == 0) continue;
      is_pending[cell] = 0;
      for (const std::size_t next : layout_.neighbors_of(cell)) {
        if (is_pending[next] == 0) continue;
        const auto [left, right, below, above] = layout_.neighbors_of(next);
        const float time = arrival(std::min(distances[left], distances[right]),
                                   std::min(distances[below], distances[above]));
        if (time >= distances[next]) continue;
        distances[next] = time;
        buckets[std::max(front, static_cast<std::size_t>(2 * time)) % buckets.size()].push_back(
            next);
      }
    }
  }
  return distances;
}

Cell Route::corrected(Cell at, Cell by_sight, float chance) const {
  const float here = distance(at);
  if (!reaches(at)) return by_sight;
  if (!hidden_.contains(at) && distance(at + by_sight) <= here && !cuts_corner(at, by_sight))
    return by_sight;
  return downhill(at, chance);
}

Cell Route::downhill(Cell at, float chance) const {
  if (!reaches(at)) return {};
  const float here = distance(at);
  const auto fall_along = [&](Cell axis) {
    const float ahead = distance(at + axis);
    const float behind = distance(at - axis);
    return std::max(0.0f, here - std::min(ahead, behind)) * (ahead <= behind ? 1.0f : -1.0f);
  };
  const Vec3 fall{fall_along({1, 0}), fall_along({0, 1})};
  const Cell step = step_toward(fall, chance);
  if (distance(at + step) < here) return step;
  return std::abs(fall.x) > std::abs(fall.y) ? Cell{step.x, 0} : Cell{0, step.y};
}

}  // namespace motes::crowd
