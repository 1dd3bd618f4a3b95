#include <array>
#include <numbers>

#include "models/silk/silk.hpp"
#include "motes/palette.hpp"
#include "motes/tools.hpp"

namespace motes::silk {
namespace {

/// One number for each of the stream function's first terms.
Param by_term(Param list, const Param& each) {
  constexpr std::array terms{"Large eddies", "Small eddies", "Rings", "Saddle"};
  list.kind = Kind::list;
  for (std::size_t i = 0; i < list.initial.list().size(); ++i) {
    list.parts.push_back(each);
    list.parts.back().label = terms.at(i);
  }
  list.length = {static_cast<double>(list.parts.size()), static_cast<double>(list.parts.size())};
  return list;
}

void add_flow(ParamTable& table) {
  constexpr double pi = std::numbers::pi;
  add_group(table, "Strength of each swirl",
            {by_term({.key = "amplitudes",
                      .label = "Amplitudes",
                      .initial = Value::List{0.3, 0.25, 0.2, 0.15},
                      .help = "How strong each term of the stream function is: large eddies, small "
                              "eddies, rings and a saddle.",
                      .read_every_step = true},
                     {.limits = {-100, 100}, .slider = {-0.6, 0.6}})});
  add_group(table, "Fineness",
            {by_term({.key = "frequencies",
                      .label = "Frequencies",
                      .unit = "radians",
                      .initial = Value::List{2 * pi, 3 * pi, 4 * pi, 0.5},
                      .help = "How many radians each term turns across the square. The saddle's "
                              "frequency is per unit of time.",
                      .read_every_step = true},
                     {.limits = {-1000, 1000}, .slider = {0, 40}})});
  add_group(table, "Drift",
            {by_term({.key = "phase_speeds",
                      .label = "Phase speeds",
                      .unit = "radians",
                      .initial = Value::List{0.5, 0.3, 0.4},
                      .help = "How fast each pattern slides, in radians per unit of time.",
                      .read_every_step = true},
                     {.limits = {-1000, 1000}, .slider = {-5, 5}})});
  add_group(table, "Flow",
            {
                {.key = "softening",
                 .label = "Soft center",
                 .unit = "units",
                 .initial = 0.03,
                 .limits = {0, 10},
                 .slider = {0, 0.3},
                 .help = "Rounds off the point in the middle of the rings.",
                 .read_every_step = true},
                {.key = "damping",
                 .label = "Damping",
                 .initial = 0.1,
                 .limits = {0, 1},
                 .slider = {0, 1},
                 .help = "The share of the flow's speed that particles lose.",
                 .read_every_step = true},
                {.key = "boundary_strength",
                 .label = "Edge strength",
                 .initial = 0.05,
                 .limits = {0, 1000},
                 .slider = {0, 1},
                 .help = "How hard particles are pushed back from the edges.",
                 .read_every_step = true},
                {.key = "boundary_stiffness",
                 .label = "Edge stiffness",
                 .initial = 5,
                 .limits = {0, 1000},
                 .slider = {0, 20},
                 .help = "Multiplies the push from the edges. A high value gathers the threads in "
                         "the middle.",
                 .read_every_step = true},
            });
}

}  // namespace

ParamTable param_table() {
  ParamTable table;
  add_group(
      table, "Threads",
      {
          {.key = "count",
           .label = "Count",
           .kind = Kind::integer,
           .initial = 8000,
           .limits = {0, max_particles},
           .slider = {100, 1'000'000},
           .logarithmic = true,
           .help = "How many particles there are. Each draws one thread.",
           .role = Param::Role::count},
          {.key = "dt",
           .label = "Time step",
           .initial = 0.002,
           .limits = {0, 1},
           .slider = {0.0001, 0.01},
           .logarithmic = true,
           .locked = true,
           .help = "How much time passes in a step. A larger value makes longer threads.",
           .read_every_step = true},
          {.key = "respawn",
           .label = "Respawn",
           .kind = Kind::toggle,
           .initial = true,
           .locked = true,
           .help = "Particles fade out and start again elsewhere, which keeps the picture filled."},
          {.key = "lifetime_min",
           .label = "Shortest life",
           .initial = 1,
           .limits = {0, 1e6},
           .slider = {0.1, 10},
           .logarithmic = true,
           .shown_if = Condition{"respawn", true},
           .help = "The shortest time that a particle lives.",
           .read_every_step = true},
          {.key = "lifetime_max",
           .label = "Longest life",
           .initial = 3,
           .limits = {0, 1e6},
           .slider = {0.1, 10},
           .logarithmic = true,
           .shown_if = Condition{"respawn", true},
           .help = "The longest time that a particle lives.",
           .read_every_step = true},
      });
  add_flow(table);
  add_group(table, "Look",
            {
                {.key = "view.colors",
                 .label = "Colors",
                 .kind = Kind::choice,
                 .initial = "warm_cool",
                 .choices = {"warm_cool", "hue_circle", "gold", "aurora", "ice"},
                 .shown_if = Condition{palette_key, own_palette},
                 .help = "How vorticity is colored. Warm is counterclockwise; the hue circle makes "
                         "both extremes red."},
                {.key = "vorticity_range",
                 .label = "Color range",
                 .initial = 60,
                 .limits = {1e-6, 1e9},
                 .slider = {5, 500},
                 .logarithmic = true,
                 .help = "The vorticity at which the colors end.",
                 .appearance = true},
                {.key = "view.size",
                 .label = "Thread width",
                 .initial = 1,
                 .limits = {0.01, 100},
                 .slider = {0.3, 6},
                 .logarithmic = true,
                 .help = "The drawn radius, in thousandths of the square's side."},
                {.key = "view.streamlines",
                 .label = "Streamlines",
                 .kind = Kind::toggle,
                 .initial = false,
                 .help = "Shows the lines that the flow follows at this moment."},
                {.key = "view.vorticity",
                 .label = "Vorticity field",
                 .kind = Kind::toggle,
                 .initial = false,
                 .help = "Tints the whole square by how fast the flow turns there."},
            });
  add_brush_params(table, {.radius = 0.08f, .strength = 0.03f});
  return table;
}

}  // namespace motes::silk
