#include <fmt/core.h>

#include "core/text.hpp"
#include "models/crowd/density_map.hpp"
#include "models/crowd/tally.hpp"
#include "models/crowd/tools.hpp"
#include "motes/marks.hpp"
#include "motes/palette.hpp"

namespace motes::crowd {
namespace {

/// In a larger crowd a marker would be under a pixel.
constexpr std::size_t max_markers = 50'000;

constexpr Color edge_color{148, 163, 184, 56};
constexpr Color wall_color{100, 114, 138};
constexpr Color clearance_color{42, 49, 63};
constexpr Color gate_color{250, 204, 21};

struct Marker {
  Color face;
  Color indicator;
  const char* text;
};

/// By state. The group's color rims each marker, so that the black one shows on a dark floor.
constexpr std::array<Marker, 3> markers{{{{250, 250, 252}, {15, 17, 23}, "Walking freely"},
                                         {{140, 146, 158}, {15, 17, 23}, "Evading"},
                                         {{8, 9, 12}, {255, 255, 255}, "Waiting"}}};

/// Walls keep centers out, so each is drawn half a body back from the cells that it blocks.
void add_top_wall(const Params& params, std::vector<Group> groups, Drawing& drawing) {
  const float half_body = params["body_size"].real() / 2;
  const float bottom = static_cast<float>(top_wall_row(params) - 1) + half_body;
  const float top = params["world_height"].real() - 1 + half_body;
  const float far_side = params["world_width"].real() - 1 + half_body;
  float left = -half_body;
  add_outline(drawing.below, {{left, -half_body}, {far_side, top}}, edge_color);
  const auto build_to = [&](float right) {
    if (right > left) drawing.below.push_back(box_mark({{left, bottom}, {right, top}}, wall_color));
  };
  std::sort(groups.begin(), groups.end(),
            [](const Group& a, const Group& b) { return a.corridor.first < b.corridor.first; });
  for (const Group& group : groups) {
    const float first = static_cast<float>(group.corridor.first) - half_body;
    const float last = static_cast<float>(group.corridor.last) + half_body;
    build_to(first);
    left = std::max(left, last);
    if (params["gate_closed"].flag())
      drawing.above.push_back(line_mark({first, top}, {last, top}, gate_color, 3, 1));
  }
  build_to(far_side);
  if (params["gate_closed"].flag())
    drawing.legend.push_back({Mark::Shape::line, gate_color, "Shut gate"});
}

void add_drawn_walls(const Params& params, Drawing& drawing) {
  const float half_body = params["body_size"].real() / 2;
  for (const auto& [color, inset] :
       {std::pair(clearance_color, 0.0f), std::pair(wall_color, half_body - 0.5f)}) {
    for (const Value& record : params["walls"].list()) {
      const Wall wall = Wall::of(record);
      drawing.below.push_back(
          line_mark(wall.from, wall.to, color, 1.5f, std::max(0.0f, wall.width / 2 - inset)));
    }
  }
}

/// Adds each group's bars, and widens the picture to hold them.
void add_doors(const Params& params, const std::vector<Group>& groups, Drawing& drawing) {
  Box bounds = lattice::field_of(params, false).bounds();
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (const Box& bar : {entrance_bar(params, groups, i), corridor_bar(params, groups, i)}) {
      const float radius = std::min(bar.size().x, bar.size().y) / 2;
      drawing.below.push_back(line_mark({bar.min.x + radius, bar.center().y},
                                        {bar.max.x - radius, bar.center().y}, groups[i].color, 2,
                                        radius));
      bounds.min.y = std::min(bounds.min.y, bar.min.y);
      bounds.max.y = std::max(bounds.max.y, bar.max.y);
    }
  }
  drawing.bounds = bounds;
  drawing.legend.push_back(
      {Mark::Shape::line, groups[0].color, "Entrance (below), corridor (above)"});
}

void add_markers(const Particles& walkers, Drawing& drawing) {
  const float radius = drawing.sprites.radius;
  for (std::size_t row = 0; row < walkers.size(); ++row) {
    const Marker& marker = markers.at(static_cast<std::size_t>(state_of(walkers, row)));
    const Vec3 at = walkers.position(row);
    const Vec3 ahead =
        lattice::unit_of(static_cast<lattice::Direction>(walkers[columns::heading][row]));
    drawing.above.push_back(disc_mark(at, 0.64f * radius, marker.face));
    drawing.above.push_back(line_mark(at + ahead * (0.1f * radius), at + ahead * (0.62f * radius),
                                      marker.indicator, 0.5f, 0.11f * radius));
  }
  for (const Marker& marker : markers)
    drawing.legend.push_back({Mark::Shape::disc, marker.face, marker.text});
}

/// Names the group that sets out next, and for a few seconds one that just has.
void add_arrivals(const World& world, const std::vector<Group>& groups, Drawing& drawing) {
  const double rate = model().info().steps_per_second;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const double seconds =
        (static_cast<double>(groups[i].start) - static_cast<double>(world.step)) / rate;
    if (groups[i].start == 0 || seconds < -5 || seconds > 30) continue;
    drawing.legend.push_back(
        {Mark::Shape::disc, groups[i].color,
         seconds > 0 ? fmt::format("Group {} sets out in {} s", i + 1, std::ceil(seconds))
                     : fmt::format("Group {} sets out", i + 1)});
  }
}

/// The doors and the legend must match the walkers, whom a palette recolors.
std::vector<Group> groups_as_shown(const Params& params) {
  std::vector<Group> groups = groups_in(params);
  if (const std::optional<Palette> palette = chosen_palette(params)) {
    const std::vector<Color> colors = palette->distinct(groups.size());
    for (std::size_t i = 0; i < groups.size(); ++i) groups[i].color = colors[i];
  }
  return groups;
}

}  // namespace

Drawing draw_crowd(const World& world) {
  const Params& params = world.params;
  const Particles& walkers = world.particles.read();
  const std::vector<Group> groups = groups_as_shown(params);
  Drawing drawing{.sprites = {.radius = params["body_size"].real() / 2,
                              .tint = Sprites::Tint::index,
                              .column = columns::species,
                              .trail_light = 0.5f}};
  for (const Group& group : groups) drawing.sprites.palette.push_back(group.color);

  if (params["view.density"].flag()) add_density_map(world, drawing);
  // Without markers, walkers shrink to let the map show through a jam.
  if (params["view.density"].flag() && !params["view.markers"].flag())
    drawing.sprites.radius *= 0.5f;
  if (params["view.markers"].flag() && walkers.size() <= max_markers) add_markers(walkers, drawing);
  add_drawn_walls(params, drawing);
  add_top_wall(params, groups, drawing);
  add_doors(params, groups, drawing);

  drawing.captions = {
      fmt::format("{} present, {:.0f}% waiting", with_commas(walkers.size()),
                  100 * tally::waiting_share(walkers)),
      fmt::format("{:.1f} leave per second of playback, {} so far", tally::outflow(world),
                  with_commas(static_cast<std::uint64_t>(world.scalar(tally::left))))};
  add_arrivals(world, groups, drawing);
  return drawing;
}

}  // namespace motes::crowd
