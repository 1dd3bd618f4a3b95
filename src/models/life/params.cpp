#include "models/life/life.hpp"
#include "motes/palette.hpp"
#include "motes/tools.hpp"
#include "motes/walls.hpp"

namespace motes::life {
namespace {

constexpr Range any_size{1e-6, 1e6};
constexpr Range any_amount{0, 1e6};
constexpr Range per_species{0, max_species};

Value squids() {
  return Value::List{Value::List{1.5, 1, -2, 2.5, -0.5}, Value::List{-1.5, 2, 2.5, 1.5, -1},
                     Value::List{-0.5, 2, 0.5, -1, 0.5}, Value::List{-1, -3, -1, 0.5, 2},
                     Value::List{1, 0, -2.5, -1.5, 1}};
}

void add_matrix(ParamTable& table) {
  add_group(
      table, "Who likes whom",
      {
          {.key = "formula",
           .label = "Formula",
           .kind = Kind::text,
           .initial = "a * sin(pi * r / radius)",
           .limits = {0, 500},
           .shown_if = Condition{"law", "formula"},
           .help = "The pull toward a neighbor at the distance r, for the law `formula`. It may "
                   "use a (the matrix entry), radius and core_radius. The core still pushes.",
           .is_code = true},
          {.key = "matrix",
           .label = "Matrix",
           .kind = Kind::matrix,
           .initial = squids(),
           .parts = {{.limits = {-1e6, 1e6}}},
           .length = per_species,
           .help = "How the row's species reacts to the column's: a positive value attracts, and a "
                   "negative one repels. If empty, it is generated from the seed.",
           .role = Param::Role::species_matrix},
          {.key = "generator",
           .label = "Generator",
           .kind = Kind::choice,
           .initial = "random",
           .locked = true,
           .choices = generator_names(),
           .help = "The kind of matrix that is made when none is given, and by Randomize."},
          {.key = "generator_strength",
           .label = "Strongest value",
           .initial = 3,
           .limits = any_size,
           .slider = {0.3, 10},
           .logarithmic = true,
           .locked = true,
           .help = "Generated values lie between minus this and plus this."},
      });
  add_group(
      table, "Particles",
      {
          {.key = "count",
           .label = "Count",
           .kind = Kind::integer,
           .initial = 2000,
           .limits = {0, max_particles},
           .slider = {100, 1'000'000},
           .logarithmic = true,
           .help = "How many particles there are. Forces add up, so density changes what forms.",
           .role = Param::Role::count},
          {.key = "keep_density",
           .label = "Grow the world",
           .kind = Kind::toggle,
           .initial = false,
           .locked = true,
           .help = "Changing the count also resizes the world, so that the same creatures form."},
          {.key = "species",
           .label = "Species",
           .kind = Kind::integer,
           .initial = 5,
           .limits = {1, max_species},
           .slider = {1, 32},
           .help =
               "How many kinds of particle there are. In a preset, a given matrix decides this.",
           .role = Param::Role::species_count},
          {.key = "palette",
           .label = "Palette",
           .kind = Kind::choice,
           .initial = "vivid",
           .locked = true,
           .choices = palette_names(),
           .shown_if = Condition{palette_key, own_palette},
           .help = "The species' colors, unless they have their own. The palette Color safe suits "
                   "color-blind viewers.",
           .appearance = true},
          {.key = "layout",
           .label = "Start layout",
           .kind = Kind::choice,
           .initial = "uniform",
           .restarts = true,
           .choices = layout_names(),
           .help = "Where the particles are at the start."},
      });
  table.push_back({.key = "colors",
                   .label = "Colors",
                   .kind = Kind::list,
                   .initial = Value::List(),
                   .parts = {{.kind = Kind::color, .initial = "#FFFFFF"}},
                   .length = per_species,
                   .help = "Each species' own color. Those without one take the palette's.",
                   .appearance = true,
                   .role = Param::Role::species_colors});
}

void add_law(ParamTable& table) {
  const Condition lennard_jones{"law", "lj_sine"};
  add_group(
      table, "Force",
      {
          {.key = "law",
           .label = "Law",
           .kind = Kind::choice,
           .initial = "lj_sine",
           .locked = true,
           .choices = {"lj_sine", "tent", "flat", "linear", "formula"},
           .choice_labels = {"Lennard-Jones + sine", "Tent", "Flat", "Linear", "Formula"},
           .help = "How the force depends on distance: Lennard-Jones plus a sine, a tent that "
                   "peaks halfway, not at all, falling in a straight line, or by a formula of your "
                   "own."},
          {.key = "radius",
           .label = "Radius",
           .unit = "units",
           .initial = 8,
           .limits = any_size,
           .slider = {2, 40},
           .logarithmic = true,
           .help = "The cutoff: particles farther apart than this do not interact."},
          {.key = "core_radius",
           .label = "Core radius",
           .unit = "units",
           .initial = 2,
           .limits = any_amount,
           .slider = {0, 8},
           .help = "Closer than this, all particles push each other away."},
          {.key = "core_strength",
           .label = "Core strength",
           .initial = 8,
           .limits = any_amount,
           .slider = {0, 20},
           .help = "How hard the core pushes. Without it, groups collapse into dots."},
          {.key = "gain",
           .label = "Gain",
           .initial = 1.0 / 60,
           .limits = {0, 1000},
           .slider = {0.0005, 0.1},
           .logarithmic = true,
           .help = "How much speed one unit of force adds in a step.",
           .read_every_step = true},
          {.key = "sine",
           .label = "Sine",
           .kind = Kind::choice,
           .initial = "exact",
           .locked = true,
           .choices = {"exact", "original"},
           .shown_if = lennard_jones,
           .help = "The original program's approximation is far off for half of each period, and "
                   "gives crisper worms."},
          {.key = "sine_amplitude",
           .label = "Sine amplitude",
           .initial = 0.25,
           .limits = {-1000, 1000},
           .slider = {0, 1},
           .shown_if = lennard_jones,
           .help = "The height of the ripple, which gives creatures their shells.",
           .read_every_step = true},
          {.key = "lj_b",
           .label = "Wall strength",
           .initial = 1,
           .limits = {0, 1000},
           .slider = {0, 4},
           .locked = true,
           .shown_if = lennard_jones,
           .help = "Scales the Lennard-Jones term, a steep wall at the rim of the neighborhood.",
           .read_every_step = true},
          {.key = "lj_c",
           .label = "Wall width",
           .unit = "units",
           .initial = 1.5,
           .limits = {0, 100},
           .slider = {0.5, 4},
           .locked = true,
           .shown_if = lennard_jones,
           .help = "How far inside the rim the Lennard-Jones term changes sign.",
           .read_every_step = true},
          {.key = "force_cap",
           .label = "Force cap",
           .initial = 3,
           .limits = any_amount,
           .slider = {0, 10},
           .shown_if = lennard_jones,
           .help = "The largest force that one neighbor can exert.",
           .read_every_step = true},
      });
}

void add_motion(ParamTable& table) {
  add_group(
      table, "Motion",
      {
          {.key = "friction_decay",
           .label = "Glide",
           .initial = 0.85,
           .limits = {0, 1},
           .slider = {0, 1},
           .help =
               "The share of its velocity that a particle keeps in each step. 1 is no friction.",
           .read_every_step = true},
          {.key = "max_speed",
           .label = "Speed limit",
           .unit = "units/step",
           .initial = 0.2,
           .limits = any_amount,
           .slider = {0, 1},
           .help = "No particle is pushed faster than this. 0 means no limit.",
           .read_every_step = true},
          {.key = "jitter",
           .label = "Jitter",
           .unit = "units/step",
           .initial = 1.0 / 60,
           .limits = any_amount,
           .slider = {0, 0.3},
           .help = "A random kick in each step, like heat.",
           .read_every_step = true},
          {.key = "gravity",
           .label = "Gravity",
           .initial = 0,
           .limits = {-1e6, 1e6},
           .slider = {-0.05, 0.05},
           .locked = true,
           .help = "A steady pull downward.",
           .read_every_step = true},
      });
}

void add_world(ParamTable& table, std::size_t dimensions) {
  add_group(table, "World",
            {
                dimensions_param(dimensions),
                {.key = "boundary",
                 .label = "Edges",
                 .kind = Kind::choice,
                 .initial = "wrap",
                 .locked = true,
                 .choices = {"wrap", "bounce", "clamp", "open"},
                 .help = "At an edge, particles come back on the other side, bounce, or stop. An "
                         "open world has no edges."},
                {.key = "world_width",
                 .label = "Width",
                 .unit = "units",
                 .initial = 144,
                 .limits = any_size,
                 .slider = {20, 5000},
                 .logarithmic = true,
                 .locked = true,
                 .help = "The world's size from left to right."},
                {.key = "world_height",
                 .label = "Height",
                 .unit = "units",
                 .initial = 144,
                 .limits = any_size,
                 .slider = {20, 5000},
                 .logarithmic = true,
                 .locked = true,
                 .help = "The world's size from bottom to top."},
                {.key = "world_depth",
                 .label = "Depth",
                 .unit = "units",
                 .initial = 144,
                 .limits = any_size,
                 .slider = {20, 5000},
                 .logarithmic = true,
                 .locked = true,
                 .shown_if = Condition{"dimensions", 3},
                 .help = "The world's size from back to front, in 3-D."},
                {.key = "view.tile",
                 .label = "Fill with copies",
                 .kind = Kind::toggle,
                 .initial = false,
                 .shown_if = Condition{"boundary", "wrap"},
                 .help = "Repeats a flat, wrapped world to fill the picture."},
                {.key = "view.flip_y",
                 .label = "Upside down",
                 .kind = Kind::toggle,
                 .initial = false,
                 .help = "Draws y pointing down, as other particle life programs do."},
            });
}

void add_details(ParamTable& table) {
  const Param species_number{.kind = Kind::integer, .initial = 0, .limits = {0, max_species - 1}};
  add_group(
      table, "For each species",
      {
          {.key = "radii",
           .label = "Radius by pair",
           .unit = "units",
           .kind = Kind::matrix,
           .initial = Value::List(),
           .locked = true,
           .parts = {{.limits = any_amount}},
           .length = per_species,
           .help = "Gives each pair a radius of its own."},
          {.key = "core_radii",
           .label = "Core by pair",
           .unit = "units",
           .kind = Kind::matrix,
           .initial = Value::List(),
           .locked = true,
           .parts = {{.limits = any_amount}},
           .length = per_species,
           .help = "Gives each pair a core radius of its own."},
          {.key = "species_shares",
           .label = "Shares",
           .kind = Kind::list,
           .initial = Value::List(),
           .parts = {{.label = "Species", .initial = 1, .limits = {0, 1e9}, .slider = {0, 5}}},
           .all_or_none = true,
           .length = per_species,
           .help = "The species' proportions. If empty, they are equal."},
          {.key = "passes",
           .label = "Passes",
           .kind = Kind::list,
           .initial = Value::List(),
           .parts = {{.label = "Pass",
                      .kind = Kind::list,
                      .initial = Value::List{0, 0},
                      .parts = {species_number},
                      .length = {2, 2}}},
           .length = {0, 1024},
           .help = "Pairs of [mover, neighbor] species, counted from 0. If given, a step is one "
                   "whole update for each pair in turn."},
      });
}

}  // namespace

ParamTable param_table(std::size_t dimensions) {
  ParamTable table;
  add_matrix(table);
  add_law(table);
  add_motion(table);
  add_world(table, dimensions);
  add_wall_params(table, 2);
  add_shape_params(table);
  add_group(table, "Start from a text or picture",
            {{.key = "shape_colors",
              .label = "Species by color",
              .kind = Kind::toggle,
              .initial = true,
              .restarts = true,
              .locked = true,
              .help = "If the picture has several colors, each is a species."}});
  add_details(table);
  add_group(table, "Look",
            {{.key = "view.size",
              .label = "Dot size",
              .initial = 1,
              .limits = {0.01, 100},
              .slider = {0.2, 5},
              .logarithmic = true,
              .help = "The drawn radius, in twentieths of the force's radius."}});
  add_brush_params(table, {.radius = 12, .strength = 0.5f});
  return table;
}

}  // namespace motes::life
