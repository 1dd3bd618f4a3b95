#include "models/flock/flock.hpp"
#include "motes/marks.hpp"
#include "motes/tools.hpp"

namespace motes::flock {
namespace {

const char* const place_key = "place_attractor";
const char* const remove_key = "remove_attractor";
constexpr float grab_radius = 18;
constexpr Color attractor_color{255, 214, 120};

Value value_of(Vec3 point) {
  const auto tenth = [](double coordinate) { return std::round(coordinate * 10) / 10; };
  return Value::List{tenth(point.x), tenth(point.y), tenth(point.z)};
}

/// The attractor nearest to the brush's ray, or the size of the list if none is within reach.
std::size_t attractor_under(const Value::List& attractors, const Brush& brush) {
  std::size_t found = attractors.size();
  float min_distance = grab_radius;
  for (std::size_t i = 0; i < attractors.size(); ++i) {
    const float distance = length(offset_from(brush, point_of(attractors[i])));
    if (distance >= min_distance) continue;
    min_distance = distance;
    found = i;
  }
  return found;
}

}  // namespace

std::vector<Tool> attractor_tools() {
  return {{.key = place_key,
           .label = "Attractor",
           .icon = Tool::Icon::move,
           .shows_reach = false,
           .help = "Click to place an attractor, or drag one."},
          {.key = remove_key,
           .label = "Remove attractor",
           .icon = Tool::Icon::remove,
           .shows_reach = false,
           .help = "Click an attractor to remove it."}};
}

bool edit_attractors(World& world, const Brush& brush) {
  if (brush.tool != place_key && brush.tool != remove_key) return false;
  Value::List attractors = world.params["attractors"].list();
  const std::size_t under = attractor_under(attractors, brush);
  if (brush.tool == remove_key) {
    if (brush.begins && under < attractors.size())
      attractors.erase(attractors.begin() + static_cast<std::ptrdiff_t>(under));
  } else if (brush.begins) {
    if (under == attractors.size()) attractors.push_back(value_of(brush.at));
    world.scalars[grabbed_key] = static_cast<double>(under);
  } else if (const auto index = static_cast<std::size_t>(world.scalars[grabbed_key]);
             index < attractors.size() && brush.at != brush.previous) {
    // It stays as far along the line of sight as it was.
    attractors[index] =
        value_of(brush.at + brush.ray * dot(point_of(attractors[index]) - brush.at, brush.ray));
  }
  world.params.set("attractors", attractors);
  world.params.set("view.attractors", true);
  return true;
}

void draw_attractors(const Params& params, Drawing& drawing) {
  if (!params["view.attractors"].flag() || params["attractors"].list().empty()) return;
  for (const Value& attractor : params["attractors"].list()) {
    drawing.above.push_back(disc_mark(point_of(attractor), 2.5f, attractor_color));
    drawing.above.push_back(ring_mark(point_of(attractor), 6, attractor_color.with_alpha(120)));
  }
  drawing.legend.push_back({Mark::Shape::disc, attractor_color, "Attractor"});
}

}  // namespace motes::flock
