#include <memory>
#include <numeric>

#include "models/lattice/agents.hpp"
#include "models/swarm/occupants.hpp"
#include "models/swarm/path.hpp"
#include "models/swarm/rules.hpp"
#include "motes/cancel.hpp"
#include "motes/parallel.hpp"
#include "motes/tools.hpp"

namespace motes::swarm {

using lattice::Cell;
using lattice::Direction;

namespace {

/// A boid hurries away from one that is closer than this.
constexpr int alarm_distance = 3;
/// The bins hold the places at the start of the step, and a boid may have moved twice since.
constexpr int search_steps = separation_steps + 2;
constexpr lattice::Area search_area{{-search_steps, -search_steps}, {search_steps, search_steps}};
/// The weight of a step in the course, which makes it as smooth as a mean of 50 steps.
constexpr float course_weight = 2.0f / 51;

/// A boid during a step, in 16 bytes.
struct Boid {
  Cell at;
  Steering steering;
  std::uint8_t heading;
  Rule rule = Rule::none;
  bool hurried = false;
  bool collided = false;
};

/// The boids within two steps of a cell, as the bits of a square of 5 x 5.
class CloseCells {
 public:
  void add(Cell offset) { bits_ |= steps_across(offset) <= 2 ? bit_of(offset) : 0; }
  bool has(Cell offset) const { return (bits_ & bit_of(offset)) != 0; }
  bool has_any_beside(Cell offset) const {
    return std::any_of(lattice::steps.begin(), lattice::steps.end(),
                       [&](Cell step) { return has(offset + step); });
  }

 private:
  static unsigned bit_of(Cell offset) { return 1U << ((5 * offset.y + offset.x + 12) & 31); }

  unsigned bits_ = 0;
};

class SwarmStepper {
 public:
  void step(World& world) {
    Particles& particles = world.particles.write();
    lattice::sort_by_id(particles);
    field_ = field_of(world.params);
    repeller_ = world.brush && world.brush->tool == "repel" ? world.brush : std::nullopt;
    neighborhood_.index(particles, field_);
    is_dense_ = Occupants::suits(field_, particles.size());
    if (is_dense_) occupants_.index(neighborhood_, field_);
    choose_steering(world);
    move_in_turn(world);
    write_back(particles);
    turn_goal(world);
    record_path(world);
  }

 private:
  void choose_steering(const World& world) {
    const Perception perception(world, neighborhood_);
    const Particles& particles = world.particles.read();
    boids_.resize(particles.size());
    slots_.resize(particles.size());
    last_reach2_.resize(particles.size());
    parallel_for(particles.size(), 128, [&](std::size_t begin, std::size_t end) {
      Perception::Scratch scratch;
      for (std::size_t slot = begin; slot < end; ++slot) {
        const std::size_t row = neighborhood_.row(slot);
        int& reach2 = last_reach2_[row];
        const int guess = reach2 + reach2 / 4 + std::min(reach2 + 16, 40);
        const Group group = perception.group_of(slot, scratch, guess);
        reach2 = group.farthest2;
        boids_[slot] = {.at = neighborhood_.cell(slot),
                        .steering = perception.steering_of(slot, group),
                        .heading = perception.heading(slot)};
        slots_[row] = static_cast<std::uint32_t>(slot);
      }
    });
  }

  void move_in_turn(const World& world) {
    turns_ = slots_;
    Random shuffle = world.random("turns");
    for (std::size_t left = turns_.size(); left > 1; --left) {
      if (left % lattice::agents_between_checks == 0) throw_if_canceled();
      const auto drawn = static_cast<std::size_t>(shuffle.below(static_cast<int>(left)));
      std::swap(turns_[left - 1], turns_[drawn]);
    }
    const bool variable_speed = world.params["variable_speed"].flag();
    const Random ties = world.random("ties");
    for (std::size_t turn = 0; turn < turns_.size(); ++turn) {
      if (turn % lattice::agents_between_checks == 0) throw_if_canceled();
      prefetch_after(turn);
      const std::uint32_t slot = turns_[turn];
      Boid& boid = boids_[slot];
      Random random = ties.of(neighborhood_.id(slot));
      const bool alarmed = move(slot, random) < alarm_distance * alarm_distance;
      if (!variable_speed) continue;
      // Otherwise a lone boid would turn from the edge and back again in each step, forever.
      if (boid.rule == Rule::boundary && boid.steering.reason == Rule::persistence)
        boid.steering.direction = boid.heading;
      boid.hurried = alarmed || boid.steering.has_free_sight;
      if (boid.hurried || boid.steering.group_hurried) move(slot, random);
    }
  }

