#include <algorithm>

#include "models/flock/flock.hpp"

namespace motes::flock {

void initialize_bird(const World& world, Particles& birds, std::size_t row) {
  Random random = Random(world.seed, "temper").of(birds.ids()[row]);
  const bool hunts = is_predator(birds, row);
  const float speed = length(birds.velocity(row));
  birds.set_vector(
      column::heading, row,
      speed > 1e-12f && std::isfinite(speed) ? birds.velocity(row) * (1 / speed) : Vec3{1, 0, 0});
  for (const std::size_t each : {column::crowding, column::tightness, column::drive})
    birds[each][row] = 1;
  birds[column::slowest][row] = random.between(1, 1.5f);
  birds[column::fastest][row] = hunts ? random.between(4, 4.5f) : random.between(2.5f, 4);
  birds[column::size][row] = hunts ? 5 : 1;
  birds[column::settled][row] = 0;
}

std::size_t population(const Particles& birds, bool predators) {
  const auto species = birds[column::species];
  return static_cast<std::size_t>(
      std::count(species.begin(), species.end(), predators ? 1.0f : 0.0f));
}

void set_population(World& world, bool predators, std::size_t count) {
  Particles& birds = world.particles.write();
  const std::size_t present = population(birds, predators);
  if (present > count) {
    std::vector<std::uint32_t> ids;
    for (std::size_t row = 0; row < birds.size(); ++row) {
      if (is_predator(birds, row) == predators) ids.push_back(birds.ids()[row]);
    }
    std::sort(ids.begin(), ids.end());
    birds.erase_if([&](std::size_t row) {
      return is_predator(birds, row) == predators && birds.ids()[row] >= ids[count];
    });
    return;
  }
  const bool flat = world.params["flatten"].flag();
  const Random random = world.random("hatch");
  for (std::size_t row = birds.append(count - present); row < birds.size(); ++row) {
    Random own = random.of(birds.ids()[row]);
    const auto direction = [&] { return flat ? on_circle(own.unit()) : own.on_sphere(); };
    const float distance = predators ? own.between(500, 750) : own.between(100, 200);
    birds.set_position(row, direction() * distance);
    birds.set_velocity(row, direction());
    birds[column::species][row] = predators ? 1 : 0;
    initialize_bird(world, birds, row);
  }
}

void remove_eaten(World& world) {
  const std::size_t eaten = world.particles.count_where(column::size, 0);
  if (eaten == 0) return;
  world.particles.erase_where(column::size, 0);
  world.scalars[caught_key] += static_cast<double>(eaten);
}

}  // namespace motes::flock
