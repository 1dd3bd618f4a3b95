#include "core/creatures/picking.hpp"

#include <algorithm>

#include "core/creatures/body.hpp"
#include "core/creatures/editing.hpp"
#include "core/neighborhoods.hpp"
#include "motes/point_tree.hpp"
#include "motes/tools.hpp"

namespace motes {
namespace {

/// A zoomed-out outline may cover more copies of the world, but then it hardly misses a particle.
constexpr int max_images_per_axis = 4;

/// A particle counts as packed if it has this share of the links that those at the click have, but
/// it never needs more than the maximum. Both count the particle itself.
constexpr std::size_t packed_divisor = 3;
constexpr std::size_t max_packed_links = 9;

/// By the winding number, so that a lasso that overlaps itself has no hole.
bool encloses(std::span<const Vec3> outline, Vec3 point) {
  int windings = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec3 from = outline[i] - point;
    const Vec3 to = outline[(i + 1) % outline.size()] - point;
    if ((from.y <= 0) == (to.y <= 0)) continue;
    const bool rises = to.y > 0;
    if ((from.x * to.y > from.y * to.x) == rises) windings += rises ? 1 : -1;
  }
  return windings != 0;
}

bool covers(const Box& box, Vec3 point) {
  return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y &&
         point.y <= box.max.y;
}

ParticleIds ids_where(const Particles& particles, const std::function<bool(Vec3)>& holds_at) {
  std::vector<std::uint32_t> rows;
  for (std::uint32_t row = 0; row < particles.size(); ++row) {
    if (holds_at(particles.position(row))) rows.push_back(row);
  }
  return ids_of(particles, rows);
}

std::vector<std::uint32_t> rows_linked_to(const Particles& particles, std::size_t row, float link,
                                          const Domain& domain) {
  const std::vector<std::uint32_t> labels = cluster_labels(particles, link, domain);
  std::vector<std::uint32_t> rows;
  for (std::uint32_t other = 0; other < labels.size(); ++other) {
    if (labels[other] == labels[row]) rows.push_back(other);
  }
  return rows;
}

std::size_t count_around(const PointTree& tree, Vec3 center, float radius,
                         std::span<const Vec3> image_shifts) {
  std::size_t count = 0;
  for (const Vec3 shift : image_shifts) count += tree.count_within(center + shift, radius);
  return count;
}

/// As in DBSCAN, links lead on only through tightly packed particles, and the result includes their
/// fringe. So a chain of strays does not join two creatures.
ParticleIds dense_part(const Particles& group, Vec3 clicked, float link, const Domain& domain) {
  const std::vector<Vec3> shifts = domain.image_shifts();
  const PointTree tree(group);
  std::vector<std::size_t> links(group.size());
  std::uint32_t densest = 0;
  std::size_t most_links = 0;
  for (std::uint32_t row = 0; row < group.size(); ++row) {
    links[row] = count_around(tree, group.position(row), link, shifts);
    const bool is_at_click = length(domain.minimum_image(group.position(row) - clicked)) <= link;
    if (!is_at_click || links[row] <= most_links) continue;
    densest = row;
    most_links = links[row];
  }
  std::vector<std::uint32_t> packed_rows{densest};
  for (std::uint32_t row = 0; row < group.size(); ++row) {
    if (row != densest && links[row] >= std::min(most_links / packed_divisor, max_packed_links))
      packed_rows.push_back(row);
  }
  const Particles packed = copy_rows(group, packed_rows);
  const PointTree core(copy_rows(packed, rows_linked_to(packed, 0, link, domain)));
  return ids_where(group, [&](Vec3 position) {
    return position == clicked || count_around(core, position, link, shifts) > 0;
  });
}

}  // namespace

ParticleIds ids_inside(const Particles& particles, std::span<const Vec3> outline,
                       const Domain& domain) {
  const Box bounds = Body::bounds_of(outline);
  const Vec3 period = domain.period();
  const Domain from_corner{{bounds.min, bounds.min + period}, domain.periodic};
  const auto images = [&](std::size_t axis) {
    if (period[axis] == 0) return 1;
    return 1 + static_cast<int>(
                   std::min(bounds.size()[axis] / period[axis], max_images_per_axis - 1.0f));
  };
  return ids_where(particles, [&, across = images(0), up = images(1)](Vec3 position) {
    const Vec3 first = from_corner.wrapped(position);
    for (int y = 0; y < up; ++y) {
      for (int x = 0; x < across; ++x) {
        const Vec3 image =
            first + Vec3{period.x * static_cast<float>(x), period.y * static_cast<float>(y)};
        if (covers(bounds, image) && encloses(outline, image)) return true;
      }
    }
    return false;
  });
}

ParticleIds ids_shown_inside(const Particles& particles, std::span<const Vec3> outline,
                             const std::function<Vec3(Vec3)>& project) {
  const Box bounds = Body::bounds_of(outline);
  return ids_where(particles, [&](Vec3 position) {
    const Vec3 shown = project(position);
    return covers(bounds, shown) && encloses(outline, shown);
  });
}

std::optional<std::size_t> row_under(const Particles& particles, const Brush& brush,
                                     float body_radius, const Domain& domain) {
  std::optional<std::size_t> best;
  std::pair<float, float> best_rank{brush.radius, INFINITY};
  for (std::size_t row = 0; row < particles.size(); ++row) {
    const Vec3 position = particles.position(row);
    // In three dimensions the picture shows no images, and they would lie along the ray.
    const bool is_flat = particles.dimensions() == 2;
    const float distance =
        length(is_flat ? domain.minimum_image(position - brush.at) : offset_from(brush, position));
    const std::pair rank{std::max(distance, std::min(body_radius, brush.radius)),
                         is_flat ? distance : dot(position - brush.at, brush.ray)};
    if (!(rank < best_rank)) continue;
    best = row;
    best_rank = rank;
  }
  return best;
}

ParticleIds creature_around(const Model& model, const World& world, std::size_t row) {
  const Particles& particles = world.particles.read();
  const Domain domain = require_creature_host(model).closed_domain(world.params).value_or(Domain{});
  float link = model.link_distance(world.params);
  if (link <= 0) link = natural_link_distance(particles, domain);
  return dense_part(copy_rows(particles, rows_linked_to(particles, row, link, domain)),
                    particles.position(row), link, domain);
}

}  // namespace motes
