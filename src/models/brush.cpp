#include "models/brush.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace motes {

Vec3 offset_from(const Brush& brush, Vec3 position) {
  const Vec3 offset = position - brush.at;
  return offset - brush.ray * dot(offset, brush.ray);
}

Tool repel_tool() {
  return {.key = "repel",
          .label = "Repel",
          .icon = Tool::Icon::repel,
          .is_force = true,
          .help = "Drag to push particles away."};
}

Tool attract_tool() {
  return {.key = "attract",
          .label = "Attract",
          .icon = Tool::Icon::attract,
          .is_force = true,
          .help = "Drag to gather particles."};
}

Tool add_tool(bool uses_species) {
  return {.key = "add",
          .label = "Add",
          .icon = Tool::Icon::add,
          .uses_species = uses_species,
          .help = "Drag to sprinkle new particles."};
}

Tool erase_tool() {
  return {.key = "erase",
          .label = "Erase",
          .icon = Tool::Icon::erase,
          .help = "Drag to remove particles."};
}

void add_brush_params(ParamTable& table, const Brush& usual) {
  const double radius = rounded(usual.radius, 6);
  const double strength = rounded(usual.strength, 6);
  add_group(table, "Tool",
            {
                {.key = "view.tool_radius",
                 .label = "Size",
                 .unit = "units",
                 .initial = radius,
                 .limits = {1e-6, 1e6},
                 .slider = {radius / 10, radius * 10},
                 .logarithmic = true,
                 .help = "How far the mouse tool reaches."},
                {.key = "view.tool_strength",
                 .label = "Strength",
                 .initial = strength,
                 .limits = {0, 1e6},
                 .slider = {strength / 10, strength * 10},
                 .logarithmic = true,
                 .help = "How hard the mouse tool pushes or pulls, and how fast it adds."},
            });
}

Brush force_of(const std::optional<Brush>& held) {
  if (!held) return {.radius = 1};
  Brush force = *held;
  if (force.tool == attract_tool().key) force.strength = -force.strength;
  return force;
}

void shove(Particles& particles, const Brush& brush) {
  const float strength = force_of(brush).strength;
  for (std::size_t row = 0; row < particles.size(); ++row) {
    const Vec3 offset = offset_from(brush, particles.position(row));
    const float distance = length(offset);
    if (!(distance > 0 && distance < brush.radius)) continue;
    // Never past the rim or the center, however strong.
    const float move = std::clamp(strength * (1 - distance / brush.radius), -distance / 2,
                                  brush.radius - distance);
    particles.set_position(row, particles.position(row) + offset * (move / distance));
  }
}

std::size_t sprinkle(World& world, const Brush& brush, float amount) {
  const auto count = static_cast<std::size_t>(std::clamp(amount, 1.0f, 10'000.0f));
  Particles& particles = world.particles.write();
  const std::size_t first = particles.append(std::min(count, max_particles - particles.size()));
  const Random random = world.random("sprinkle");
  for (std::size_t row = first; row < particles.size(); ++row) {
    Random own = random.of(particles.ids()[row]);
    Vec3 spot = own.in_disc();
    if (particles.dimensions() == 3) spot = own.on_sphere() * length(spot);
    particles.set_position(row, brush.at + spot * brush.radius);
  }
  return first;
}

void erase_under(Particles& particles, const Brush& brush) {
  particles.erase_if([&](std::size_t row) {
    return length(offset_from(brush, particles.position(row))) < brush.radius;
  });
}

std::size_t grow_or_shrink(World& world, std::size_t count, float spread) {
  Particles& particles = world.particles.write();
  particles.keep_oldest(count);
  const std::size_t first = particles.append(count - particles.size());
  const Random random = world.random("grow");
  for (std::size_t row = first; row < count && first > 0; ++row) {
    Random own = random.of(particles.ids()[row]);
    const auto parent = static_cast<std::size_t>(own.below(static_cast<int>(first)));
    for (std::size_t c = 0; c < particles.column_count(); ++c)
      particles[c][row] = particles[c][parent];
    particles.set_position(row, particles.position(row) + own.in_disc() * spread);
  }
  return first;
}

}  // namespace motes
