#include "models/swarm/displays.hpp"
#include "models/swarm/path.hpp"
#include "models/swarm/steering.hpp"
#include "motes/marks.hpp"
#include "motes/palette.hpp"

namespace motes::swarm {
namespace {

constexpr Color edge_color{148, 163, 184, 56};
constexpr Color manipulator_color{64, 148, 255};
constexpr Color heading_color{241, 245, 249, 235};
constexpr Color collision_color{74, 240, 128};
constexpr Color path_color{255, 226, 140};

/// A closed loop from east around to east. It leaves out the deep blue and the green of the marks.
std::vector<Color> course_palette() {
  return {{255, 138, 61},  {255, 200, 87},  {214, 232, 150}, {94, 224, 214}, {130, 190, 255},
          {170, 140, 255}, {232, 112, 226}, {255, 96, 130},  {255, 138, 61}};
}

bool has_manipulators(const Particles& boids) {
  const auto species = boids[columns::species];
  return std::find(species.begin(), species.end(), 1.0f) != species.end();
}

/// Sprites leave trails and marks do not, so the boids are divided between the two.
void add_boids_and_goal(const World& world, Drawing& drawing) {
  const Particles& boids = world.particles.read();
  const std::optional<Palette> palette = chosen_palette(world.params);
  const Color color = palette ? palette->distinct(1)[0] : color_of(world.params["view.color"]);
  const bool by_course = world.params["view.color_by"].text() != "species";
  const bool any_manipulators = has_manipulators(boids);
  const bool only_manipulator_trails =
      any_manipulators && world.params["view.manipulator_trails"].flag();
  Sprites& sprites = drawing.sprites;
  sprites = {.radius = world.params["view.size"].real(),
             .tint = Sprites::Tint::index,
             .column = columns::species,
             .palette = {color},
             .accent_column = columns::species,
             .accent = manipulator_color,
             .trail_light = 0.6f};
  if (only_manipulator_trails) {
    sprites.opacity_column = columns::species;
  } else if (by_course) {
    sprites.tint = Sprites::Tint::ramp;
    sprites.column = columns::bearing;
    sprites.range = {0, lattice::directions};
    sprites.palette = course_palette();
  }
  if (!any_manipulators) return;

  for (std::size_t row = 0; row < boids.size(); ++row) {
    const Vec3 at = boids.position(row);
    if (!is_manipulator(boids, row)) {
      if (only_manipulator_trails) drawing.below.push_back(disc_mark(at, sprites.radius, color));
    } else if (sprites.tint == Sprites::Tint::ramp) {
      drawing.above.push_back(disc_mark(at, 1.4f * sprites.radius, manipulator_color));
    }
  }
  drawing.above.push_back(ring_mark(goal_of(world), 9, manipulator_color, 2));
  drawing.legend.push_back({Mark::Shape::disc, manipulator_color, "Manipulator"});
  drawing.legend.push_back({Mark::Shape::ring, manipulator_color, "The manipulators' goal"});
}

void add_headings(const Particles& boids, Drawing& drawing) {
  for (std::size_t row = 0; row < boids.size(); ++row) {
    const Vec3 at = boids.position(row);
    const Vec3 tip = at + lattice::unit_of(heading_of(boids, row)) * (drawing.sprites.radius + 9);
    drawing.below.push_back(arrow_mark(at, tip, heading_color, 1.3f));
  }
  drawing.legend.push_back({Mark::Shape::arrow, heading_color, "Heading"});
}

void add_collisions(const Particles& boids, Drawing& drawing) {
  for (std::size_t row = 0; row < boids.size(); ++row) {
    if (boids[columns::collided][row] == 0) continue;
    drawing.above.push_back(
        disc_mark(boids.position(row), drawing.sprites.radius + 1.5f, collision_color));
  }
  drawing.legend.push_back({Mark::Shape::disc, collision_color, "Collision"});
}

void add_path(const World& world, Drawing& drawing) {
  const lattice::Field field = field_of(world.params);
  const std::vector<lattice::Cell> path = recorded_path(world);
  if (path.empty()) return;
  const Color background = color_of(world.params["view.background"]);
  // It fades by color and not by opacity, which would show beads where its pieces overlap.
  for (std::size_t age = path.size() - 1; age > 0; --age) {
    const float fading = static_cast<float>(age) / static_cast<float>(path.size());
    const Vec3 from = center_of(path[age]);
    drawing.below.push_back(line_mark(from,
                                      from + center_of(field.offset(path[age], path[age - 1])),
                                      mixed(path_color, background, 0.85f * fading * fading), 2));
  }
  drawing.above.push_back(disc_mark(center_of(path[0]), drawing.sprites.radius + 1.5f, path_color));
  drawing.legend.push_back({Mark::Shape::line, path_color, "One boid's trail"});
}

}  // namespace

Drawing draw_swarm(const World& world) {
  const Particles& boids = world.particles.read();
  const lattice::Field field = field_of(world.params);
  Drawing drawing{.bounds = field.bounds(), .wraps = field.wraps};
  add_outline(drawing.below, field.bounds(), edge_color);
  add_boids_and_goal(world, drawing);
  add_group_displays(world, drawing);
  if (world.params["view.headings"].flag()) add_headings(boids, drawing);
  if (world.params["view.collisions"].flag()) add_collisions(boids, drawing);
  add_path(world, drawing);
  return drawing;
}

}  // namespace motes::swarm
