#include "models/crowd/plan/plan.hpp"

#include <fmt/core.h>

#include <map>

#include "core/about.hpp"
#include "core/text.hpp"
#include "models/crowd/crowd.hpp"
#include "models/crowd/plan/scan_lines.hpp"
#include "motes/error.hpp"

namespace motes::crowd {
namespace {

constexpr double max_plan_cells = 1 << 24;
/// Scanning and drawing take time in proportion to the length of all edges, in cells.
constexpr double max_edge_length = 200'000;

/// Measured along the axes, as the scan lines meet the edges.
double edge_length_of(const std::vector<Polygon>& polygons) {
  double length = 0;
  for (const Polygon& polygon : polygons) {
    for (const Ring& ring : polygon) {
      for (Point last = ring.back(); const Point corner : ring) {
        length += std::abs(corner.x - last.x) + std::abs(corner.y - last.y);
        last = corner;
      }
    }
  }
  return length;
}

/// One box for each stack of equal runs.
std::vector<Box> boxes_of(const Runs& runs) {
  constexpr float line_height = 1.0f / lines_per_cell;
  std::vector<Box> boxes;
  std::map<std::pair<float, float>, std::size_t> latest;
  for (const Run& run : runs) {
    const std::pair sides{static_cast<float>(run.from), static_cast<float>(run.to)};
    const float y = static_cast<float>(run.line) * line_height;
    const auto found = latest.find(sides);
    if (found != latest.end() && boxes[found->second].max.y == y) {
      boxes[found->second].max.y += line_height;
    } else {
      latest[sides] = boxes.size();
      boxes.push_back({{sides.first, y}, {sides.second, y + line_height}});
    }
  }
  return boxes;
}

}  // namespace

Plan::Plan(std::vector<Polygon> polygons, double scale, int body_size)
    : scale_(scale), body_size_(body_size), cells_per_unit_(scale * body_size / body_meters) {
  fit_field(polygons);
  move_corners(polygons, [&](Point corner) { return in_cells(corner); });
  if (edge_length_of(polygons) > max_edge_length) {
    throw InputError(fmt::format("has more than {:.0f} m of walls, the most at this body size",
                                 max_edge_length * body_meters / body_size));
  }
  walls_ = lattice::CellSet(field_);
  // Lines along one axis miss a thin wall that lies between two of them.
  scan(polygons, false);
  move_corners(polygons, [](Point corner) { return Point{corner.y, corner.x}; });
  scan(polygons, true);

  for (int y = 0; y < field_.height; ++y) {
    if (walls_.find_in_row({0, y}, field_.width - 1, false) < field_.width) return;
  }
  throw InputError(fmt::format(
      "measures {:.3g} by {:.3g} m and has no room for a walker; its coordinates times plan_scale "
      "must be meters",
      size().x, size().y));
}

void Plan::fit_field(const std::vector<Polygon>& polygons) {
  min_ = max_ = polygons.front().front().front();
  for (const Polygon& polygon : polygons) {
    for (const Ring& ring : polygon) {
      for (const Point corner : ring) {
        min_ = {std::min(min_.x, corner.x), std::min(min_.y, corner.y)};
        max_ = {std::max(max_.x, corner.x), std::max(max_.y, corner.y)};
      }
    }
  }
  const auto side = [&](double units) {
    return std::max(5.0, std::round(units * cells_per_unit_) + 2 * body_size_);
  };
  const double width = side(max_.x - min_.x);
  const double height = side(max_.y - min_.y);
  if (std::max(width, height) > lattice::max_side || width * height > max_plan_cells) {
    throw InputError(fmt::format(
        "measures {0:.0f} by {1:.0f} m, but at this body size may cover about {2:.0f} by {2:.0f} m "
        "at most; its coordinates times plan_scale must be meters",
        size().x, size().y, std::sqrt(max_plan_cells) * body_meters / body_size_));
  }
  field_ = {static_cast<int>(width), static_cast<int>(height)};
}

Point Plan::in_cells(Point units) const {
  // The half puts the area's first edges between two cells.
  const double margin = body_size_ - 0.5;
  return {(units.x - min_.x) * cells_per_unit_ + margin,
          (units.y - min_.y) * cells_per_unit_ + margin};
}

Point Plan::in_units(Point cells) const {
  const Point first = in_cells(min_);
  return {min_.x + (cells.x - first.x) / cells_per_unit_,
          min_.y + (cells.y - first.y) / cells_per_unit_};
}

/// If `is_transposed`, the polygons' x is the field's y, so that the lines run upward.
void Plan::scan(const std::vector<Polygon>& polygons, bool is_transposed) {
  const Runs floor = runs_within(polygons);
  for (const Run& run : floor) {
    const double across = static_cast<double>(run.line) / lines_per_cell;
    for (const double end : {run.from, run.to})
      block_around(is_transposed ? Point{across, end} : Point{end, across});
  }

  const int width = is_transposed ? field_.height : field_.width;
  const int height = is_transposed ? field_.width : field_.height;
  Runs everything;
  for (int line = -lines_per_cell / 2; line < height * lines_per_cell - lines_per_cell / 2; ++line)
    everything.push_back({line, -0.5, width - 0.5});
  const Runs solid = without(everything, floor);
  for (const Box& box : boxes_of(solid))
    solids_.push_back(is_transposed ? Box{{box.min.y, box.min.x}, {box.max.y, box.max.x}} : box);
  for (const Run& run : solid) {
    if (is_transposed || run.line % lines_per_cell != 0) continue;
    walls_.insert_run({static_cast<int>(std::ceil(run.from)), run.line / lines_per_cell},
                      static_cast<int>(std::floor(run.to)));
  }
}

/// Centers keep half a body from the edge, less half a cell, so that a gap of one body always holds
/// an open cell. With over half a cell, no step crosses the thinnest wall.
void Plan::block_around(Point edge) {
  const double clearance = std::max(0.501, (body_size_ - 1) / 2.0 - 0.001);
  for (auto y = static_cast<int>(std::ceil(edge.y - clearance)); y < edge.y + clearance; ++y) {
    const double reach =
        std::sqrt(std::max(0.0, clearance * clearance - (y - edge.y) * (y - edge.y)));
    walls_.insert_run({static_cast<int>(std::ceil(edge.x - reach)), y},
                      static_cast<int>(std::floor(edge.x + reach)));
  }
}

std::shared_ptr<const Plan> plan_in(const Params& params) {
  const std::string& text = params["plan"].text();
  if (text.empty()) return nullptr;
  const double scale = params["plan_scale"].number();
  const int body_size = params["body_size"].integer();

  // Each frame and each touch of a tool asks for the same plan again.
  thread_local std::tuple<std::string, double, int> last_request;
  thread_local std::shared_ptr<const Plan> last_plan;
  if (last_request != std::tie(text, scale, body_size)) {
    last_plan = about(
        "plan", [&] { return std::make_shared<const Plan>(parse_wkt(text), scale, body_size); });
    last_request = {text, scale, body_size};
  }
  return last_plan;
}

MeterScale::MeterScale(const Params& params)
    : cell_meters(body_meters / params["body_size"].number()) {
  if (const auto plan = plan_in(params)) {
    const Point units = plan->in_units({});
    const double scale = params["plan_scale"].number();
    origin = {units.x * scale, units.y * scale};
  }
}

}  // namespace motes::crowd
