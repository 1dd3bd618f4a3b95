#include "models/crowd/crowd.hpp"

#include <fmt/format.h>

#include "core/edit.hpp"
#include "core/text.hpp"
#include "models/crowd/progress.hpp"
#include "models/crowd/tally.hpp"
#include "models/crowd/tools.hpp"
#include "motes/tools.hpp"

namespace motes::crowd {
namespace {

/// PedPy's text format, in physical time and meters.
std::string pedpy_header(const Params& params, std::uint64_t steps_per_frame) {
  const double frame_rate =
      params["body_size"].number() / (body_seconds * static_cast<double>(steps_per_frame));
  return fmt::format("# framerate: {} fps\n# id frame x/m y/m z/m\n",
                     shortest(rounded(frame_rate, 9)));
}

std::string pedpy_rows(const World& world, std::uint64_t frame) {
  const Particles& walkers = world.particles.read();
  const double cell_meters = body_meters / world.params["body_size"].number();
  std::string rows;
  for (const std::uint32_t row : walkers.rows_by_id()) {
    const Vec3 at = walkers.position(row);
    fmt::format_to(std::back_inserter(rows), "{} {} {:.4f} {:.4f} 0\n", walkers.ids()[row], frame,
                   at.x * cell_meters, at.y * cell_meters);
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
           .help = "Drag to erase drawn walls."},
          {.key = "move",
           .label = "Move",
           .icon = Tool::Icon::move,
           .shows_reach = false,
           .help = "Drag an entrance or a corridor to move it, or one of its ends to resize it."}};
}

/// Those of tally.hpp, progress.hpp and the Move tool.
std::vector<ModelInfo::Scalar> crowd_scalars() {
  std::vector<ModelInfo::Scalar> scalars;
  for (const char* key : {tally::left, tally::ids, tally::dropped})
    scalars.push_back({.key = key, .limits = {0, 1e18}});
  for (const char* prefix : {"admitted_", "credit_", "left_at_", "nearest_", "stalled_"})
    scalars.push_back({.key = prefix, .is_prefix = true});
  scalars.push_back({.key = "held_", .limits = {-1e9, 1e9}, .is_prefix = true});
  return scalars;
}

ModelInfo describe_crowd() {
  return {
      .name = "crowd",
      .title = "Crowd",
      .summary =
          "People walk to a corridor, step around each other, and wait when they cannot. Jams, "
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
                   {"outflow", "Outflow per 30 steps",
                    "Walkers leaving per second of playback (30 steps), averaged over the last 150 "
                    "to 179 steps, or over all if there are fewer. Trajectories use physical time: "
                    "multiply by body_size / 9 for walkers per physical second."},
                   {"entered", "Entered",
                    "Walkers who have come in or started on the floor, less any that an edit "
                    "removed. It equals present plus left."},
                   {"left", "Left",
                    "Walkers who have gone out through any corridor since step 0."}},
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

class Crowd final : public Model {
 public:
  Crowd() : Model(describe_crowd()) {}

  void settle(Params& params, std::uint64_t /*seed*/) const override {
    Floor(params).check_ways_out();
  }

  void start(World& /*world*/) const override {}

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
    if (brush.tool == "wall") {
      edit(world, "walls", with_wall_drawn(world.params, brush));
    } else if (brush.tool == "erase") {
      edit(world, "walls", with_walls_erased(world.params["walls"], brush));
    } else if (brush.tool == "move") {
      if (brush.begins) grab(world, brush);
      edit(world, "groups", with_held_dragged(world, brush));
    } else {
      const Floor floor(world.params);
      lattice::push_agents(world.particles.write(), floor.room(), brush);
    }
  }

  std::vector<double> measure(const World& world) const override {
    return {static_cast<double>(world.particles.size()),
            tally::waiting_share(world.particles.read()), tally::outflow(world),
            tally::entered(world), world.scalar(tally::left)};
  }

  std::vector<Advice> advise(const World& world) const override { return progress::advice(world); }

  Fate judge(const World& world) const override {
    return tally::waiting_share(world.particles.read()) > 0.98 ? Fate::frozen : Fate::lively;
  }

  Drawing draw(const World& world) const override { return draw_crowd(world); }

 private:
  /// Changes the floor plan, or throws InputError and changes nothing.
  void edit(World& world, const char* key, const Value& value) const {
    if (value == world.params[key]) return;
    const std::vector<Change> changes{{key, value}};
    edit_world(world, *this, edit_params(*this, world.params, changes, world.seed));
  }
};

}  // namespace

const Model& model() {
  static const Crowd crowd;
  return crowd;
}

}  // namespace motes::crowd
