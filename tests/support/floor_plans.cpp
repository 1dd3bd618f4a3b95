#include "support/floor_plans.hpp"

#include <algorithm>
#include <cmath>

namespace motes::test {

bool is_in_wall(const Params& params, double x, double y, double slack) {
  const double height = params["world_height"].number();
  if (x < 0 || x >= params["world_width"].number() || y < 0 || y >= height) return true;
  for (const Value& wall : params["walls"].list()) {
    const double px = x - wall.at("from")[0].number();
    const double py = y - wall.at("from")[1].number();
    const double ax = wall.at("to")[0].number() - wall.at("from")[0].number();
    const double ay = wall.at("to")[1].number() - wall.at("from")[1].number();
    const double t = std::clamp((px * ax + py * ay) / std::max(1e-9, ax * ax + ay * ay), 0.0, 1.0);
    if (std::hypot(px - t * ax, py - t * ay) <= wall.at("width").number() / 2 + slack) return true;
  }
  const Value::List& groups = params["groups"].list();
  const auto has_corridor = [](const Value& group) { return group.at("to").list().empty(); };
  return y >= height - 3 * params["body_size"].number() &&
         std::any_of(groups.begin(), groups.end(), has_corridor) &&
         std::none_of(groups.begin(), groups.end(), [&](const Value& group) {
           return has_corridor(group) && x >= group.at("corridor")[0].number() &&
                  x <= group.at("corridor")[1].number();
         });
}

Scene random_plan(std::uint64_t seed, int walls) {
  Random random(seed, "plans");
  const int width = 20 + random.below(50);
  const int height = 20 + random.below(50);
  const auto span = [&] {
    const int first = random.below(width);
    return Value::List{first, first + random.below(std::min(25, width - first))};
  };
  const auto point = [&] { return Value::List{random.below(width), random.below(height)}; };
  Value::List groups(static_cast<std::size_t>(1 + random.below(3)));
  for (Value& group : groups)
    group = Value::Record{{"entrance", span()}, {"corridor", span()}, {"inflow", 40}};
  Value::List strokes(static_cast<std::size_t>(walls));
  for (Value& stroke : strokes)
    stroke = Value::Record{{"from", point()}, {"to", point()}, {"width", 1 + random.below(4)}};
  Scene scene = scene_of("crowd", {"max_wait=5"}, seed);
  scene.params.set(std::vector<Change>{{"world_width", width},
                                       {"world_height", height},
                                       {"body_size", 1 + random.below(4)},
                                       {"groups", groups},
                                       {"walls", strokes}});
  return scene;
}

bool is_sound(const Simulation& simulation) {
  const Params& params = simulation.world().params;
  const double body = params["body_size"].number();
  const Rows rows = rows_of(simulation, 2);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (is_in_wall(params, rows[i][0], rows[i][1])) return false;
    for (std::size_t j = 0; j < i; ++j) {
      const double x = rows[i][0] - rows[j][0];
      const double y = rows[i][1] - rows[j][1];
      if (x * x + y * y < body * body) return false;
    }
  }
  return measured(simulation, "entered") ==
         static_cast<double>(rows.size()) + measured(simulation, "left");
}

}  // namespace motes::test
