#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Polygons, and their well-known text (WKT) as Shapely, JuPedSim and PedPy write it.
namespace motes::crowd {

inline constexpr std::size_t max_plan_corners = 100'000;
inline constexpr std::size_t max_plan_characters = 8'000'000;

/// In double precision, since a plan may lie far from its origin.
struct Point {
  double x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
};

/// The corners of a closed line, without the first one repeated.
using Ring = std::vector<Point>;
/// The outer ring, followed by those of the holes.
using Polygon = std::vector<Ring>;

/// Replaces each corner with what `move` returns for it.
template <class Move>
void move_corners(std::vector<Polygon>& polygons, const Move& move) {
  for (Polygon& polygon : polygons) {
    for (Ring& ring : polygon) {
      for (Point& corner : ring) corner = move(corner);
    }
  }
}

/// All polygons of a text, those in multipolygons and collections included. Throws InputError, with
/// the line and the column, if it holds none or anything else.
std::vector<Polygon> parse_wkt(std::string_view text);
/// One POLYGON, or else a GEOMETRYCOLLECTION, whose polygons may touch and overlap.
std::string wkt_of(const std::vector<Polygon>& polygons);

}  // namespace motes::crowd
