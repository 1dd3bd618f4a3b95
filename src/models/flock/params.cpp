#include "models/flock/flock.hpp"
#include "motes/shape.hpp"
#include "motes/tools.hpp"

namespace motes::flock {
namespace {

constexpr Range any_strength{0, 1000};

void add_rules(ParamTable& table) {
  add_group(
      table, "Flocking",
      {
          {.key = "zone_radius",
           .label = "Sight",
           .unit = "units",
           .initial = 80,
           .limits = {0.01, 1e5},
           .slider = {10, 200},
           .logarithmic = true,
           .help = "The radius within which a bird reacts to others. It shrinks by up to half in a "
                   "crowd."},
          {.key = "separation",
           .label = "Separation",
           .initial = 0.01,
           .limits = any_strength,
           .slider = {0, 0.05},
           .help = "How hard a bird steers away from those in its inner zone.",
           .read_every_step = true},
          {.key = "alignment",
           .label = "Alignment",
           .initial = 0.01,
           .limits = any_strength,
           .slider = {0, 0.05},
           .help = "How hard it turns to fly the way of those in its middle zone.",
           .read_every_step = true},
          {.key = "cohesion",
           .label = "Cohesion",
           .initial = 0.004,
           .limits = any_strength,
           .slider = {0, 0.05},
           .help = "How hard it steers toward those in its outer zone.",
           .read_every_step = true},
          {.key = "separation_threshold",
           .label = "Inner zone ends",
           .initial = 0.5,
           .limits = {0, 1},
           .slider = {0, 1},
           .help = "Where separation gives way to alignment, as a share of the squared sight.",
           .read_every_step = true},
          {.key = "alignment_threshold",
           .label = "Middle zone ends",
           .initial = 0.8,
           .limits = {0, 1},
           .slider = {0, 1},
           .help = "Where alignment gives way to cohesion, as a share of the squared sight.",
           .read_every_step = true},
      });
  add_group(table, "Sky",
            {
                {.key = "current",
                 .label = "Air current",
                 .initial = 0.01,
                 .limits = any_strength,
                 .slider = {0, 0.2},
                 .help = "The strength of a steady, uneven wind.",
                 .read_every_step = true},
                {.key = "center_pull",
                 .label = "Stay near home",
                 .kind = Kind::toggle,
                 .initial = true,
                 .locked = true,
                 .help = "Birds that stray far from the center are drawn back, except while they "
                         "spell a text."},
                {.key = "flatten",
                 .label = "Flatten",
                 .kind = Kind::toggle,
                 .initial = false,
                 .locked = true,
                 .help = "Holds all birds in one plane."},
            });
}

void add_predators_and_attractors(ParamTable& table) {
  add_group(
      table, "Hunting",
      {
          {.key = "chase",
           .label = "Chase",
           .initial = 0.04,
           .limits = any_strength,
           .slider = {0, 1},
           .help = "How hard a hungry predator steers toward prey.",
           .read_every_step = true},
          {.key = "panic_limit",
           .label = "Panic limit",
           .unit = "units/step",
           .initial = 0,
           .limits = any_strength,
           .slider = {0, 12},
           .help =
               "The top speed of frightened prey. With 0 there is none, and they always get away.",
           .read_every_step = true},
      });
  const Param point{.label = "Point",
                    .kind = Kind::list,
                    .initial = Value::List{0, 0, 0},
                    .parts = {{.limits = {-1e6, 1e6}}},
                    .length = {3, 3}};
  add_group(table, "Attractors",
            {
                {.key = "attractor_pull",
                 .label = "Pull",
                 .initial = 0.001,
                 .limits = {0, 1},
                 .slider = {0.00001, 0.01},
                 .logarithmic = true,
                 .locked = true,
                 .help = "How hard each attractor pulls on birds that are farther away than 2.24 "
                         "times their sight.",
                 .read_every_step = true},
                {.key = "view.attractors",
                 .label = "Show them",
                 .kind = Kind::toggle,
                 .initial = true,
                 .help = "Draws the attractors."},
                {.key = "attractors",
                 .label = "Attractors",
                 .unit = "units",
                 .kind = Kind::list,
                 .initial = Value::List(),
                 .parts = {point},
                 .length = {0, 256},
                 .help = "Fixed points, each [x, y, z], that keep the birds near them. The toolbar "
                         "has tools to place and remove them."},
            });
}

}  // namespace

ParamTable param_table() {
  ParamTable table;
  add_group(table, "Birds",
            {
                {.key = "count",
                 .label = "Count",
                 .kind = Kind::integer,
                 .initial = 2000,
                 .limits = {0, max_particles},
                 .slider = {10, 50'000},
                 .logarithmic = true,
                 .help = "How many birds there are, besides the predators.",
                 .role = Param::Role::count,
                 .counted_species = 0},
                {.key = "predators",
                 .label = "Predators",
                 .kind = Kind::integer,
                 .initial = 0,
                 .limits = {0, 10'000},
                 .slider = {0, 30},
                 .help = "Large red birds that the others flee.",
                 .role = Param::Role::count,
                 .counted_species = 1},
                {.key = "text",
                 .label = "Text to spell",
                 .kind = Kind::text,
                 .initial = "",
                 .limits = {0, 500},
                 .help = "Type anything, and the birds fly in, form it and burst away. A long text "
                         "raises the count to 40 birds per letter."},
                use_shape_param(false),
            });
  table.push_back(shape_param(false));
  add_rules(table);
  add_predators_and_attractors(table);
  add_group(table, "Look",
            {
                {.key = "view.color_by",
                 .label = "Color by",
                 .kind = Kind::choice,
                 .initial = "heading",
                 .choices = {"heading", "neighbors"},
                 .help = "Whether a bird's color shows its direction or its number of neighbors.",
                 .is_stock = true},
                {.key = "view.size",
                 .label = "Bird size",
                 .initial = 1,
                 .limits = {0.01, 100},
                 .slider = {0.3, 4},
                 .logarithmic = true,
                 .help = "At 1, a bird is drawn 12 units long."},
            });
  add_brush_params(table, {.radius = 70, .strength = 2});
  return table;
}

}  // namespace motes::flock
