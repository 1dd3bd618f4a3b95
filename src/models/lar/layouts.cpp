#include "lar.hpp"
#include "motes/parallel.hpp"
#include "motes/shape.hpp"
#include "motes/space.hpp"

namespace motes::lar {
namespace {

/// How many particles a row of the grid has.
std::size_t grid_side(const Particles& particles) {
  const double exact = side_of(static_cast<double>(particles.size()), particles.dimensions());
  return static_cast<std::size_t>(std::ceil(exact - 1e-9));
}

Vec3 grid_position(std::size_t index, std::size_t side, std::size_t dimensions) {
  Vec3 position;
  for (std::size_t axis = 0; axis < dimensions; ++axis, index /= side)
    position[axis] =
        (static_cast<float>(index % side) + 0.5f) * (1 / static_cast<float>(side)) - 0.5f;
  return position;
}

Vec3 random_position(const std::string& layout, Random random, bool has_depth) {
  if (layout == "disc") return (has_depth ? in_ball(random) : random.in_disc()) * 0.5f;
  if (layout == "ring") {
    const float radius = random.between(0.4f, 0.5f);
    const Vec3 flat = on_circle(random.unit()) * radius;
    return {flat.x, flat.y, random.between(-0.05f, 0.05f)};
  }
  return {random.between(-0.5f, 0.5f), random.between(-0.5f, 0.5f), random.between(-0.5f, 0.5f)};
}

}  // namespace

void lay_out(World& world) {
  Particles& particles = world.particles.write();
  const std::string& layout = world.params["layout"].text();
  const float size = world.params["layout_size"].real();
  if (const std::optional<Mask> mask = start_mask(world.params)) {
    // A thin shape that only fitted the square would be so dense that it burst.
    place_in_mask(world, *mask, {}, size / std::sqrt(static_cast<float>(mask->filled().size())));
    return;
  }
  const std::size_t dimensions = particles.dimensions();
  const std::size_t side = grid_side(particles);
  const Random random = world.random("layout");
  parallel_for(particles.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const Vec3 position = layout == "grid"
                                ? grid_position(i, side, dimensions)
                                : random_position(layout, random.of(i), dimensions == 3);
      particles.set_position(i, position * size);
    }
  });
}

}  // namespace motes::lar
