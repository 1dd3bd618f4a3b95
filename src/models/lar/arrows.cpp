#include <algorithm>

#include "lar.hpp"
#include "motes/marks.hpp"
#include "motes/parallel.hpp"

namespace motes::lar {
namespace {

constexpr std::size_t max_arrows = 1000;
constexpr Color pull_color{74, 222, 128};
constexpr Color push_color{255, 92, 92};

/// Forces span many powers of ten, so length grows with the square root, up to eight radii.
Mark arrow(Vec3 from, Vec3 force, float radius, Color color) {
  const float strength = length(force);
  const float reach = radius * std::min(8.0f, 1 + 30 * std::sqrt(strength / radius));
  const Vec3 to = strength > 0 && radius > 0 ? from + force * (reach / strength) : from;
  return arrow_mark(from, to, color, 2);
}

}  // namespace

void add_force_arrows(const World& world, Drawing& drawing) {
  const Particles& particles = world.particles.read();
  const auto real = [&](std::string_view key) { return world.params[key].real(); };
  const bool uses_ranges = world.params["use_ranges"].flag();
  const float pull_range = uses_ranges ? real("attraction_range") : reach_of(world.params);
  const float push_range = uses_ranges ? real("repulsion_range") : reach_of(world.params);
  const float min_distance = std::max(real("min_distance"), 1e-4f);
  const float lead = world.params["update"].text() == "parallel" ? real("lead") : 0;
  const float radius = real("particle_radius");

  std::vector<std::uint32_t> rows = particles.rows_by_id();
  rows.resize(std::min(rows.size(), max_arrows));
  std::vector<Mark> arrows(2 * rows.size());
  parallel_each(rows.size(), [&](std::size_t i) {
    const Vec3 at = particles.position(rows[i]);
    Vec3 pull;
    Vec3 push;
    for (std::size_t other = 0; other < particles.size(); ++other) {
      const Vec3 offset = particles.position(other) + particles.velocity(other) * lead - at;
      const float distance = length(offset);
      if (distance > std::max(pull_range, push_range) || distance <= min_distance ||
          other == rows[i])
        continue;
      const Vec3 inverse_square = offset * (1 / (distance * distance * distance));
      if (distance <= pull_range) pull = pull + inverse_square;
      if (distance <= push_range) push = push - inverse_square;
    }
    arrows[2 * i] = arrow(at, pull * real("attraction"), radius, pull_color);
    arrows[2 * i + 1] = arrow(at, push * real("repulsion"), radius, push_color);
  });
  std::erase_if(arrows, [](const Mark& mark) { return mark.from == mark.to; });
  drawing.above = std::move(arrows);
  drawing.legend = {{Mark::Shape::arrow, pull_color, "Attraction"},
                    {Mark::Shape::arrow, push_color, "Repulsion"}};
}

}  // namespace motes::lar
