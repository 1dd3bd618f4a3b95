#include <memory>

#include "models/lattice/agents.hpp"
#include "models/swarm/moves.hpp"
#include "models/swarm/path.hpp"
#include "motes/parallel.hpp"

namespace motes::swarm {

namespace {

using lattice::VectorBatch;

/// The weight of a step in the course, which makes it as smooth as a mean of 50 steps.
constexpr float course_weight = 2.0f / 51;

class SwarmStepper {
 public:
  void step(World& world) {
    Particles& particles = world.particles.write();
    lattice::sort_by_id(particles);
    field_ = field_of(world.params);
    neighborhood_.index(particles, field_);
    choose_steering(world);
    moves_.make(world, neighborhood_, boids_, slots_);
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
    reach2_.resize(particles.size());
    // On one thread, since threads that wrote all over this would take cache lines from each other.
    for (std::uint32_t slot = 0; slot < slots_.size(); ++slot)
      slots_[neighborhood_.row(slot)] = slot;
    parallel_for(particles.size(), 128, [&](std::size_t begin, std::size_t end) {
      Perception::Scratch scratch;
      for (std::size_t first = begin; first < end; first += VectorBatch::size)
        steer(perception, first, std::min(end, first + VectorBatch::size), scratch);
    });
  }

  void steer(const Perception& perception, std::size_t begin, std::size_t end,
             Perception::Scratch& scratch) {
    // The rows lie all over memory. In a loop of their own, the cache misses overlap.
    std::array<int, VectorBatch::size> guesses{};
    for (std::size_t slot = begin; slot < end; ++slot) {
      const int reach2 = last_reach2_[neighborhood_.row(slot)];
      guesses[slot - begin] = reach2 + reach2 / 4 + std::min(reach2 + 16, 40);
    }
    VectorBatch aims;
    for (std::size_t slot = begin; slot < end; ++slot) {
      const Group group = perception.group_of(slot, scratch, guesses[slot - begin]);
      reach2_[slot] = group.farthest2;
      Boid& boid = boids_[slot];
      boid = {.at = neighborhood_.cell(slot), .steering = {}, .heading = perception.heading(slot)};
      aims.set(slot - begin, perception.aim_of(slot, group, boid.steering));
    }
    const auto bearings = aims.bearings();
    for (std::size_t slot = begin; slot < end; ++slot)
      perception.turn(slot, bearings[slot - begin], boids_[slot].steering);
  }

  void write_back(Particles& particles) {
    parallel_for(boids_.size(), 4096, [&](std::size_t begin, std::size_t end) {
      for (std::size_t first = begin; first < end; first += VectorBatch::size)
        write_rows(particles, first, std::min(end, first + VectorBatch::size));
    });
  }

  /// It takes few columns at a time, since they all compete for the same sets of the cache.
  void write_rows(Particles& particles, std::size_t begin, std::size_t end) {
    std::array<Boid, VectorBatch::size> boids{};
    for (std::size_t row = begin; row < end; ++row) {
      boids[row - begin] = boids_[slots_[row]];
      last_reach2_[row] = reach2_[slots_[row]];
    }
    const auto write = [&](std::size_t column, const auto& value_of) {
      const auto values = particles[column].subspan(begin, end - begin);
      for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(value_of(i));
    };
    std::array<Vec3, VectorBatch::size> velocities{};
    for (std::size_t i = 0; i < end - begin; ++i)
      velocities[i] = center_of(field_.offset(lattice::cell_of(particles, begin + i), boids[i].at));
    VectorBatch courses;
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const auto course = particles[columns::course_x + axis].subspan(begin, end - begin);
      for (std::size_t i = 0; i < course.size(); ++i) {
        course[i] += (velocities[i][axis] - course[i]) * course_weight;
        (axis == 0 ? courses.x : courses.y)[i] = course[i];
      }
      write(axis, [&](std::size_t i) { return axis == 0 ? boids[i].at.x : boids[i].at.y; });
      write(2 + axis, [&](std::size_t i) { return velocities[i][axis]; });
    }
    const auto bearings = courses.bearings();
    write(columns::bearing, [&](std::size_t i) { return bearings[i]; });
    write(columns::heading, [&](std::size_t i) { return boids[i].heading; });
    write(columns::rule, [&](std::size_t i) { return boids[i].rule; });
    write(columns::hurried, [&](std::size_t i) { return boids[i].hurried; });
    write(columns::collided, [&](std::size_t i) { return boids[i].collided; });
  }

  lattice::Field field_;
  lattice::Neighborhood neighborhood_;
  Moves moves_;
  std::vector<Boid> boids_;           ///< By slot.
  std::vector<std::uint32_t> slots_;  ///< By row.
  std::vector<int> reach2_;       ///< By slot: the squared distance of the farthest in its group.
  std::vector<int> last_reach2_;  ///< By row: where to begin the search for the group.
};

}  // namespace

Stepper make_stepper() {
  return [stepper = std::make_shared<SwarmStepper>()](World& world, PassRunner&) {
    stepper->step(world);
  };
}

}  // namespace motes::swarm
