#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "models/life/life.hpp"
#include "motes/parallel.hpp"

namespace motes::life {
namespace {

struct Placement {
  Vec3 size;
  float species;
  float species_count;
  Random random;

  bool has_depth() const { return size.z > 0; }
  /// Each species has an equal band of the range 0 to 1. This is a random number within its band.
  float in_own_band() { return (species + random.unit()) / species_count; }
  /// The radius that encloses this share of the unit disc or ball.
  float radius_of(float share) const {
    return has_depth() ? static_cast<float>(side_of(share, 3)) : std::sqrt(share);
  }
  Vec3 in_disc_or_ball() { return has_depth() ? in_ball(random) : random.in_disc(); }
  /// `offset` is in the unit disc or ball, which is scaled to nearly fill the world.
  Vec3 around_center(Vec3 offset) const {
    return size * 0.5f +
           offset * (0.48f * std::min({size.x, size.y, has_depth() ? size.z : size.x}));
  }
  /// With depth, `turns` is the longitude and the latitude is random.
  Vec3 polar(float radius, float turns) {
    const float z = has_depth() ? random.between(-1, 1) : 0;
    return around_center((on_circle(turns) * std::sqrt(1 - z * z) + Vec3{0, 0, z}) * radius);
  }
};

struct Layout {
  const char* name;
  Vec3 (*place)(Placement&);
};

// The order of evaluation matters, so two random numbers share an expression only within braces.
constexpr std::array<Layout, 8> layouts{{
    {"uniform",
     [](Placement& p) {
       return Vec3{p.size.x * p.random.unit(), p.size.y * p.random.unit(),
                   p.size.z * p.random.unit()};
     }},
    {"disc", [](Placement& p) { return p.around_center(p.in_disc_or_ball() * 0.85f); }},
    {"ring",
     [](Placement& p) {
       const float radius = p.random.between(0.7f, 0.95f);
       return p.polar(radius, p.random.unit());
     }},
    {"target",
     [](Placement& p) {
       const float radius = p.radius_of(p.in_own_band());
       return p.polar(radius, p.random.unit());
     }},
    {"wheel",
     [](Placement& p) {
       const float radius = p.radius_of(p.random.unit());
       return p.polar(radius, p.in_own_band());
     }},
    {"spiral",
     [](Placement& p) {
       const float radius = p.radius_of(p.random.unit());
       return p.polar(radius, radius + (p.species + 0.5f * p.random.unit()) / p.species_count);
     }},
    {"stripes",
     [](Placement& p) {
       return Vec3{p.size.x * p.in_own_band(), p.size.y * p.random.unit(),
                   p.size.z * p.random.unit()};
     }},
    {"islands",
     [](Placement& p) {
       const float radius = std::min(0.35f, 1.8f / p.species_count);
       return p.around_center(on_circle(p.species / p.species_count) * (1 - radius) +
                              p.in_disc_or_ball() * radius);
     }},
}};

void lay_out_in(const Mask& mask, World& world) {
  const Box box = domain_of(world.params).box;
  const std::vector<std::uint8_t> colors =
      place_in_mask(world, mask, box.center(), cell_size_to_fit(mask, box));
  if (mask.colors.size() == 1 || !world.params["shape_colors"].flag()) return;
  Particles& particles = world.particles.write();
  const std::size_t count = species_count_in(world.params);
  std::ranges::transform(colors, particles[species_column(particles)].begin(),
                         [&](std::uint8_t color) { return static_cast<float>(color % count); });
}

}  // namespace

std::vector<std::string> layout_names() { return names_in(layouts); }

void lay_out(World& world) {
  if (const std::optional<Mask> mask = start_mask(world.params)) return lay_out_in(*mask, world);
  const Layout& layout = layouts.at(static_cast<std::size_t>(world.params.choice("layout")));
  const Placement common{world_size(world.params), 0, world.params["species"].real(),
                         world.random("layout")};
  Particles& particles = world.particles.write();
  parallel_for(particles.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      Placement placement{common.size, particles[species_column(particles)][row],
                          common.species_count, common.random.of(row)};
      particles.set_position(row, layout.place(placement));
    }
  });
}

}  // namespace motes::life
