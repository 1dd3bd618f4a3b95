#include "models/crowd/group.hpp"
#include "models/crowd/plan/wkt.hpp"
#include "motes/tools.hpp"

namespace motes::crowd {
namespace {

/// A list with a coordinate in cells for each of the names.
Param coordinates_param(Param list, Kind kind, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    // The panel shows the parts without the list, so their labels must say whose they are.
    list.parts.push_back({.label = list.label + " " + name,
                          .unit = "cells",
                          .kind = kind,
                          .initial = 0,
                          .limits = {-lattice::max_side, 2 * lattice::max_side},
                          .slider = {0, 479}});
  }
  list.unit = "cells";
  list.kind = Kind::list;
  const auto count = static_cast<double>(names.size());
  list.length = {list.all_or_none ? 0 : count, count};
  return list;
}

Param box_param(Param box) {
  return coordinates_param(std::move(box), Kind::integer, {"left", "bottom", "right", "top"});
}

/// The fields of a group that put it anywhere on the floor.
std::vector<Param> room_fields() {
  return {box_param({.key = "from",
                     .label = "Box",
                     .initial = Value::List{},
                     .locked = true,
                     .all_or_none = true,
                     .help = "A box [x0, y0, x1, y1] in which they come in, in place of the "
                             "entrance. The Entrance tool draws it."}),
          {.key = "to",
           .label = "Exits",
           .kind = Kind::list,
           .initial = Value::List{},
           .locked = true,
           .parts = {box_param({.label = "Exit", .initial = Value::List{0, 0, 4, 4}})},
           .length = {0, max_exits},
           .help = "Boxes in place of the corridor. Each walker heads for the nearest, and leaves "
                   "when its body touches it. The Exit tool draws them."},
          {.key = "placed",
           .label = "Placed",
           .unit = "walkers",
           .kind = Kind::integer,
           .initial = 0,
           .limits = {0, max_particles},
           .slider = {0, 500},
           .locked = true,
           .help = "How many of them stand in the box at the start. After step 0, a change shows "
                   "at the next restart."}};
}

Param group_record() {
  const auto span = [](Param pair) {
    return coordinates_param(std::move(pair), Kind::integer, {"from", "to"});
  };
  Param record{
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
  for (Param& field : room_fields()) record.parts.push_back(std::move(field));
  return record;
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
    return coordinates_param(
        {.key = key, .label = label, .initial = Value::List{x, 180}, .help = "An end."},
        Kind::number, {"x", "y"});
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
          {.key = "aim",
           .label = "Aim",
           .kind = Kind::choice,
           .initial = "own_column",
           .choices = {"own_column", "nearest"},
           .help = "Whether each walker aims at a random column of its corridor, or all aim at the "
                   "nearest one. At an exit that is a box, they always aim at the nearest cell."},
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
           .help = "Shuts the last row of every corridor, and every exit."},
      });
}

void add_floor_plan(ParamTable& table) {
  add_group(
      table, "Groups",
      {{.key = "groups",
        .label = "Groups",
        .kind = Kind::list,
        .initial = Value::List{Value(Value::Record{})},
        .parts = {group_record()},
        .length = {1, max_species},
        .help = "Each has its color, its size, the columns of its entrance and its corridor, "
                "its inflow in walkers per second of playback (30 steps), and the step of "
                "its start. The boxes from and to replace the entrance and the corridor, and "
                "placed says how many stand on the floor at the start."},
       {.key = "door_width",
        .label = "Door width",
        .unit = "m",
        .initial = 0,
        .limits = {0, 10'000},
        .slider = {0, 8},
        .locked = true,
        .help = "Makes every gap in the top wall this wide, to the nearest cell. With 0, each "
                "is as its group's corridor says. It does not change exits that are boxes."}});
  add_group(table, "Walls",
            {{.key = "walls",
              .label = "Walls",
              .kind = Kind::list,
              .initial = Value::List{},
              .parts = {wall_record()},
              .length = {0, max_walls},
              .help = "Strokes with round ends, in cells. No walker's center may enter one."}});
  add_group(table, "Walls",
            {coordinates_param({.key = "line",
                                .label = "Line",
                                .initial = Value::List{},
                                .locked = true,
                                .all_or_none = true,
                                .help = "The ends [x0, y0, x1, y1] of the line through which the "
                                        "flow is measured, or nothing. Walkers do not notice it."},
                               Kind::number, {"x0", "y0", "x1", "y1"})});
}

void add_field(ParamTable& table) {
  std::vector<Param> sides = lattice::field_params({480, 360});
  for (Param& side : sides) side.shown_if = Condition{"plan", ""};
  add_group(table, "Field", std::move(sides));
  table.push_back({.key = "plan",
                   .label = "Floor plan",
                   .kind = Kind::text,
                   .initial = "",
                   .limits = {0, max_plan_characters},
                   .restarts = true,
                   .help =
                       "The walkable area as WKT polygons with holes, or nothing. It decides the "
                       "field's width and height."});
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
                      "sets the physical time of a step: 0.3 s / body size."},
             {.key = "plan_scale",
              .label = "Plan scale",
              .unit = "m per unit",
              .initial = 1,
              .limits = {1e-6, 1000},
              .slider = {0.001, 2},
              .logarithmic = true,
              .restarts = true,
              .help = "The meters that one unit of the floor plan stands for, or one pixel of its "
                      "picture. Boxes, walls and the line keep their places on the plan."}});
}

}  // namespace

ParamTable param_table() {
  ParamTable table;
  add_walking(table);
  add_floor_plan(table);
  add_field(table);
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
      {wall_width_param("view.wall_width", "Wall width", 6, "How thick the tool draws a wall."),
       {.key = "view.tool_group",
        .label = "Group",
        .kind = Kind::integer,
        .initial = 1,
        .limits = {1, max_species},
        .slider = {1, 6},
        .help = "The group, counted from 1, whose entrance or exit the tools draw. A number past "
                "the last adds a group."}});
  return table;
}

}  // namespace motes::crowd
