// Walls as a scene holds and shows them.

#include <algorithm>

#include "core/param_math.hpp"
#include "core/text.hpp"
#include "motes/marks.hpp"
#include "motes/walls.hpp"

namespace motes {
namespace {

constexpr Range wall_coordinates{-1e6, 1e6};
constexpr Range wall_widths{0, 1e6};

/// With as many digits as a float has.
double tidy_number(float number, Range limits) {
  return std::clamp(rounded(number, 7), limits.min, limits.max);
}

Param wall_record(double width) {
  const auto end = [](const char* key, const char* label, double x) {
    return Param{.key = key,
                 .label = label,
                 .unit = "units",
                 .kind = Kind::list,
                 .initial = Value::List{x, 0},
                 .parts = {{.limits = wall_coordinates}},
                 .length = {2, 2},
                 .help = "One end of the wall."};
  };
  return {.label = "Wall",
          .kind = Kind::record,
          .initial = Value::Record{},
          .parts = {end("from", "From", 0),
                    end("to", "To", 20 * width),
                    {.key = "width",
                     .label = "Width",
                     .unit = "units",
                     .initial = width,
                     .limits = wall_widths,
                     .help = "How thick it is."}}};
}

/// A rule may have a slider of that name instead.
bool lists_walls(const Params& params) {
  return params.has("walls") && params["walls"].is_list() && !params["walls"].list().empty();
}

}  // namespace

Wall Wall::of(const Value& record) {
  const auto point = [&](std::string_view key) {
    return Vec3{record.at(key)[0].real(), record.at(key)[1].real()};
  };
  return {point("from"), point("to"), record.at("width").real()};
}

Value Wall::value() const {
  const auto point = [](Vec3 at) {
    return Value::List{tidy_number(at.x, wall_coordinates), tidy_number(at.y, wall_coordinates)};
  };
  return Value::Record{
      {"from", point(from)}, {"to", point(to)}, {"width", tidy_number(width, wall_widths)}};
}

void add_wall_params(ParamTable& table, double width) {
  std::optional<Condition> is_flat;
  if (std::ranges::count(table, "dimensions", &Param::key) > 0) is_flat = {"dimensions", 2};
  add_group(table, "Walls",
            {{.key = "view.wall_tool",
              .label = "The tool",
              .kind = Kind::choice,
              .initial = "freehand",
              .choices = {"freehand", "line", "box", "move", "erase"},
              .shown_if = is_flat,
              .help = "What a drag with the tool Walls does."},
             {.key = "view.wall_width",
              .label = "Wall width",
              .unit = "units",
              .initial = width,
              .limits = wall_widths,
              .slider = {width / 10, width * 10},
              .logarithmic = true,
              .shown_if = is_flat,
              .help = "How thick the tool draws a wall."},
             {.key = "wall_bounce",
              .label = "Bounce",
              .initial = 1,
              .limits = {0, 1},
              .slider = {0, 1},
              .locked = true,
              .shown_if = is_flat,
              .help = "The share of its speed toward a wall with which a particle comes back. With "
                      "0 it slides along."},
             {.key = "walls",
              .label = "Walls",
              .kind = Kind::list,
              .initial = Value::List(),
              .locked = true,
              .parts = {wall_record(width)},
              .length = {0, max_walls},
              .shown_if = is_flat,
              .help = "Strokes with round ends, which no particle's center passes. Forces reach "
                      "through them. They act only in 2-D."}});
}

bool has_walls(const Params& params) {
  return lists_walls(params) && is_shown(params.declaration("walls"), params);
}

std::vector<Wall> walls_in(const Params& params) {
  std::vector<Wall> walls;
  for (const Value& record : params["walls"].list()) walls.push_back(Wall::of(record));
  return walls;
}

std::shared_ptr<const Walls> walls_for_pass(const Params& params,
                                            const std::optional<Domain>& closed) {
  if (!has_walls(params)) return nullptr;
  return std::make_shared<Walls>(walls_in(params), closed, params["wall_bounce"].real());
}

void scale_walls(const Params& params, Vec3 factors, std::vector<Change>& changes) {
  if (!lists_walls(params)) return;
  const auto stretched = [&](Vec3 point) { return Vec3{point.x * factors.x, point.y * factors.y}; };
  Value::List walls;
  for (const Wall& wall : walls_in(params))
    walls.push_back(
        Wall{stretched(wall.from), stretched(wall.to), wall.width * std::min(factors.x, factors.y)}
            .value());
  changes.push_back({"walls", walls});
}

void add_wall_marks(const Params& params, Drawing& drawing) {
  constexpr Color color{128, 138, 162};  // It shows on dark and on pale backgrounds.
  if (!has_walls(params)) return;
  const Domain domain = domain_of(drawing);
  std::vector<Wall> walls = walls_in(params);
  if (domain.wraps()) walls = walls_within(walls, domain, 0);
  for (const Vec3 shift : drawing.tiles ? domain.image_shifts() : std::vector<Vec3>(1)) {
    for (const Wall& wall : walls)
      drawing.above.push_back(
          line_mark(wall.from + shift, wall.to + shift, color, 1.5f, wall.width / 2));
  }
}

void advise_on_walls(const Params& params, std::vector<Advice>& advice) {
  if (lists_walls(params) && !has_walls(params))
    advice.push_back(
        {"The scene's walls act only in 2-D.", "Remove them", {{"walls", Value::List()}}});
}

}  // namespace motes