  /// The shuffle jumps all over memory, so what the next turns read is fetched ahead.
  void prefetch_after(std::size_t turn) const {
    if (turn + 8 >= turns_.size()) return;
    __builtin_prefetch(&boids_[turns_[turn + 8]]);
    if (is_dense_) {
      occupants_.prefetch(boids_[turns_[turn + 4]].at);
      return;
    }
    neighborhood_.for_each_run(boids_[turns_[turn + 4]].at, search_area,
                               [&](std::uint32_t begin, std::uint32_t /*end*/, Cell /*origin*/) {
                                 __builtin_prefetch(boids_.data() + begin);
                               });
  }

  /// Calls `visit(slot, offset)` for boids within `separation_steps`: at least for the nearest, and
  /// for all within two steps.
  template <class Visit>
  void for_each_close_to(std::uint32_t slot, const Visit& visit) const {
    const Cell at = boids_[slot].at;
    if (is_dense_) return occupants_.for_each_closest(at, visit);
    neighborhood_.for_each_run(at, search_area, [&](std::uint32_t begin, std::uint32_t end, Cell) {
      for (std::uint32_t other = begin; other < end; ++other) {
        const Cell offset = field_.offset(at, boids_[other].at);
        if (steps_across(offset) <= separation_steps && other != slot) visit(other, offset);
      }
    });
  }

  /// One move against the others' live positions. Returns the squared distance of the boid that it
  /// separated from, or a large number.
  int move(std::uint32_t slot, Random& random) {
    Boid& boid = boids_[slot];
    CloseCells close_cells;
    std::uint64_t nearest_rank = std::numeric_limits<std::int64_t>::max();
    std::uint32_t nearest = slot;
    for_each_close_to(slot, [&](std::uint32_t other, Cell offset) {
      close_cells.add(offset);
      if (static_cast<std::uint64_t>(length2(offset)) > nearest_rank >> 32U) return;
      const auto rank =
          static_cast<std::uint64_t>(length2(offset)) << 32U | neighborhood_.id(other);
      if (rank < nearest_rank) nearest = other;
      nearest_rank = std::min(rank, nearest_rank);
    });

    const Decision decision =
        decide(field_, situation_of(slot, nearest, close_cells), boid.steering);
    boid.rule = decision.rule;
    if (decision.directions.empty()) {
      boid.collided = true;
    } else {
      boid.heading = static_cast<std::uint8_t>(decision.directions.any(random));
      const Cell to = field_.wrapped(boid.at + lattice::step_of(boid.heading));
      if (is_dense_) occupants_.move(boid.at, to);
      boid.at = to;
      boid.collided = nearest != slot && close_cells.has_any_beside(lattice::step_of(boid.heading));
    }
    return static_cast<int>(nearest_rank >> 32U);
  }

  Situation situation_of(std::uint32_t slot, std::uint32_t nearest, CloseCells close_cells) const {
    Situation situation{.at = boids_[slot].at};
    for (Direction way = 0; way < lattice::directions; ++way) {
      const Cell step = lattice::step_of(way);
      if (!close_cells.has(step) && (field_.wraps || field_.contains(situation.at + step)))
        situation.free.add(way);
    }
    if (const Boid& other = boids_[nearest]; nearest != slot)
      situation.too_near = field_.offset(situation.at, other.at) + lattice::step_of(other.heading);
    if (repeller_) {
      const Vec3 offset = repeller_->at - center_of(situation.at);
      if (length(offset) < repeller_->radius) situation.pointer = offset;
    }
    return situation;
  }

  void write_back(Particles& particles) const {
    parallel_for(boids_.size(), 4096, [&](std::size_t begin, std::size_t end) {
      for (std::size_t row = begin; row < end; ++row) {
        const Boid& boid = boids_[slots_[row]];
        const Vec3 velocity = center_of(field_.offset(lattice::cell_of(particles, row), boid.at));
        Vec3 course = particles.vector(columns::course_x, row);
        course = course + (velocity - course) * course_weight;
        particles.set_position(row, center_of(boid.at));
        particles.set_velocity(row, velocity);
        particles.set_vector(columns::course_x, row, course);
        particles[columns::bearing][row] = static_cast<float>(lattice::bearing_of(course));
        particles[columns::heading][row] = static_cast<float>(boid.heading);
        particles[columns::rule][row] = static_cast<float>(boid.rule);
        particles[columns::hurried][row] = boid.hurried ? 1 : 0;
        particles[columns::collided][row] = boid.collided ? 1 : 0;
      }
    });
  }

  lattice::Field field_;
  std::optional<Brush> repeller_;
  lattice::Neighborhood neighborhood_;
  bool is_dense_ = false;
  Occupants occupants_;               ///< Only if it is dense.
  std::vector<Boid> boids_;           ///< By slot.
  std::vector<std::uint32_t> slots_;  ///< By row.
  std::vector<std::uint32_t> turns_;  ///< Slots in the order in which they move.
  std::vector<int> last_reach2_;      ///< By row: where to begin the search for the group.
};

}  // namespace

Stepper make_stepper() {
  return [stepper = std::make_shared<SwarmStepper>()](World& world, PassRunner&) {
    stepper->step(world);
  };
}

}  // namespace motes::swarm
