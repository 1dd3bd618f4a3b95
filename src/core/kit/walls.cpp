// Lays walls out on a grid, in the table that wall_path.inc reads.

#include "motes/walls.hpp"

#include <algorithm>
#include <cfloat>
#include <numeric>

#include "core/kit/wall_path.hpp"

namespace motes {
namespace {

/// The skin as a share of the largest coordinate, which is at least 32 times its last bit.
constexpr float skin_share = 4e-6f;
/// It keeps every index of the table exact as a float.
constexpr double max_wall_entries = 1 << 21;
constexpr std::size_t numbers_per_wall = 6;

/// The part of a wall, moved by `shift`, whose middle line lies within `margin` of the box.
std::optional<Wall> clipped(const Wall& wall, Vec3 shift, const Box& box, Vec3 margin) {
  double first = 0;
  double last = 1;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const double start = double{wall.from[axis]} + shift[axis];
    const double way = double{wall.to[axis]} - wall.from[axis];
    const double low = double{box.min[axis]} - margin[axis] - start;
    const double high = double{box.max[axis]} + margin[axis] - start;
    if (way == 0 && (low > 0 || high < 0)) return std::nullopt;
    if (way == 0) continue;
    first = std::max(first, std::min(low / way, high / way));
    last = std::min(last, std::max(low / way, high / way));
  }
  if (first > last) return std::nullopt;
  const auto point = [&](double share) {
    const auto along = [&](std::size_t axis) {
      return static_cast<float>(wall.from[axis] * (1 - share) + wall.to[axis] * share +
                                shift[axis]);
    };
    return Vec3{along(0), along(1)};
  };
  return Wall{point(first), point(last), wall.width};
}

Box box_around(std::span<const Wall> walls) {
  if (walls.empty()) return {};
  Box box{walls.front().from, walls.front().from};
  for (const Wall& wall : walls) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const auto [low, high] = std::minmax({wall.from[axis], wall.to[axis]});
      box.min[axis] = std::min(box.min[axis], low - wall.width / 2);
      box.max[axis] = std::max(box.max[axis], high + wall.width / 2);
    }
  }
  return box;
}

float largest_coordinate(const Box& box) {
  return std::max({-box.min.x, -box.min.y, box.max.x, box.max.y, 1e-9f});
}

/// Square cells over a box.
struct WallCells {
  Vec3 origin;
  float side = 0;
  int columns = 0;
  int rows = 0;

  /// Finer cells spare more particles a test, until the table grows too large.
  WallCells(const Box& box, std::span<const Wall> walls, float min_side) : origin(box.min) {
    const Vec3 size = box.size();
    const float wanted = std::clamp(64 * static_cast<float>(walls.size()), 4096.0f, 65536.0f);
    side = std::max({std::sqrt(size.x * size.y / wanted), size.x / 1024, size.y / 1024, min_side});
    for (;; side *= 1.5f) {
      columns = static_cast<int>(size.x / side) + 1;
      rows = static_cast<int>(size.y / side) + 1;
      double entries = 0;
      for (const Wall& wall : walls) {
        const double across = wall.width / side + 4;
        entries += std::min<double>(columns * rows,
                                    (length(wall.to - wall.from) / side + across) * across);
      }
      if (entries <= max_wall_entries) return;
    }
  }

  std::size_t count() const {
    return static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows);
  }

  /// Calls `take(cell, distance)` for each cell whose center is within `reach` of the middle line.
  template <class Take>
  void for_each_near(const Wall& wall, float reach, const Take& take) const {
    const auto index = [&](float offset, int cells) {
      return static_cast<int>(std::clamp(offset / side, 0.0f, static_cast<float>(cells - 1)));
    };
    const auto [low, high] = std::minmax(wall.from.y, wall.to.y);
    for (int row = index(low - reach - origin.y, rows); row <= index(high + reach - origin.y, rows);
         ++row) {
      const float y = origin.y + (static_cast<float>(row) + 0.5f) * side;
      const std::optional<Wall> part = clipped(wall, {}, {{0, y}, {0, y}}, {FLT_MAX, reach});
      if (!part) continue;
      const auto [left, right] = std::minmax(part->from.x, part->to.x);
      for (int column = index(left - reach - origin.x, columns);
           column <= index(right + reach - origin.x, columns); ++column) {
        const Vec3 center{origin.x + (static_cast<float>(column) + 0.5f) * side, y};
        if (const float distance = length(center - wall.nearest_to(center)); distance <= reach)
          take(static_cast<std::size_t>(row) * static_cast<std::size_t>(columns) +
                   static_cast<std::size_t>(column),
               distance);
      }
    }
  }
};

