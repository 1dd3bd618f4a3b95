#include "models/swarm/rules.hpp"
#include "models/swarm/swarm.hpp"
#include "motes/tools.hpp"

namespace motes::swarm {
namespace {

constexpr Range any_distance{0, 1e5};

void add_rules(ParamTable& table) {
  add_group(
      table, "Rules",
      {
          {.key = "neighbors",
           .label = "Group size",
           .unit = "boids",
           .kind = Kind::integer,
           .initial = 7,
           .limits = {0, 10'000},
           .slider = {1, 40},
           .help = "A boid steers by this many of the nearest boids that it sees.",
           .read_every_step = true},
          {.key = "view_distance",
           .label = "View distance",
           .unit = "cells",
           .initial = 200,
           .limits = any_distance,
           .slider = {10, 500},
           .logarithmic = true,
           .help = "How far a boid sees.",
           .read_every_step = true},
          {.key = "view_angle",
           .label = "View angle",
           .unit = "degrees",
           .initial = 90,
           .limits = {0, 360},
           .slider = {10, 360},
           .help = "The full angle that a boid sees. A narrow view makes roads, a full one clumps.",
           .read_every_step = true},
          {.key = "gradient",
           .label = "Gradient",
           .kind = Kind::toggle,
           .initial = false,
           .help = "Boids steer for where their group is going, and not for where it is. This "
                   "aligns them."},
          {.key = "gradient_length",
           .label = "Gradient length",
           .unit = "cells",
           .initial = 50,
           .limits = any_distance,
           .slider = {0, 200},
           .shown_if = Condition{"gradient", true},
           .help = "How far ahead of its group's center a boid aims.",
           .read_every_step = true},
          {.key = "variable_speed",
           .label = "Variable speed",
           .kind = Kind::toggle,
           .initial = false,
           .help = "A boid moves twice in a step if it is crowded, has a free way ahead, or most "
                   "of its group moved twice."},
          {.key = "separation_distance",
           .label = "Separation",
           .unit = "cells",
           .kind = Kind::integer,
           .initial = separation_steps,
           .limits = {1, separation_steps},
           .slider = {1, separation_steps},
           .help =
               "A boid turns away from one that is this near in both x and y. At 5 boids hardly "
               "ever collide.",
           .read_every_step = true},
          {.key = "margin_stop",
           .label = "Margin stop",
           .kind = Kind::toggle,
           .initial = true,
           .locked = true,
           .help = "Boids turn back 10 cells from an edge. Without this, the field is a torus."},
      });
}

void add_manipulators(ParamTable& table) {
  add_group(
      table, "Manipulators",
      {
          {.key = "manipulator_share",
           .label = "Manipulators",
           .initial = 0,
           .limits = {0, 1},
           .slider = {0, 1},
           .help = "The share of boids that also head for a goal, and draw the others along."},
          {.key = "manipulator_bias",
           .label = "Bias",
           .initial = 0.5,
           .limits = {0, 1000},
           .slider = {0, 2},
           .help = "The weight of the goal in a manipulator's steering, where its group has the "
                   "weight 1.",
           .read_every_step = true},
          {.key = "goal_orbit",
           .label = "Goal's orbit",
           .unit = "cells",
           .initial = 220,
           .limits = any_distance,
           .slider = {0, 350},
           .help = "The goal circles the center at this radius, unless the mouse leads.",
           .read_every_step = true},
          {.key = "goal_speed",
           .label = "Goal's speed",
           .unit = "radians/step",
           .initial = 0.003,
           .limits = {-3, 3},
           .slider = {-0.01, 0.01},
           .help = "How fast the goal circles, counterclockwise.",
           .read_every_step = true},
      });
}

void add_field(ParamTable& table) {
  add_group(table, "Field",
            {{.key = "count",
              .label = "Boids",
              .kind = Kind::integer,
              .initial = 500,
              .limits = {0, max_particles},
              .slider = {10, 20'000},
              .logarithmic = true,
              .help = "How many boids there are. A cell holds at most one.",
              .role = Param::Role::count}});
  add_group(table, "Field", lattice::field_params({1000, 700}));
}

void add_displays(ParamTable& table) {
  const auto display = [](const char* key, const char* label, const char* help) {
    return Param{.key = key, .label = label, .kind = Kind::toggle, .initial = false, .help = help};
  };
  add_group(
      table, "Displays",
      {
          display("view.headings", "Headings", "An arrow along each boid's last move."),
          display("view.sight_lines", "Sight lines",
                  "A line from each boid to each member of its group."),
          display("view.link_counts", "Link counts", "Beside each boid, the size of its group."),
          {.key = "view.group_centers",
           .label = "Group centers",
           .kind = Kind::choice,
           .initial = "none",
           .choices = {"none", "dots", "squares"},
           .help = "The center of each boid's group: blue if the group is complete, else gray."},
          display("view.needles", "Gradient needles",
                  "A needle from each group's center to the target that its boid steers for."),
          display("view.collisions", "Collisions",
                  "A green mark on each boid that is blocked, or still touches another."),
          display(
              "view.path", "Highlight one trail",
              "The last 1,200 steps of the selected boid's path, or else of the oldest boid's."),
          display("view.manipulator_trails", "Manipulators' trails only",
                  "Other boids leave no trail, while there are manipulators."),
          {.key = "view.selected",
           .label = "Selected boid",
           .kind = Kind::integer,
           .initial = -1,
           .limits = {-1, 4'294'967'295},
           .help =
               "The id of the boid whose view, group and deciding rule are shown; -1 for none."},
      });
  table.back().group.clear();  // The inspect tool sets it.
}

void add_look(ParamTable& table) {
  add_group(table, "Look",
            {
                {.key = "view.color_by",
                 .label = "Color by",
                 .kind = Kind::choice,
                 .initial = "course",
                 .choices = {"course", "species"},
                 .help = "A hue for each direction of travel, or one color for all. Manipulators "
                         "are blue.",
                 .is_stock = true},
                {.key = "view.color",
                 .label = "Color",
                 .kind = Kind::color,
                 .initial = "#FF5D52",
                 .shown_if = Condition{"view.color_by", "species"},
                 .help = "The color of ordinary boids."},
                {.key = "view.size",
                 .label = "Size",
                 .unit = "cells",
                 .initial = 2,
                 .limits = {0, 1000},
                 .slider = {0.5, 6},
                 .help = "The radius at which a boid is drawn."},
            });
}

}  // namespace

ParamTable param_table() {
  ParamTable table;
  add_rules(table);
  add_manipulators(table);
  add_field(table);
  add_displays(table);
  add_look(table);
  add_brush_params(table, {.radius = 70, .strength = 2});
  return table;
}

}  // namespace motes::swarm
