#include <memory>

#include "models/lattice/agents.hpp"
#include "models/swarm/moves.hpp"
#include "models/swarm/path.hpp"
#include "motes/parallel.hpp"

namespace motes::swarm {

namespace {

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
  lattice::Neighborhood neighborhood_;
  Moves moves_;
  std::vector<Boid> boids_;           ///< By slot.
  std::vector<std::uint32_t> slots_;  ///< By row.
  std::vector<int> last_reach2_;      ///< By row: where to begin the search for the group.
};

}  // namespace

Stepper make_stepper() {
  return [stepper = std::make_shared<SwarmStepper>()](World& world, PassRunner&) {
    stepper->step(world);
  };
}

}  // namespace motes::swarm
