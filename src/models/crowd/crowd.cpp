#include "models/crowd/crowd.hpp"

#include <fmt/format.h>

#include "core/edit.hpp"
#include "core/text.hpp"
#include "models/crowd/arrivals.hpp"
#include "models/crowd/edits.hpp"
#include "models/crowd/flow_line.hpp"
#include "models/crowd/plan/files.hpp"
#include "models/crowd/plan/plan.hpp"
#include "models/crowd/progress.hpp"
#include "models/crowd/tally.hpp"
#include "models/crowd/tools.hpp"
#include "motes/tools.hpp"

namespace motes::crowd {
namespace {

/// In the world's scalars: whether the eraser's present stroke leaves the walls alone.
const char* const spares_walls = "held_spares_walls";

/// PedPy's text format, in physical time and meters.
std::string pedpy_header(const Params& params, std::uint64_t steps_per_frame) {
  const double frame_rate =
      params["body_size"].number() / (body_seconds * static_cast<double>(steps_per_frame));
  return fmt::format("# framerate: {} fps\n# id frame x/m y/m z/m\n",
                     shortest(rounded(frame_rate, 9)));
}

std::string pedpy_rows(const World& world, std::uint64_t frame) {
  const Particles& walkers = world.particles.read();
  const MeterScale in_meters(world.params);
  std::string rows;
  for (const std::uint32_t row : walkers.rows_by_id()) {
    const Point at = in_meters({walkers[columns::x][row], walkers[columns::y][row]});
    fmt::format_to(std::back_inserter(rows), "{} {} {:.4f} {:.4f} 0\n", walkers.ids()[row], frame,
                   at.x, at.y);
  }
  return rows;
}

std::vector<Tool> crowd_tools() {
  Tool obstacle = repel_tool();
  obstacle.help = "Hold the pointer in the walkers' way.";
  return {obstacle,
          {.key = "wall",
           .label = "Wall",
           .icon = Tool::Icon::draw,
           .shows_reach = false,
           .help = "Drag to draw a wall. Walkers find their way around it."},
          {.key = "erase",
           .label = "Erase",
           .icon = Tool::Icon::erase,
           .help = "Drag to erase drawn walls. Click an exit or the line to remove it."},
          {.key = "move",
           .label = "Move",
           .icon = Tool::Icon::move,
           .shows_reach = false,
           .help = "Drag an entrance, an exit or a corridor to move it, or its edge to resize it."},
          {.key = "entrance",
           .label = "Entrance",
           .icon = Tool::Icon::add,
           .shows_reach = false,
           .help = "Drag a box in which the group comes in, or stands at the start.",
           .mode_key = "view.tool_group"},
          {.key = "exit",
           .label = "Exit",
           .icon = Tool::Icon::attract,
           .shows_reach = false,
           .help = "Drag a box to give the group another exit.",
           .mode_key = "view.tool_group"},
          {.key = "line",
           .label = "Line",
           .icon = Tool::Icon::inspect,
           .shows_reach = false,
           .help = "Drag a line to measure the flow through it."}};
}

/// Those of tally.hpp, progress.hpp, flow_line.hpp and the tools.
std::vector<ModelInfo::Scalar> crowd_scalars() {
  std::vector<ModelInfo::Scalar> scalars;
  for (const char* key :
       {tally::left, tally::ids, tally::dropped, tally::unplaced, tally::occupied_until})
    scalars.push_back({.key = key, .limits = {0, 1e18}});
  for (const char* prefix : {"admitted_", "credit_", "left_at_", "nearest_", "stalled_", "line_"})
    scalars.push_back({.key = prefix, .is_prefix = true});
  scalars.push_back({.key = "held_", .limits = {-1e9, 1e9}, .is_prefix = true});
  return scalars;
}

ModelInfo describe_crowd() {
  return {
      .name = "crowd",
      .title = "Crowd",
      .summary =
          "People walk to an exit, step around each other, and wait when they cannot. Jams, "
          "waves and gridlock follow. A sandbox, not an evacuation tool.",
      .credit = "After \"Swarm Behaviour - Swarm Intelligence\" by Frank Vollbrecht.",
      .showcase = "four-waves",
      .steps_per_second = steps_per_second,
      .params = param_table(),
      .view_defaults = {{"view.trail", 0.94}},
      .columns = {{"x"},
                  {"y"},
                  {"vx"},
                  {"vy"},
                  {"species"},
                  {"state", true, {"free", "evading", "waiting"}},
                  {"heading", false, {}, lattice::any_direction},
                  {"aim", false, {}, Range{0, 1}},
                  {"wait", false, {}, Range{0, 1e9}},
                  {"retreat", false, {}, Range{0, 255}}},
      .tools = crowd_tools(),
      .measures = {{"present", "Present", "The number of walkers on the floor."},
                   {"waiting_share", "Waiting",
                    "The share of those present who are blocked and wait; 0 on an empty floor. It "
                    "can be low in a locked crowd whose walkers keep stepping aside or back."},
                   {"outflow",
                    "Outflow per 30 steps",
                    "Walkers leaving per second of playback (30 steps), averaged over the last 150 "
                    "to 179 steps, or over all if there are fewer. Trajectories use physical time: "
                    "multiply by body_size / 9 for walkers per physical second.",
                    {},
                    "walkers per 30 steps"},
                   {"entered", "Entered",
                    "Walkers who have come in or started on the floor, less any that an edit "
                    "removed. It equals present plus left."},
                   {"left", "Left",
                    "Walkers who have gone out through any corridor or exit since step 0."},
                   {"time_to_empty",
                    "Time to empty",
                    "The physical seconds from step 0 until nobody was on the floor and nobody was "
                    "still to come. Until then it counts on, so it is only a lower bound while "
                    "present is above 0. It predicts no real evacuation.",
                    {},
                    "physical seconds"},
                   {"line_crossings", "Crossed the line",
                    "Walkers who have crossed the line since it was drawn, less those of the same "
                    "group who crossed it the other way. It is 0 without a line."},
                   {"line_flow",
                    "Flow through the line",
                    "The growth of line_crossings in people per physical second, averaged over the "
                    "last 150 to 179 steps, or since the line was drawn if that is later.",
                    {},
                    "people per physical second"}},
      .formats = {wkt_format()},
      .trajectory = TrajectoryFormat{pedpy_header, pedpy_rows},
      .scalars = crowd_scalars()};
}

/// If one group was taken out of the list, the later ones keep their walkers and their counts.
void follow_removed_group(World& world, const Value::List& before) {
  const Value::List& groups = world.params["groups"].list();
  if (groups.size() >= before.size()) return;
  const auto removed = static_cast<std::size_t>(
      groups.size() + 1 == before.size()
          ? std::mismatch(groups.begin(), groups.end(), before.begin()).first - groups.begin()
          : std::ssize(groups));
  Particles& walkers = world.particles.write();
  walkers.erase_if([&](std::size_t row) {
    return group_of(walkers, row) == removed || group_of(walkers, row) > groups.size();
  });
  for (float& group : walkers[columns::species])
    group -= group > static_cast<float>(removed) ? 1.0f : 0.0f;
  for (std::size_t i = removed; i < before.size(); ++i) {
    for (const auto key : {tally::admitted, tally::credit})
      world.scalars[key(i)] = i < groups.size() ? world.scalar(key(i + 1)) : 0;
  }
}

bool has_changed_placement(const Params& params, const Params& before) {
  const auto places_any = [](const Params& each) {
    return std::ranges::any_of(groups_in(each),
                               [](const Group& group) { return group.placed > 0; });
  };
  return (params["groups"] != before["groups"] || params["walls"] != before["walls"]) &&
         (places_any(params) || places_any(before));
}

class Crowd final : public Model {
 public:
  Crowd() : Model(describe_crowd()) {}

