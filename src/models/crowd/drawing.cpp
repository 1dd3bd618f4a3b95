#include <fmt/core.h>

#include "core/style.hpp"
#include "core/text.hpp"
#include "models/crowd/density_map.hpp"
#include "models/crowd/flow_line.hpp"
#include "models/crowd/plan/plan.hpp"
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
constexpr Color flow_line_color{226, 232, 240, 200};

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
  // It lies outside the bounds, so the engine would not know it for the outline.
  if (Style::of(params).shows_outline)
    add_outline(drawing.below, {{left, -half_body}, {far_side, top}}, edge_color);
  std::erase_if(groups, [](const Group& group) { return !group.has_corridor(); });
  if (groups.empty()) return;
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
  bool has_bars = false;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    std::vector<Box> bars;
    if (!groups[i].from) bars.push_back(entrance_bar(params, groups, i));
    if (groups[i].has_corridor()) bars.push_back(corridor_bar(params, groups, i));
    for (const Box& bar : bars) {
      has_bars = true;
      const float radius = std::min(bar.size().x, bar.size().y) / 2;
      drawing.below.push_back(line_mark({bar.min.x + radius, bar.center().y},
                                        {bar.max.x - radius, bar.center().y}, groups[i].color, 2,
                                        radius));
      bounds.min.y = std::min(bounds.min.y, bar.min.y);
      bounds.max.y = std::max(bounds.max.y, bar.max.y);
    }
  }
  drawing.bounds = bounds;
  if (!has_bars) return;
  drawing.legend.push_back(
      {Mark::Shape::line, groups[0].color, "Entrance (below), corridor (above)"});
}

void add_entrance_boxes(const std::vector<Group>& groups, Drawing& drawing) {
  for (const Group& group : groups) {
    if (!group.from) continue;
    drawing.below.push_back(box_mark(group.from->bounds(), group.color.with_alpha(16)));
    add_outline(drawing.below, group.from->bounds(), group.color.with_alpha(110));
  }
  const auto first =
      std::ranges::find_if(groups, [](const Group& each) { return each.from.has_value(); });
  if (first != groups.end())
    drawing.legend.push_back(
        {Mark::Shape::box, mixed(clearance_color, first->color, 0.2f), "Entrance"});
}

void add_exits(const std::vector<Group>& groups, bool are_shut, Drawing& drawing) {
  for (const Group& group : groups) {
    for (const CellBox& exit : group.to)
      drawing.below.push_back(box_mark(exit.bounds(), are_shut ? gate_color : group.color));
  }
  const auto first = std::ranges::find_if_not(groups, &Group::has_corridor);
  if (are_shut) {
    drawing.legend.push_back({Mark::Shape::line, gate_color, "Shut gate"});
  } else if (first != groups.end()) {
    drawing.legend.push_back({Mark::Shape::box, first->color, "Exit"});
  }
}

void add_flow_line(const World& world, Drawing& drawing) {
  const std::optional<FlowLine> line = FlowLine::in(world.params);
  if (!line) return;
  drawing.above.push_back(line_mark(line->from, line->to, flow_line_color, 2));
  drawing.legend.push_back({Mark::Shape::line, flow_line_color, "Measuring line"});
  drawing.captions.push_back(fmt::format("{:.0f} crossed the line, {:.1f} per physical second",
                                         line_crossings(world), line_flow(world)));
}

void add_room_captions(const World& world, const Plan* plan, Drawing& drawing) {
  drawing.captions.push_back(fmt::format("{} {:.1f} s of physical time",
                                         tally::is_empty(world) ? "Empty after" : "Not empty after",
                                         tally::time_to_empty(world)));
  if (plan != nullptr) {
    drawing.captions.push_back(
        fmt::format("The plan measures {:.1f} by {:.1f} m", plan->size().x, plan->size().y));
  }
  drawing.captions.emplace_back("A sandbox, not an evacuation tool");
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
  add_entrance_boxes(groups, drawing);
  add_drawn_walls(params, drawing);
  const std::shared_ptr<const Plan> plan = plan_in(params);
  if (plan) {
    for (const Box& solid : plan->solids()) drawing.below.push_back(box_mark(solid, wall_color));
  } else {
    add_top_wall(params, groups, drawing);
  }
  add_exits(groups, params["gate_closed"].flag(), drawing);
  add_doors(params, groups, drawing);

  drawing.captions = {
      fmt::format("{} present, {:.0f}% waiting", with_commas(walkers.size()),
                  100 * tally::waiting_share(walkers)),
      fmt::format("{:.1f} leave per second of playback, {} so far", tally::outflow(world),
                  with_commas(static_cast<std::uint64_t>(world.scalar(tally::left))))};
  add_flow_line(world, drawing);
  if (std::ranges::any_of(groups, &Group::has_boxes)) add_room_captions(world, plan.get(), drawing);
  add_arrivals(world, groups, drawing);
  return drawing;
}

}  // namespace motes::crowd
