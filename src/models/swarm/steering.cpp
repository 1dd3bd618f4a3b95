#include "models/swarm/steering.hpp"

#include <numbers>

#include "models/lattice/agents.hpp"
#include "motes/parallel.hpp"
#include "motes/tools.hpp"

namespace motes::swarm {

using lattice::Cell;

namespace {

constexpr double free_sight_distance = 20;
constexpr double free_sight_degrees = 90;

Vec3 unit_or_zero(Vec3 vector) {
  const float size = length(vector);
  return size > 0 ? Vec3{vector.x / size, vector.y / size} : Vec3{};
}

bool is_attracting(const World& world) { return world.brush && world.brush->tool == "attract"; }

}  // namespace

Vec3 goal_of(const World& world) {
  const lattice::Field field = field_of(world.params);
  const Vec3 circling = field.bounds().center() +
                        on_circle(world.scalar(goal_turns_key)) * world.params["goal_orbit"].real();
  const Vec3 goal = world.brush && is_attracting(world) ? world.brush->at : circling;
  return center_of(field.clamped(lattice::cell_at(goal)));
}

/// The angle is kept and not derived from the step, so that moving a slider causes no jump.
void turn_goal(World& world) {
  double& turns = world.scalars[goal_turns_key];
  turns += world.params["goal_speed"].number() / (2 * std::numbers::pi);
  turns -= std::floor(turns);
}

Perception::Perception(const World& world, const lattice::Neighborhood& neighborhood)
    : neighborhood_(neighborhood),
      field_(field_of(world.params)),
      views_(lattice::sights_of(world.params["view_distance"].number(),
                                world.params["view_angle"].number())),
      neighbors_(static_cast<std::size_t>(world.params["neighbors"].integer())),
      gradient_length_(world.params["gradient"].flag() ? world.params["gradient_length"].real()
                                                       : 0),
      bias_(world.params["manipulator_bias"].real()),
      goal_(goal_of(world)),
      random_(world.random("wish")),
      visible_(neighborhood.size()) {
  if (world.params["variable_speed"].flag())
    forward_sights_ = lattice::sights_of(free_sight_distance, free_sight_degrees);
  const Particles& boids = world.particles.read();
  parallel_for(visible_.size(), 8192, [&](std::size_t begin, std::size_t end) {
    for (std::size_t slot = begin; slot < end; ++slot) {
      const std::size_t row = neighborhood.row(slot);
      visible_[slot] = {static_cast<std::uint8_t>(heading_of(boids, row)),
                        boids[columns::hurried][row] != 0, is_manipulator(boids, row)};
    }
  });
  // Without manipulators the tool would do nothing, so the boids under it act as manipulators.
  const auto manipulates = [](const VisibleState& visible) { return visible.manipulates; };
  if (world.brush && is_attracting(world) &&
      std::none_of(visible_.begin(), visible_.end(), manipulates)) {
    lead_radius_ = world.brush->radius;
    bias_ = world.brush->strength;
  }
}

Group Perception::group_of(std::size_t slot, Scratch& scratch, int guess) const {
  Group group{.members = neighborhood_.nearest(slot, views_[visible_[slot].heading], neighbors_,
                                               guess, scratch)};
  if (group.members.empty()) return group;
  // Whole numbers add up the same in any order, and cancel exactly.
  const Cell at = neighborhood_.cell(slot);
  Cell offsets;
  Cell headings;
  Cell diagonals;
  for (const auto& member : group.members) {
    const VisibleState visible = visible_[member.slot];
    const Cell step = lattice::step_of(visible.heading);
    offsets = offsets + field_.offset(at, neighborhood_.cell(member.slot));
    headings = headings + step;
    diagonals = diagonals + step * (visible.heading % 2);
    group.hurried += visible.hurried ? 1 : 0;
    group.farthest2 = std::max(group.farthest2, member.distance2());
  }
  const auto size = static_cast<float>(group.members.size());
  group.center = {static_cast<float>(offsets.x) / size, static_cast<float>(offsets.y) / size};
  group.course =
      unit_or_zero(center_of(headings - diagonals) + center_of(diagonals) * lattice::unit_of(1).x);
  if (group.members.size() < neighbors_) group.farthest2 = views_[0].distance2();
  return group;
}

bool Perception::seeks_goal(std::size_t slot) const {
  return visible_[slot].manipulates ||
         (lead_radius_ > 0 && length(center_of(neighborhood_.cell(slot)) - goal_) < lead_radius_);
}

Vec3 Perception::aim_of(std::size_t slot, const Group& group, Steering& steering) const {
  const std::uint8_t heading = visible_[slot].heading;
  steering = {.direction = heading,
              .has_free_sight = !forward_sights_.empty() &&
                                !neighborhood_.sees_anyone(slot, forward_sights_[heading]),
              .group_hurried = 2 * group.hurried > group.members.size()};
  Vec3 target = target_of(group);
  Rule reason = target == group.center ? Rule::cohesion : Rule::alignment;
  if (seeks_goal(slot)) {
    const Cell to_goal = field_.offset(neighborhood_.cell(slot), lattice::cell_at(goal_));
    target = unit_or_zero(target) + unit_or_zero(center_of(to_goal)) * bias_;
    reason = Rule::manipulation;
  }
  if (target != Vec3{}) steering.reason = reason;
  return target;
}

void Perception::turn(std::size_t slot, double bearing_of_aim, Steering& steering) const {
  if (steering.reason == Rule::persistence) return;
  // Rounding to the nearest direction would lock the swarm into straight columns.
  const double dithered = bearing_of_aim + random_.of(neighborhood_.id(slot)).unit();
  steering.direction = static_cast<std::uint8_t>(static_cast<int>(dithered) % lattice::directions);
}

}  // namespace motes::swarm