  void settle(Params& params, std::uint64_t /*seed*/) const override {
    if (const auto plan = plan_in(params)) {
      params.set("world_width", plan->field().width);
      params.set("world_height", plan->field().height);
    }
    Floor(params).check_ways_out();
    FlowLine::in(params);  // It refuses a list that is no line.
  }

  std::vector<Change> revise(const Params& params, std::vector<Change> changes,
                             std::uint64_t /*seed*/) const override {
    return with_sizes_matched(params, std::move(changes));
  }

  std::vector<Change> complete_edit(const Params& params,
                                    std::vector<Change> changes) const override {
    return completed(params, std::move(changes));
  }

  void start(World& world) const override { place_walkers(world); }

  void adopt(World& world) const override {
    const Floor floor(world.params);
    Particles& walkers = world.particles.write();
    lattice::adopt_agents(walkers, floor.room(), columns::species,
                          static_cast<int>(floor.groups().size()));
    const Random random = world.random("aim");
    for (std::size_t row = 0; row < walkers.size(); ++row) {
      const Vec3 velocity = walkers.velocity(row);
      walkers[columns::heading][row] = static_cast<float>(
          velocity == Vec3{} ? lattice::up : lattice::direction_nearest(velocity));
      walkers[columns::aim][row] = random.of(walkers.ids()[row]).unit();
    }
    world.scalars[tally::ids] = static_cast<double>(walkers.size());
  }

