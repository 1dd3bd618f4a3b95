#include "models/swarm/path.hpp"

#include "models/lattice/agents.hpp"

namespace motes::swarm {
namespace {

/// The path is a ring of scalars, one for every few steps.
constexpr std::uint64_t steps_per_point = 4;
constexpr std::uint64_t path_points = 300;
const char* const path_boid = "path_boid";
const char* const path_length = "path_length";

std::string point_key(std::uint64_t number) {
  return "path_point_" + std::to_string(number % path_points);
}

bool is_recording(const World& world, std::size_t row) {
  return world.scalars.contains(path_boid) &&
         world.scalar(path_boid) == world.particles.read().ids()[row];
}

}  // namespace

std::optional<std::size_t> selected_row(const World& world) {
  const double id = world.params["view.selected"].number();
  if (id < 0) return std::nullopt;
  const auto ids = world.particles.read().ids();
  const auto found = std::find(ids.begin(), ids.end(), static_cast<std::uint32_t>(id));
  if (found == ids.end()) return std::nullopt;
  return found - ids.begin();
}

std::optional<std::size_t> followed_row(const World& world) {
  if (const auto row = selected_row(world)) return row;
  const auto ids = world.particles.read().ids();
  if (!world.params["view.path"].flag() || ids.empty()) return std::nullopt;
  return std::min_element(ids.begin(), ids.end()) - ids.begin();
}

void record_path(World& world) {
  const auto row = followed_row(world);
  if (!row || !is_recording(world, *row))
    std::erase_if(world.scalars,
                  [](const auto& entry) { return entry.first.starts_with(path_prefix); });
  if (!row || world.step % steps_per_point != 0) return;
  const Particles& boids = world.particles.read();
  const lattice::Cell cell = lattice::cell_of(boids, *row);
  world.scalars[path_boid] = boids.ids()[*row];
  const auto number = static_cast<std::uint64_t>(world.scalar(path_length));
  world.scalars[path_length] += 1;
  world.scalars[point_key(number)] = cell.y * lattice::max_side + cell.x;
}

std::vector<lattice::Cell> recorded_path(const World& world) {
  const auto row = followed_row(world);
  if (!row || !is_recording(world, *row)) return {};
  std::vector<lattice::Cell> path{lattice::cell_of(world.particles.read(), *row)};
  const auto length = static_cast<std::uint64_t>(world.scalar(path_length));
  for (std::uint64_t age = 1; age <= std::min(length, path_points); ++age) {
    const auto packed = static_cast<int>(world.scalar(point_key(length - age)));
    path.push_back({packed % lattice::max_side, packed / lattice::max_side});
  }
  return path;
}

}  // namespace motes::swarm
