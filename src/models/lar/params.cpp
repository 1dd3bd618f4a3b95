#include "lar.hpp"
#include "motes/palette.hpp"
#include "motes/shape.hpp"
#include "motes/space.hpp"
#include "motes/tools.hpp"
#include "motes/walls.hpp"

namespace motes::lar {
namespace {

constexpr Range any_length{0, 1e6};
constexpr Range any_size{1e-6, 1e6};
constexpr Range any_strength{0, 1e9};

void add_forces(ParamTable& table) {
  const Condition with_ranges{"use_ranges", true};
  add_group(
      table, "Forces",
      {
          {.key = "attraction",
           .label = "Attraction",
           .initial = 32,
           .limits = any_strength,
           .slider = {2, 300},
           .logarithmic = true,
           .help = "How hard particles pull on each other. It weakens with the square of the "
                   "distance.",
           .read_every_step = true},
          {.key = "repulsion",
           .label = "Repulsion",
           .initial = 30,
           .limits = any_strength,
           .slider = {2, 300},
           .logarithmic = true,
           .help = "How hard particles push each other away. It weakens with the square of the "
                   "distance.",
           .read_every_step = true},
          {.key = "use_ranges",
           .label = "Limit the ranges",
           .kind = Kind::toggle,
           .initial = true,
           .locked = true,
           .help = "Each force stops at its own range. Without this, every particle feels every "
                   "other."},
          {.key = "attraction_range",
           .label = "Attraction range",
           .unit = "units",
           .initial = 13,
           .limits = any_length,
           .slider = {1, 200},
           .logarithmic = true,
           .shown_if = with_ranges,
           .help = "How far the pull reaches. It sets the width of stripes and drops.",
           .read_every_step = true},
          {.key = "repulsion_range",
           .label = "Repulsion range",
           .unit = "units",
           .initial = 20,
           .limits = any_length,
           .slider = {1, 200},
           .logarithmic = true,
           .shown_if = with_ranges,
           .help =
               "How far the push reaches. Beyond the attraction range, it keeps clusters apart.",
           .read_every_step = true},
          {.key = "swirl",
           .label = "Swirl",
           .initial = 0,
           .limits = {-1e9, 1e9},
           .slider = {-3, 3},
           .help = "A sideways force within the attraction range, which makes clusters spin.",
           .read_every_step = true},
          {.key = "center_pull",
           .label = "Pull to the center",
           .initial = 0.0001,
           .limits = {0, 1},
           .slider = {1e-6, 0.02},
           .logarithmic = true,
           .help = "A spring toward the middle of the world, which keeps the swarm together.",
           .read_every_step = true},
      });
}

void add_motion(ParamTable& table) {
  add_group(
      table, "Motion",
      {
          {.key = "update",
           .label = "Update",
           .kind = Kind::choice,
           .initial = "parallel",
           .locked = true,
           .choices = {"parallel", "sequential"},
           .help = "Whether all particles move at once, or one after another as in the article, "
                   "each seeing those before it where they have moved to. That runs on one thread "
                   "of the CPU, and uses no lead.",
           .read_every_step = true},
          {.key = "lead",
           .label = "Lead",
           .unit = "steps",
           .initial = 0.5,
           .limits = {-10, 10},
           .slider = {0, 1},
           .shown_if = Condition{"update", "parallel"},
           .help = "Particles react to where their neighbors are about to be. More lead means more "
                   "activity.",
           .read_every_step = true},
          {.key = "friction_decay",
           .label = "Glide",
           .initial = 0.7,
           .limits = {0, 1},
           .slider = {0, 1},
           .help =
               "The share of its velocity that a particle keeps in each step. 1 is no friction.",
           .read_every_step = true},
          {.key = "max_speed",
           .label = "Speed limit",
           .unit = "units/step",
           .initial = 1,
           .limits = any_length,
           .slider = {0.1, 10},
           .logarithmic = true,
           .help = "No particle moves farther than this in a step.",
           .read_every_step = true},
      });
  add_group(table, "Collisions",
            {
                {.key = "particle_radius",
                 .label = "Particle radius",
                 .unit = "units",
                 .initial = 5,
                 .limits = any_length,
                 .slider = {1, 20},
                 .locked = true,
                 .help = "Particles collide when they are closer than two radii.",
                 .read_every_step = true},
                {.key = "collision",
                 .label = "Stiffness",
                 .initial = 0.5,
                 .limits = {0, 1000},
                 .slider = {0, 2},
                 .help = "How hard a particle backs out of one that it overlaps.",
                 .read_every_step = true},
                {.key = "collision_response",
                 .label = "Push back",
                 .initial = 0.3,
                 .limits = {0, 1000},
                 .slider = {0, 2},
                 .help = "How hard the other particle pushes back. It adds to the stiffness.",
                 .read_every_step = true},
                {.key = "min_distance",
                 .label = "Minimum distance",
                 .unit = "units",
                 .initial = 0.5,
                 .limits = any_length,
                 .slider = {0, 5},
                 .locked = true,
                 .help = "Particles closer than this ignore each other, which keeps the inverse "
                         "square finite.",
                 .read_every_step = true},
            });
}

void add_stirrer(ParamTable& table) {
  add_group(table, "Stirrer",
            {
                {.key = "stir_strength",
                 .label = "Strength",
                 .initial = 0,
                 .limits = {-1e6, 1e6},
                 .slider = {0, 10},
                 .locked = true,
                 .help = "A repelling point circles the center by itself. 0 turns it off.",
                 .read_every_step = true},
                {.key = "stir_radius",
                 .label = "Size",
                 .unit = "units",
                 .initial = 130,
                 .limits = any_size,
                 .slider = {10, 500},
                 .logarithmic = true,
                 .locked = true,
                 .help = "How far the circling point's push reaches.",
                 .read_every_step = true},
                {.key = "stir_orbit",
                 .label = "Orbit",
                 .unit = "units",
                 .initial = 380,
                 .limits = any_length,
                 .slider = {0, 1000},
                 .locked = true,
                 .help = "The radius of the circle that the point follows.",
                 .read_every_step = true},
                {.key = "stir_speed",
                 .label = "Speed",
                 .unit = "units/step",
                 .initial = 2,
                 .limits = {-1e6, 1e6},
                 .slider = {-10, 10},
                 .locked = true,
                 .help = "How fast the point moves; positive is counterclockwise.",
                 .read_every_step = true},
            });
}

void add_look(ParamTable& table) {
  add_group(table, "Look",
            {
                {.key = "view.size",
                 .label = "Dot size",
                 .initial = 1,
                 .limits = {0.01, 100},
                 .slider = {0.2, 3},
                 .logarithmic = true,
                 .help = "The drawn radius as a multiple of the particle radius."},
                {.key = "view.full_speed",
                 .label = "Full color at",
                 .unit = "units/step",
                 .initial = 1,
                 .limits = {1e-9, 1e6},
                 .slider = {0.05, 5},
                 .logarithmic = true,
                 .help = "The speed at which a particle takes the fast color."},
                {.key = "view.rest_color",
                 .label = "Color at rest",
                 .kind = Kind::color,
                 .initial = "#F4F1EA",
                 .shown_if = Condition{palette_key, own_palette},
                 .help = "The color of a particle that stands still."},
                {.key = "view.fast_color",
                 .label = "Color at speed",
                 .kind = Kind::color,
                 .initial = "#FF2E3F",
                 .shown_if = Condition{palette_key, own_palette},
                 .help = "The color of a fast particle."},
                {.key = "view.arrows",
                 .label = "Force arrows",
                 .kind = Kind::toggle,
                 .initial = false,
                 .help = "Shows the attraction on each particle in green and the repulsion in red, "
                         "for up to 1,000 particles."},
            });
}

}  // namespace

ParamTable param_table(std::size_t dimensions) {
  ParamTable table;
  add_group(table, "Particles",
            {
                {.key = "count",
                 .label = "Count",
                 .kind = Kind::integer,
                 .initial = 800,
                 .limits = {0, max_particles},
                 .slider = {2, 100'000},
                 .logarithmic = true,
                 .help = "How many particles there are. New ones appear among the others.",
                 .role = Param::Role::count},
                {.key = "layout",
                 .label = "Start shape",
                 .kind = Kind::choice,
                 .initial = "square",
                 .restarts = true,
                 .choices = {"square", "disc", "ring", "grid"},
                 .help = "Where the particles are at the start. In 3-D, the square is a cube and "
                         "the disc a ball."},
                {.key = "layout_size",
                 .label = "Start size",
                 .unit = "units",
                 .initial = 200,
                 .limits = any_length,
                 .slider = {20, 5000},
                 .logarithmic = true,
                 .restarts = true,
                 .help = "The side or diameter of the start shape. A picture or a text gets the "
                         "area of a square with this side."},
                dimensions_param(dimensions),
            });
  add_forces(table);
  add_motion(table);
  add_stirrer(table);
  add_wall_params(table, 8);
  add_shape_params(table);
  add_look(table);
  add_brush_params(table, {.radius = 40, .strength = 3});
  return table;
}

}  // namespace motes::lar
