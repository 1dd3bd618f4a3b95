#include "models/swarm/swarm.hpp"

#include <fmt/core.h>

#include <numeric>

#include "core/text.hpp"
#include "models/lattice/agents.hpp"
#include "models/lattice/neighborhood.hpp"
#include "motes/cancel.hpp"
#include "motes/error.hpp"
#include "motes/parallel.hpp"
#include "motes/point_grid.hpp"
#include "motes/roles.hpp"
#include "motes/tools.hpp"

namespace motes::swarm {

using lattice::Cell;

namespace {

constexpr float cluster_link = 15;
constexpr std::size_t alignment_neighbors = 6;

ModelInfo describe_swarm() {
  Tool lead = attract_tool();
  lead.label = "Lead";
  lead.help = "Drag to lead the manipulators, or without any, the boids under the pointer.";
  return {
      .name = "swarm",
      .title = "Lattice swarm",
      .summary =
          "Boids step from cell to cell by rules that are ranked, not summed. What they can see "
          "decides whether they form roads, clumps, foams or flocks.",
      .credit = "After \"Swarm Behaviour - Swarm Intelligence\" by Frank Vollbrecht.",
      .showcase = "many-flocks",
      .params = param_table(),
      .view_defaults = {{"view.trail", 0.96}},
      .columns = {{"x"},
                  {"y"},
                  {"vx"},
                  {"vy"},
                  {"species"},
                  {"heading", false, {}, lattice::any_direction},
                  {"hurried", false},
                  {"rule", false, {}, Range{0, static_cast<double>(Rule::persistence)}},
                  {"collided", false},
                  {"course_x", false},
                  {"course_y", false},
                  {"bearing", false}},
      .tools = {repel_tool(),
                lead,
                {.key = "inspect",
                 .label = "Inspect",
                 .icon = Tool::Icon::inspect,
                 .shows_reach = false,
                 .help = "Click a boid to see its field of view, its group and its deciding rule."},
                add_tool(),
                erase_tool()},
      .measures = {{"alignment", "Alignment",
                    "The mean cosine between a boid's course over about 50 steps and those of its "
                    "6 nearest, seen or not: 1 if all fly one way, 0 for a random walk. It is 0 at "
                    "step 0, and means little in the first 50 steps."},
                   {"mean_speed",
                    "Mean speed",
                    "The mean distance that boids moved in the last step, in cells. A diagonal "
                    "move counts 1.41, and moving to and fro counts as much as flying on.",
                    {},
                    "cells per step"},
                   {"clusters", "Clusters",
                    "The number of connected groups of 4 or more, where boids within 15 cells are "
                    "linked. It goes by distance alone: a random scatter has chance clusters, and "
                    "a dense one is a single cluster."},
                   {"collision_share", "Colliding",
                    "The share of boids that could not move in their last turn, or moved to a cell "
                    "beside another boid. It is 0 at step 0."}},
      .scalars = {
          {{.key = goal_turns_key}, {.key = path_prefix, .limits = {0, 1e18}, .is_prefix = true}}}};
}

/// Spreads the manipulators evenly over the ids, so that their share is exact.
void choose_manipulators(Particles& boids, std::size_t first, double share) {
  for (std::size_t row = first; row < boids.size(); ++row) {
    const double id = boids.ids()[row];
    boids[columns::species][row] = std::floor((id + 1) * share) > std::floor(id * share) ? 1 : 0;
  }
}

void set_heading(Particles& boids, std::size_t row, lattice::Direction heading) {
  boids[columns::heading][row] = static_cast<float>(heading);
  boids[columns::bearing][row] = static_cast<float>(heading);
}

/// Gives the boids from row `first` on their headings, and chooses the manipulators.
void initialize_boids(World& world, std::size_t first) {
  Particles& boids = world.particles.write();
  const Random random = world.random("heading");
  for (std::size_t row = first; row < boids.size(); ++row)
    set_heading(boids, row, random.of(boids.ids()[row]).below(lattice::directions));
  choose_manipulators(boids, first, world.params["manipulator_share"].number());
}

/// Appends boids on random free cells until there are `count`.
void scatter(World& world) {
  const lattice::Field field = field_of(world.params);
  Particles& boids = world.particles.write();
  lattice::CellSet taken = lattice::cells_of(boids, field);
  const std::size_t first = boids.append(count_in(world.params) - boids.size());
  const Random random = world.random("scatter");
  int next_free_cell = 0;
  for (std::size_t row = first; row < boids.size(); ++row) {
    if (row % lattice::agents_between_checks == 0) throw_if_canceled();
    Random own = random.of(boids.ids()[row]);
    Cell cell;
    // In a field that is nearly full, the last ones take the free cells in order.
    for (int tries = 0; tries == 0 || taken.contains(cell); ++tries) {
      const int index = tries < 64 ? own.below(static_cast<int>(field.cells())) : next_free_cell++;
      cell = {index % field.width, index / field.width};
    }
    taken.insert(cell);
    boids.set_position(row, center_of(cell));
  }
  initialize_boids(world, first);
}

/// Adds boids within the brush, and keeps those that land on a free cell.
void add_boids(World& world, const Brush& brush) {
  const lattice::Field field = field_of(world.params);
  Particles& boids = world.particles.write();
  lattice::CellSet taken = lattice::cells_of(boids, field);
  const std::size_t first = add_particles(world, brush, brush.radius * brush.strength / 100);
  std::vector<bool> missed(boids.size());
  for (std::size_t row = first; row < boids.size(); ++row) {
    const Cell cell = lattice::cell_at(boids.position(row));
    boids.set_position(row, center_of(cell));
    missed[row] = !field.contains(cell) || taken.contains(cell);
    if (!missed[row]) taken.insert(cell);
  }
  boids.erase_if([&](std::size_t row) { return missed[row]; });
  initialize_boids(world, first);
}

/// The id of the boid nearest to the brush's center, or -1 if none is within it.
double id_under(const Particles& boids, const Brush& brush) {
  std::pair<float, double> nearest{brush.radius, -1};
  for (std::size_t row = 0; row < boids.size(); ++row)
    nearest = std::min(nearest, {length(boids.position(row) - brush.at), boids.ids()[row]});
  return nearest.second;
}

double alignment_of(const Particles& boids, const lattice::Field& field) {
  if (boids.size() < 2) return 0;
  lattice::Neighborhood neighborhood;
  neighborhood.index(boids, field);
  const lattice::Sight all_around(0, 2 * lattice::max_side, 360);
  std::vector<Vec3> courses(boids.size());
  parallel_for(boids.size(), 8192, [&](std::size_t begin, std::size_t end) {
    for (std::size_t slot = begin; slot < end; ++slot) {
      const Vec3 course = boids.vector(columns::course_x, neighborhood.row(slot));
      courses[slot] = course * (1 / std::max(length(course), 1e-9f));
    }
  });
  std::vector<double> cosines(boids.size());
  parallel_for(boids.size(), 1024, [&](std::size_t begin, std::size_t end) {
    lattice::Neighborhood::Scratch scratch;
    // The search starts at the reach that the last boid needed. A fixed one would take in more
    // boids the denser the swarm is.
    int reach2 = 0;
    for (std::size_t slot = begin; slot < end; ++slot) {
      const int guess = std::min(2 * reach2 + 4, 200);
      const auto others =
          neighborhood.nearest(slot, all_around, alignment_neighbors, guess, scratch);
      // The sum must not depend on where the search started.
      std::sort(others.begin(), others.end());
      reach2 = others.back().distance2();
      for (const auto& other : others) cosines[slot] += dot(courses[slot], courses[other.slot]);
      cosines[slot] /= static_cast<double>(others.size());
    }
  });
  return std::accumulate(cosines.begin(), cosines.end(), 0.0) / static_cast<double>(boids.size());
}

class Swarm final : public Model {
 public:
  Swarm() : Model(describe_swarm()) {}