struct WallEntry {
  std::size_t cell = 0;
  float gap = 0;  ///< The least distance from any point of the cell to the wall's surface.
  std::size_t wall = 0;
};

/// By cell, and within each by gap.
std::vector<WallEntry> entries_for(std::span<const Wall> walls, const WallCells& cells, float reach,
                                   float skin) {
  std::vector<WallEntry> entries;
  for (std::size_t i = 0; i < walls.size(); ++i) {
    const float half_diagonal = 0.7072f * cells.side;
    const float covered = walls[i].width / 2 + half_diagonal + 2 * skin;
    cells.for_each_near(walls[i], covered + reach, [&](std::size_t cell, float distance) {
      entries.push_back({cell, distance - covered, i});
    });
  }
  std::vector<std::size_t> ends(cells.count());
  for (const WallEntry& entry : entries) ++ends[entry.cell];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::size_t{0});
  std::vector<WallEntry> sorted(entries.size());
  for (const WallEntry& entry : entries) sorted[ends[entry.cell]++] = entry;
  std::size_t begin = 0;
  for (const std::size_t end : ends) {
    std::ranges::sort(std::span(sorted).subspan(begin, end - begin), {},
                      [](const WallEntry& each) { return std::pair(each.gap, each.wall); });
    begin = end;
  }
  return sorted;
}

}  // namespace

Vec3 Wall::nearest_to(Vec3 point) const {
  const Vec3 way = to - from;
  const float squared = dot(way, way);
  return squared > 0 ? from + way * std::clamp(dot(point - from, way) / squared, 0.0f, 1.0f) : from;
}

std::vector<Wall> walls_within(std::span<const Wall> walls, const Domain& domain, float margin) {
  const Vec3 period = domain.period();
  const auto images = [&](std::size_t axis) { return domain.periodic.at(axis) ? 2 : 0; };
  std::vector<Wall> parts;
  for (const Wall& whole : walls) {
    // A wall that winds around the world again and again is cut to two turns about its middle.
    const Vec3 middle = (whole.from + whole.to) * 0.5f;
    const Vec3 kept{period.x > 0 ? period.x : FLT_MAX, period.y > 0 ? period.y : FLT_MAX};
    const auto turns = [&](std::size_t axis) {
      return period[axis] > 0 ? std::floor((middle[axis] - domain.box.min[axis]) / period[axis])
                              : 0;
    };
    const Wall wall = clipped(whole, {}, {middle, middle}, kept).value_or(whole);
    for (int y = -images(1); y <= images(1); ++y) {
      for (int x = -images(0); x <= images(0); ++x) {
        const Vec3 shift{(static_cast<float>(x) - turns(0)) * period.x,
                         (static_cast<float>(y) - turns(1)) * period.y};
        const float reach = margin + wall.width / 2;
        if (const auto part = clipped(wall, shift, domain.box, {reach, reach}))
          parts.push_back(*part);
      }
    }
  }
  return parts;
}

