#include "models/crowd/group.hpp"

#include <fmt/core.h>

#include "motes/error.hpp"

namespace motes::crowd {
namespace {

/// A corridor as `door_width` makes it, about the same middle. Its walls stand half a body beyond
/// the columns that are open to centers.
Span with_door_width(Span corridor, const Params& params) {
  const double meters = params["door_width"].number();
  if (meters == 0) return corridor;
  const int body = params["body_size"].integer();
  const int field_width = params["world_width"].integer();
  const int width =
      std::max(1, static_cast<int>(std::lround(meters / body_meters * body)) - (body - 1));
  if (width > field_width) {
    throw InputError(fmt::format("door_width is {}, but the field is only {:.4g} m wide", meters,
                                 (field_width + body - 1) * body_meters / body));
  }
  const int first =
      std::clamp((corridor.first + corridor.last + 1 - width) / 2, 0, field_width - width);
  return {first, first + width - 1};
}

void check_span(std::size_t group, const char* name, Span span, int width) {
  if (span.fits(width)) return;
  throw InputError(fmt::format(
      "groups[{}].{} is [{}, {}], {}; it must be a first and a last column from 0 to {}", group,
      name, span.first, span.last,
      span.first > span.last ? "which runs backward" : "outside the field", width - 1));
}

void check_box(std::size_t group, const std::string& name, const CellBox& box,
               const lattice::Field& field) {
  if (box.x.fits(field.width) && box.y.fits(field.height)) return;
  const bool runs_backward = box.x.width() < 1 || box.y.width() < 1;
  throw InputError(fmt::format(
      "groups[{}].{} is [{}, {}, {}, {}], {}; it must be the left, bottom, right and top cell of a "
      "box within [0, 0, {}, {}]",
      group, name, box.x.first, box.y.first, box.x.last, box.y.last,
      runs_backward ? "which runs backward" : "outside the field", field.width - 1,
      field.height - 1));
}

}  // namespace

Value value_of(const std::vector<CellBox>& boxes) {
  Value::List values(boxes.size());
  std::ranges::transform(boxes, values.begin(), &CellBox::value);
  return values;
}

std::vector<Group> groups_in(const Params& params) {
  std::vector<Group> groups;
  for (const Value& record : params["groups"].list()) {
    Group group{.color = color_of(record.at("color")),
                .size = record.at("size").number(),
                .entrance = Span::of(record.at("entrance")),
                .corridor = Span::of(record.at("corridor")),
                .inflow = record.at("inflow").number(),
                .start = static_cast<std::uint64_t>(record.at("start").number()),
                .from = {},
                .to = {},
                .placed = static_cast<std::size_t>(record.at("placed").number())};
    if (const Value& from = record.at("from"); from.list().size() == 4) {
      group.from = CellBox::of(from);
    } else if (!from.list().empty()) {
      throw InputError(
          fmt::format("groups[{}].from must be a box [x0, y0, x1, y1], or empty", groups.size()));
    }
    for (const Value& exit : record.at("to").list()) group.to.push_back(CellBox::of(exit));
    if (group.has_corridor()) group.corridor = with_door_width(group.corridor, params);
    groups.push_back(std::move(group));
  }
  return groups;
}

void check_groups(const std::vector<Group>& groups, const Params& params) {
  const lattice::Field field = lattice::field_of(params, false);
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const Group& group = groups[i];
    if (!params["plan"].text().empty() && (!group.from || group.to.empty())) {
      throw InputError(fmt::format("groups[{}].{} is empty, but on a floor plan it needs a box", i,
                                   group.from ? "to" : "from"));
    }
    if (group.from) {
      check_box(i, "from", *group.from, field);
    } else {
      check_span(i, "entrance", group.entrance, field.width);
    }
    if (group.has_corridor()) check_span(i, "corridor", group.corridor, field.width);
    for (std::size_t exit = 0; exit < group.to.size(); ++exit)
      check_box(i, fmt::format("to[{}]", exit), group.to[exit], field);
    if (static_cast<double>(group.placed) > group.size) {
      throw InputError(fmt::format("groups[{}].placed is {}, but may be at most its size, {:.0f}",
                                   i, group.placed, group.size));
    }
  }
}

int top_wall_row(const Params& params) {
  const bool has_corridor = std::ranges::any_of(
      params["groups"].list(), [](const Value& group) { return group.at("to").list().empty(); });
  return params["world_height"].integer() - (has_corridor ? 3 * params["body_size"].integer() : 0);
}

}  // namespace motes::crowd