  void settle(Params& params, std::uint64_t /*seed*/) const override {
    const lattice::Field field = field_of(params);
    const std::size_t count = count_in(params);
    if (count <= field.cells()) return;
    throw InputError(fmt::format("count is {}, but a field of {} x {} has only {} cells",
                                 with_commas(count), field.width, field.height,
                                 with_commas(field.cells())));
  }

  void start(World& world) const override {
    settle(world.params, world.seed);  // A particle file sets the count after settling.
    scatter(world);
  }

  void adopt(World& world) const override {
    Particles& boids = world.particles.write();
    lattice::adopt_agents(boids, {field_of(world.params)}, columns::species, 2);
    for (std::size_t row = 0; row < boids.size(); ++row) {
      if (boids.velocity(row) != Vec3{})
        set_heading(boids, row, lattice::direction_nearest(boids.velocity(row)));
    }
  }

  void adapt(World& world, const Params& before) const override {
    Particles& boids = world.particles.write();
    const lattice::Field field = field_of(world.params);
    boids.keep_oldest(count_in(world.params));
    // Boids outside a field that has shrunk are replaced by new ones.
    boids.erase_if([&](std::size_t row) { return !field.contains(lattice::cell_of(boids, row)); });
    scatter(world);
    if (const Value& share = world.params["manipulator_share"];
        share != before["manipulator_share"])
      choose_manipulators(boids, 0, share.number());
  }

  Stepper stepper(const Params& /*params*/) const override { return make_stepper(); }

  void dab(World& world, const Brush& brush) const override {
    if (brush.tool == "inspect") {
      if (brush.begins) world.params.set("view.selected", id_under(world.particles.read(), brush));
    } else if (brush.tool == "add") {
      add_boids(world, brush);
    } else if (brush.tool == "erase") {
      erase_particles(world.particles.write(), brush);
    } else {
      lattice::push_agents(world.particles.write(), {field_of(world.params)}, brush);
    }
  }

  std::vector<double> measure(const World& world) const override {
    const Particles& boids = world.particles.read();
    const lattice::Field field = field_of(world.params);
    const auto collided = boids[columns::collided];
    return {alignment_of(boids, field), mean_speed(boids),
            static_cast<double>(PointGrid(boids, cluster_link, field.domain()).clusters(4).count),
            std::accumulate(collided.begin(), collided.end(), 0.0) /
                std::max(1.0, static_cast<double>(boids.size()))};
  }

  std::vector<Change> resized(const Params& params, double share) const override {
    return {scaled(params, "count", share), scaled(params, "world_width", std::sqrt(share)),
            scaled(params, "world_height", std::sqrt(share)),
            scaled(params, "goal_orbit", std::sqrt(share))};
  }

  float link_distance(const Params& /*params*/) const override { return cluster_link; }

  Fate judge(const World& world) const override {
    const std::vector<double> measures = measure(world);
    const double alignment = measures[0];
    if (mean_speed(world.particles.read()) < 0.2) return Fate::frozen;
    return alignment < 0.1 && measures[2] < 3 ? Fate::gas : Model::judge(world);
  }

  Drawing draw(const World& world) const override { return draw_swarm(world); }
};

}  // namespace

const Model& model() {
  static const Swarm swarm;
  return swarm;
}

}  // namespace motes::swarm
