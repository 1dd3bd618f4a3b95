#include "models/crowd/plan/furnishing.hpp"

#include "models/crowd/floor.hpp"
#include "models/crowd/flow_line.hpp"
#include "models/crowd/plan/plan.hpp"
#include "models/crowd/plan/regions.hpp"
#include "motes/error.hpp"

namespace motes::crowd {

using lattice::Cell;

namespace {

constexpr double people_per_square_meter = 0.5;
constexpr double max_people = 1000;

/// The cells that a rectangle overlaps.
CellBox cells_under(const Plan& plan, const Rectangle& rectangle) {
  const Point min = plan.in_cells(rectangle.min);
  const Point max = plan.in_cells(rectangle.max);
  const auto cell = [&](double x, double y) {
    return plan.field().clamped(lattice::cell_at({static_cast<float>(x), static_cast<float>(y)}));
  };
  constexpr double slack = 0.01;
  return CellBox::at(cell(min.x + slack, min.y + slack))
      .including(cell(max.x - slack, max.y - slack));
}

template <class Holds>
double count_cells(const CellBox& box, const Holds& holds) {
  double count = 0;
  box.for_each_cell([&](Cell cell) { count += holds(cell) ? 1 : 0; });
  return count;
}

/// A door of three bodies, in the middle of the rightmost cells of the largest room.
CellBox guessed_exit(const Plan& plan, const CellBox& indoors, int body_size) {
  const Regions rooms(plan.field(), [&](Cell cell) { return !plan.walls().contains(cell); });
  std::vector<std::size_t> sizes(rooms.boxes().size());
  indoors.for_each_cell([&](Cell cell) {
    if (rooms.at(cell) != Regions::none) ++sizes[static_cast<std::size_t>(rooms.at(cell))];
  });
  const auto largest = static_cast<int>(std::ranges::max_element(sizes) - sizes.begin());
  const CellBox room = rooms.boxes()[static_cast<std::size_t>(largest)];
  std::vector<Cell> rightmost;
  for (int y = room.y.first; y <= room.y.last; ++y) {
    if (rooms.at({room.x.last, y}) == largest) rightmost.push_back({room.x.last, y});
  }
  const Cell middle = rightmost[rightmost.size() / 2];
  const int half_width = 3 * body_size / 2;
  return CellBox::at(plan.field().clamped(middle - Cell{0, half_width}))
      .including(plan.field().clamped(middle + Cell{body_size, half_width}));
}

Value standing_group(const CellBox& from, const std::vector<CellBox>& exits, double people) {
  return Value::Record{{"color", "#35C4E0"},   {"size", people},        {"inflow", 0},
                       {"from", from.value()}, {"to", value_of(exits)}, {"placed", people}};
}

}  // namespace

std::vector<Change> furnishing(Params params, const PlanHints& hints) {
  const std::shared_ptr<const Plan> plan = plan_in(params);
  const lattice::Field& field = plan->field();
  const CellBox indoors = hints.indoors ? cells_under(*plan, *hints.indoors)
                                        : CellBox{{0, field.width - 1}, {0, field.height - 1}};
  std::vector<CellBox> exits;
  exits.reserve(hints.exits.size());
  for (const Rectangle& exit : hints.exits) exits.push_back(cells_under(*plan, exit));

  std::vector<Change> changes{{"walls", Value::List{}},
                              {"line", Value::List{}},
                              {"world_width", field.width},
                              {"world_height", field.height}};
  params.set(changes);
  const auto cells_served = [&] {
    params.set("groups", Value::List{standing_group(indoors, exits, 0)});
    const Floor floor(params);
    const lattice::CellSet served = floor.cells_leading_out(floor.groups()[0]);
    return count_cells(indoors, [&](Cell cell) { return served.contains(cell); });
  };
  const double open =
      count_cells(indoors, [&](Cell cell) { return !plan->walls().contains(cell); });
  if (open == 0) throw InputError("the floor plan has no room for a walker between its walls");
  if (exits.empty() || cells_served() <= hints.min_share_served * open)
    exits = {guessed_exit(*plan, indoors, params["body_size"].integer())};

  const double cell_meters = MeterScale(params).cell_meters;
  const double people =
      std::ceil(cells_served() * cell_meters * cell_meters * people_per_square_meter);
  changes.push_back(
      {"groups", Value::List{standing_group(indoors, exits, std::min(people, max_people))}});
  return changes;
}

std::vector<Change> rescaling(const Params& before, const Params& after) {
  const std::shared_ptr<const Plan> old_plan = plan_in(before);
  const std::shared_ptr<const Plan> plan = plan_in(after);
  const auto moved_box = [&](const CellBox& box) {
    return cells_under(*plan, {old_plan->in_units({box.x.first - 0.5, box.y.first - 0.5}),
                               old_plan->in_units({box.x.last + 0.5, box.y.last + 0.5})});
  };
  const auto moved_point = [&](Vec3 point) {
    const Point moved = plan->in_cells(old_plan->in_units({point.x, point.y}));
    return Vec3{static_cast<float>(moved.x), static_cast<float>(moved.y)};
  };

  Value::List groups = before["groups"].list();
  for (std::size_t i = 0; Group & group : groups_in(before)) {
    std::ranges::transform(group.to, group.to.begin(), moved_box);
    groups[i] =
        groups[i].with("from", moved_box(group.entry()).value()).with("to", value_of(group.to));
    ++i;
  }
  const float factor = moved_point({1, 0}).x - moved_point({}).x;
  const Range widths = after.declaration("view.wall_width").limits;
  Value::List walls = before["walls"].list();
  for (Value& record : walls) {
    const Wall wall = Wall::of(record);
    const double width = std::clamp<double>(wall.width * factor, widths.min, widths.max);
    record = Wall{moved_point(wall.from), moved_point(wall.to), static_cast<float>(width)}.value();
  }
  std::vector<Change> changes{{"groups", groups}, {"walls", walls}};
  if (const std::optional<FlowLine> line = FlowLine::in(before))
    changes.push_back({"line", FlowLine{moved_point(line->from), moved_point(line->to)}.value()});
  return changes;
}

}  // namespace motes::crowd
