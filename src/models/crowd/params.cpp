#include "models/crowd/crowd.hpp"
#include "motes/tools.hpp"

namespace motes::crowd {
namespace {

/// A list of two numbers.
Param pair_param(Param pair, Kind kind, const char* first_name, const char* second_name) {
  for (const char* name : {first_name, second_name}) {
    // The panel shows the parts without the pair, so their labels must say whose they are.
    pair.parts.push_back({.label = pair.label + " " + name,
                          .unit = "cells",
                          .kind = kind,
                          .initial = 0,
                          .limits = {-lattice::max_side, 2 * lattice::max_side},
                          .slider = {0, 479}});
  }
  pair.unit = "cells";
  pair.kind = Kind::list;
  pair.length = {2, 2};
  return pair;
}

Param group_record() {
  const auto span = [](Param pair) {
    return pair_param(std::move(pair), Kind::integer, "from", "to");
  };
  return {
      .label = "Group",
      .kind = Kind::record,
      .initial = Value::Record{},
      .parts = {{.key = "color",
                 .label = "Color",
                 .kind = Kind::color,
                 .initial = "#E04040",
                 .help = "The color of its walkers.",
                 .appearance = true},
                {.key = "size",
                 .label = "Size",
                 .unit = "walkers",
                 .kind = Kind::integer,
                 .initial = 2000,
                 .limits = {0, max_particles},
                 .slider = {10, 100'000},
                 .logarithmic = true,
                 .help = "How many walkers enter altogether."},
                span({.key = "entrance",
                      .label = "Entrance",
                      .initial = Value::List{150, 329},
                      .locked = true,
                      .help = "The first and last column of the bottom row where they come in."}),
                span({.key = "corridor",
                      .label = "Corridor",
                      .initial = Value::List{180, 297},
                      .locked = true,
                      .help = "The first and last column of their gap in the top wall."}),
                {.key = "inflow",
                 .label = "Inflow",
                 .unit = "walkers per 30 steps",
                 .initial = 15,
                 .limits = {0, 1e6},
                 .slider = {0, 100},
                 .help = "Walkers entering per second of playback (30 steps), if there is room."},
                {.key = "start",
                 .label = "Start",
                 .unit = "steps",
                 .kind = Kind::integer,
                 .initial = 0,
                 .limits = {0, 1e15},
                 .slider = {0, 3600},
                 .locked = true,
                 .help = "The step at which the first walker may enter."}}};
}

Param wall_width_param(const char* key, const char* label, int initial, const char* help) {
  return {.key = key,
          .label = label,
          .unit = "cells",
          .initial = initial,
          .limits = {1, 1000},
          .slider = {1, 60},
          .help = help};
}

Param wall_record() {
  const auto point = [](const char* key, const char* label, int x) {
    return pair_param(
        {.key = key, .label = label, .initial = Value::List{x, 180}, .help = "An end."},
        Kind::number, "x", "y");
  };
  return {.label = "Wall",
          .kind = Kind::record,
          .initial = Value::Record{},
          .parts = {point("from", "From", 200), point("to", "To", 280),
                    wall_width_param("width", "Width", 3, "How thick it is.")}};
}

void add_walking(ParamTable& table) {
  add_group(
      table, "Walking",
      {
          {.key = "backward",
           .label = "Step back",
           .kind = Kind::choice,
           .initial = "never",
           .choices = {"never", "after_wait", "at_once"},
           .help =
               "When a blocked walker may retreat: never, once a wait has not helped, or before "
               "it waits."},
          {.key = "max_wait",
           .label = "Longest wait",
           .unit = "steps",
           .kind = Kind::integer,
           .initial = 60,
           .limits = {1, 1e6},
           .slider = {1, 120},
           .help = "A blocked walker waits from 1 to this many steps."},
          {.key = "first_side",
           .label = "First side",
           .kind = Kind::choice,
           .initial = "right",
           .choices = {"right", "random"},
           .help = "The side to which a walker tries to evade first."},
          {.key = "pace",
           .label = "Pace",
           .kind = Kind::choice,
           .initial = "lattice",
           .choices = {"lattice", "measured"},
           .help = "On the lattice nobody slows until contact. The measured pace slows walkers in "
                   "a dense crowd, as real people do."},
          {.key = "unjam",
           .label = "Unjam",
           .kind = Kind::toggle,
           .initial = false,
           .locked = true,
           .help = "Walkers give way to one who is nearer to the way out, so that no arch blocks a "
                   "door or a gap for good."},
          {.key = "gate_closed",
           .label = "Shut the gate",
           .kind = Kind::toggle,
           .initial = false,
           .locked = true,
           .help = "Shuts the last row of every corridor."},
      });
}

void add_floor_plan(ParamTable& table) {
  add_group(table, "Groups",
            {{.key = "groups",
              .label = "Groups",
              .kind = Kind::list,
              .initial = Value::List{Value(Value::Record{})},
              .parts = {group_record()},
              .length = {1, max_species},
              .help = "Each has its color, its size, the columns of its entrance and its corridor, "
                      "its inflow in walkers per second of playback (30 steps), and the step of "
                      "its start."}});
  add_group(table, "Walls",
            {{.key = "walls",
              .label = "Walls",
              .kind = Kind::list,
              .initial = Value::List{},
              .parts = {wall_record()},
              .length = {0, max_walls},
              .help = "Strokes with round ends, in cells. No walker's center may enter one."}});
  add_group(table, "Field", lattice::field_params({480, 360}));
  add_group(table, "Field",
            {{.key = "body_size",
              .label = "Body size",
              .unit = "cells",
              .kind = Kind::integer,
              .initial = 3,
              .limits = {1, 12},
              .slider = {1, 8},
              .restarts = true,
              .help = "Walkers' centers stay at least this far apart. It stands for 0.4 m, and so "
                      "sets the physical time of a step: 0.3 s / body size."}});
}

}  // namespace

ParamTable param_table() {
  ParamTable table;
  add_walking(table);
  add_floor_plan(table);
  add_group(table, "Look",
            {
                {.key = "view.markers",
                 .label = "Markers",
                 .kind = Kind::toggle,
                 .initial = true,
                 .help = "Shows each walker's direction, and whether it is free (white), evading "
                         "(gray) or waiting (black)."},
                {.key = "view.density",
                 .label = "Density map",
                 .kind = Kind::toggle,
                 .initial = false,
                 .help = "Colors the floor by the number of people per square meter."},
            });
  add_brush_params(table, {.radius = 16, .strength = 1});
  add_group(
      table, "Tool",
      {wall_width_param("view.wall_width", "Wall width", 6, "How thick the tool draws a wall.")});
  return table;
}

}  // namespace motes::crowd
