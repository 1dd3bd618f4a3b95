#include <algorithm>

#include "core/text.hpp"
#include "io/imports/imports.hpp"
#include "models/registry.hpp"
#include "motes/species.hpp"

namespace motes::imports {

Scene foreign_life(Vec3 world, double radius, double speed) {
  const double dot_radius = world.y / 500;
  Scene scene(model_named("life"));
  scene.params.set(std::vector<Change>{
      {"world_width", double{world.x}},
      {"world_height", double{world.y}},
      {"radius", radius},
      {"jitter", 0},
      {"max_speed", 0},
      {"matrix", Value::List()},
      {"generator_strength", 1},
      {"view.flip_y", true},
      {"view.size", rounded(std::clamp(20 * dot_radius / radius, 0.01, 100.0), 3)},
      {"view.tool_radius", rounded(world.y / 12, 3)},
      {"view.tool_strength", speed}});
  return scene;
}

void match_generator_to_matrix(Scene& scene) {
  const Range range = species_of(scene.model->info()).default_range(scene.params, "matrix");
  scene.params.set("generator_strength", range.max);
}

}  // namespace motes::imports
