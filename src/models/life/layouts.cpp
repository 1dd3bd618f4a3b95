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

  /// Each species has an equal band of the range 0 to 1. This is a random number within its band.
  float in_own_band() { return (species + random.unit()) / species_count; }
  /// `offset` is in the unit circle, which is scaled to nearly fill the world.
  Vec3 around_center(Vec3 offset) const {
    return size * 0.5f + offset * (0.48f * std::min(size.x, size.y));
  }
  Vec3 polar(float radius, float turns) const { return around_center(on_circle(turns) * radius); }
};

struct Layout {
  const char* name;
  Vec3 (*place)(Placement&);
};

// The order of evaluation matters, so two random numbers share an expression only within braces.
constexpr std::array<Layout, 8> layouts{{
    {"uniform",
     [](Placement& p) {
       return Vec3{p.size.x * p.random.unit(), p.size.y * p.random.unit()};
     }},
    {"disc", [](Placement& p) { return p.around_center(p.random.in_disc() * 0.85f); }},
    {"ring",
     [](Placement& p) {
       const float radius = p.random.between(0.7f, 0.95f);
       return p.polar(radius, p.random.unit());
     }},
    {"target",
     [](Placement& p) {
       const float radius = std::sqrt(p.in_own_band());
       return p.polar(radius, p.random.unit());
     }},
    {"wheel",
     [](Placement& p) {
       const float radius = std::sqrt(p.random.unit());
       return p.polar(radius, p.in_own_band());
     }},
    {"spiral",
     [](Placement& p) {
       const float radius = std::sqrt(p.random.unit());
       return p.polar(radius, radius + (p.species + 0.5f * p.random.unit()) / p.species_count);
     }},
    {"stripes",
     [](Placement& p) {
       return Vec3{p.size.x * p.in_own_band(), p.size.y * p.random.unit()};
     }},
    {"islands",
     [](Placement& p) {
       const float radius = std::min(0.35f, 1.8f / p.species_count);
       return p.around_center(on_circle(p.species / p.species_count) * (1 - radius) +
                              p.random.in_disc() * radius);
     }},
}};

}  // namespace

std::vector<std::string> layout_names() { return names_in(layouts); }

void lay_out(World& world) {
  const Layout& layout = layouts.at(static_cast<std::size_t>(world.params.choice("layout")));
  const Placement common{world_size(world.params), 0, world.params["species"].real(),
                         world.random("layout")};
  Particles& particles = world.particles.write();
  parallel_for(particles.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      Placement placement{common.size, particles[species_column][row], common.species_count,
                          common.random.of(row)};
      particles.set_position(row, layout.place(placement));
    }
  });
}

}  // namespace motes::life