Walls::Walls(std::span<const Wall> walls, const std::optional<Domain>& closed, float bounce) {
  // A piece of a move may end this far beyond a wrapped edge, so the walls there count too.
  const float overhang =
      closed ? std::min(closed->box.size().x, closed->box.size().y) / 8 : FLT_MAX;
  std::vector<Wall> parts = closed ? walls_within(walls, *closed, 1.5f * overhang)
                                   : std::vector(walls.begin(), walls.end());
  const float skin = skin_share * std::max(largest_coordinate(box_around(parts)),
                                           largest_coordinate(closed.value_or(Domain{}).box));
  for (Wall& wall : parts) wall.width = std::max(wall.width, 8 * skin);

  const WallCells cells(closed ? closed->box : box_around(parts), parts, 64 * skin);
  const float piece = std::min(cells.side, overhang);
  const std::vector<WallEntry> entries = entries_for(parts, cells, piece, skin);

  const Vec3 period = closed.value_or(Domain{}).period();
  const Box inside = closed ? closed->box : Box{{-FLT_MAX, -FLT_MAX}, {FLT_MAX, FLT_MAX}};
  table_ = {cells.origin.x,
            cells.origin.y,
            static_cast<float>(cells.columns),
            static_cast<float>(cells.rows),
            1 / cells.side,
            piece,
            skin,
            bounce,
            period.x,
            period.y,
            inside.min.x,
            inside.min.y,
            std::nextafter(inside.max.x, inside.min.x),
            std::nextafter(inside.max.y, inside.min.y)};

  const std::size_t first_entry = table_.size() + cells.count() + 1;
  const std::size_t first_wall = first_entry + 2 * entries.size();
  std::size_t longest_list = 0;
  for (std::size_t cell = 0, next = 0; cell <= cells.count(); ++cell) {
    const std::size_t begin = next;
    while (next < entries.size() && entries[next].cell == cell) ++next;
    table_.push_back(static_cast<float>(first_entry + 2 * begin));
    const auto gap = [&](std::size_t entry) {
      return entry < next ? std::min(entries[entry].gap, piece) : piece;
    };
    // In a cell without walls, any numbers of the table may stand in for the nearest.
    const std::size_t wall = next > begin ? first_wall + numbers_per_wall * entries[begin].wall : 0;
    clearances_.push_back({gap(begin), gap(begin + 1), static_cast<int>(wall)});
    longest_list = std::max(longest_list, next - begin);
  }
  for (const WallEntry& entry : entries)
    table_.insert(table_.end(),
                  {entry.gap, static_cast<float>(first_wall + numbers_per_wall * entry.wall)});
  for (const Wall& wall : parts) {
    const float size = length(wall.to - wall.from);
    const Vec3 along = size > 1e-18f ? (wall.to - wall.from) * (1 / size) : Vec3{1, 0};
    table_.insert(table_.end(), {wall.from.x, wall.from.y, along.x, along.y, size, wall.width / 2});
  }
  max_tests_ = static_cast<std::size_t>(wall_path::Tracer().max_work) + 2 * longest_list;
}

[[gnu::flatten]] void Walls::deflect(Vec3 from, Vec3& position, Vec3& velocity) const {
  const auto motion = wall_path::Tracer{table_.data()}.deflected(
      {from.x, from.y}, {{position.x, position.y}, {velocity.x, velocity.y}});
  position = {motion.position.x, motion.position.y};
  velocity = {motion.velocity.x, motion.velocity.y};
}

void Walls::deflect(const float* from_x, const float* from_y, Particles& particles,
                    std::size_t begin, std::size_t end) const {
  // Most particles are far from any wall, and most others still cannot reach one. They are sifted
  // out a batch at a time, since a branch for each would be mispredicted often.
  constexpr std::size_t batch = 256;
  wall_path::Tracer tracer{table_.data()};
  const float* x = particles[0].data();
  const float* y = particles[1].data();
  std::array<int, batch> cells{};
  std::array<float, batch> travels{};
  std::array<std::size_t, batch> near{};
  for (std::size_t first = begin; first < end; first += batch) {
    const std::size_t size = std::min(batch, end - first);
    for (std::size_t i = 0, row = first; i < size; ++i, ++row) {
      cells[i] = tracer.cell_at({from_x[row], from_y[row]});
      travels[i] = wall_path::length({x[row] - from_x[row], y[row] - from_y[row]});
    }
    std::size_t count = 0;
    for (std::size_t i = 0; i < size; ++i) {
      near[count] = i;
      count += travels[i] < clearances_[static_cast<std::size_t>(cells[i])].nearest ? 0U : 1U;
    }
    std::size_t kept = 0;
    for (const std::size_t i : std::span(near).first(count)) {
      const Clearance& clearance = clearances_[static_cast<std::size_t>(cells[i])];
      const bool misses_nearest = tracer.is_out_of_reach(
          clearance.wall, {from_x[first + i], from_y[first + i]}, travels[i]);
      const bool misses_others = travels[i] < clearance.others;
      near[kept] = i;
      kept += misses_nearest && misses_others ? 0U : 1U;
    }
    for (const std::size_t i : std::span(near).first(kept)) {
      const std::size_t row = first + i;
      if (tracer.is_clear(cells[i], {from_x[row], from_y[row]}, travels[i])) continue;
      Vec3 position = particles.position(row);
      Vec3 velocity = particles.velocity(row);
      deflect({from_x[row], from_y[row]}, position, velocity);
      particles.set_position(row, position);
      particles.set_velocity(row, velocity);
    }
  }
}

}  // namespace motes