  void adapt(World& world, const Params& before) const override {
    if (world.params["line"] != before["line"] ||
        world.params["groups"].list().size() < before["groups"].list().size())
      forget_crossings(world);
    if (world.step == 0 && has_changed_placement(world.params, before)) return place_walkers(world);
    const std::size_t present = world.particles.size();
    follow_removed_group(world, before["groups"].list());
    progress::forget_outdated(world, before);
    const Floor floor(world.params);
    Particles& walkers = world.particles.write();
    lattice::make_room(walkers, floor.room());
    for (float& wait : walkers[columns::wait])
      wait = std::min(wait, world.params["max_wait"].real());
    world.scalars[tally::dropped] += static_cast<double>(present - walkers.size());
  }

  Stepper stepper(const Params& params) const override { return make_stepper(params); }

  void dab(World& world, const Brush& brush) const override {
    const std::string& tool = brush.tool;
    if (tool == "wall") {
      edit(world, {{"walls", with_wall_drawn(world.params, brush)}});
    } else if (tool == "erase") {
      erase(world, brush);
    } else if (tool == "move") {
      if (brush.begins) grab(world, brush);
      edit(world, dragging_held(world, brush));
    } else if (tool == "entrance" || tool == "exit" || tool == "line") {
      if (brush.begins) begin_stroke(world, brush);
      if (tool == "entrance") edit(world, {{"groups", with_entrance_drawn(world, brush)}});
      if (tool == "exit") edit(world, {{"groups", with_exit_drawn(world, brush)}});
      if (tool == "line") edit(world, {{"line", line_drawn(world, brush)}});
    } else {
      const Floor floor(world.params);
      lattice::push_agents(world.particles.write(), floor.room(), brush);
    }
  }

  std::vector<double> measure(const World& world) const override {
    return {static_cast<double>(world.particles.size()),
            tally::waiting_share(world.particles.read()),
            tally::outflow(world),
            tally::entered(world),
            world.scalar(tally::left),
            tally::time_to_empty(world),
            line_crossings(world),
            line_flow(world)};
  }

  std::vector<Advice> advise(const World& world) const override {
    std::vector<Advice> advice = progress::advice(world);
    for (Advice& each : placement_advice(world)) advice.push_back(std::move(each));
    return advice;
  }

  Fate judge(const World& world) const override {
    return tally::waiting_share(world.particles.read()) > 0.98 ? Fate::frozen : Fate::lively;
  }

  Drawing draw(const World& world) const override { return draw_crowd(world); }

 private:
  /// Changes the floor plan, or throws InputError and changes nothing.
  void edit(World& world, std::vector<Change> changes) const {
    std::erase_if(changes,
                  [&](const Change& each) { return each.value == world.params[each.key]; });
    if (changes.empty()) return;
    edit_world(world, *this, edit_params(*this, world.params, changes, world.seed));
  }

  /// A stroke that begins on the line or on an exit erases that, and spares the walls beside it.
  void erase(World& world, const Brush& brush) const {
    if (brush.begins) {
      const std::vector<Change> changes = erasing_exit_or_line(world.params, brush);
      edit(world, changes.empty() ? erasing_walls(world, brush) : changes);
      world.scalars[spares_walls] = changes.empty() ? 0 : 1;
    } else if (world.scalar(spares_walls) == 0) {
      edit(world, erasing_walls(world, brush));
    }
  }

  static std::vector<Change> erasing_walls(const World& world, const Brush& brush) {
    return {{"walls", with_walls_erased(world.params["walls"], brush)}};
  }
};

}  // namespace

const Model& model() {
  static const Crowd crowd;
  return crowd;
}

}  // namespace motes::crowd
