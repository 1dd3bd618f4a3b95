#include "motes/tools.hpp"

#include <algorithm>

#include "core/device_particles.hpp"
#include "core/text.hpp"
#include "motes/roles.hpp"

namespace motes {
namespace {

std::vector<Brush> images_of(const Brush& brush, const Domain& domain) {
  std::vector<Brush> images;
  for (const Vec3 center : WithinBrush::of(brush, domain).centers)
    images.emplace_back(brush).at = center;
  return images;
}

}  // namespace

void add_stock_tools(ModelInfo& info, const Brush& defaults) {
  const bool has_species = find_role(info.params, Param::Role::species_count) != nullptr;
  for (Tool tool : {repel_tool(), attract_tool(), add_tool(has_species), erase_tool()}) {
    tool.is_force = false;
    info.tools.push_back(std::move(tool));
  }
  add_brush_params(info.params, defaults);
}

void apply_tool(const Model& model, World& world, const Brush& brush) {
  const std::size_t before = world.particles.size();
  model.dab(world, brush);
  // Add and Erase always update the counts, since steps may have removed particles.
  if (world.particles.size() != before || brush.tool == "add" || brush.tool == "erase")
    store_counts(model.info(), world);
}

Vec3 offset_from(const Brush& brush, Vec3 position) {
  const Vec3 offset = position - brush.at;
  return offset - brush.ray * dot(offset, brush.ray);
}

Tool repel_tool() {
  return {.key = "repel",
          .label = "Repel",
          .icon = Tool::Icon::repel,
          .is_force = true,
          .help = "Drag to push particles away.",
          .is_stock = true};
}

Tool attract_tool() {
  return {.key = "attract",
          .label = "Attract",
          .icon = Tool::Icon::attract,
          .is_force = true,
          .help = "Drag to gather particles.",
          .is_stock = true};
}

Tool add_tool(bool uses_species) {
  return {.key = "add",
          .label = "Add",
          .icon = Tool::Icon::add,
          .uses_species = uses_species,
          .help = "Drag to sprinkle new particles.",
          .is_stock = true};
}

Tool erase_tool() {
  return {.key = "erase",
          .label = "Erase",
          .icon = Tool::Icon::erase,
          .help = "Drag to remove particles.",
          .is_stock = true};
}

void add_brush_params(ParamTable& table, const Brush& defaults) {
  const double radius = rounded(defaults.radius, 6);
  const double strength = rounded(defaults.strength, 6);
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
  if (force.tool == "attract") force.strength = -force.strength;
  return force;
}

void push_particles(Particles& particles, const Brush& brush, const Domain& domain) {
  const float strength = force_of(brush).strength;
  for (const Brush& image : images_of(brush, domain)) {
    for (std::size_t row = 0; row < particles.size(); ++row) {
      const Vec3 offset = offset_from(image, particles.position(row));
      const float distance = length(offset);
      if (!(distance > 0 && distance < brush.radius)) continue;
      // However strong the brush is, no particle moves past its rim or its center.
      const float move = std::clamp(strength * (1 - distance / brush.radius), -distance / 2,
                                    brush.radius - distance);
      particles.set_position(row, particles.position(row) + offset * (move / distance));
    }
  }
}

void push_particles(ParticleStore& particles, const Brush& brush, const Domain& domain) {
  DeviceParticles* device = DeviceParticles::of(particles);
  if (device == nullptr) return push_particles(particles.write(), brush, domain);
  device->push(WithinBrush::of(brush, domain), force_of(brush).strength);
  device->hand_to(particles);
}

void confine_strays(ParticleStore& particles, const Box& box,
                    const std::function<void(Particles&)>& confine) {
  DeviceParticles* device = DeviceParticles::of(particles);
  if (device == nullptr) return confine(particles.write());
  Particles strays = device->fetch(OutsideBox{box});
  if (strays.size() == 0) return;
  confine(strays);
  device->put_back(strays);
  device->hand_to(particles);
}

std::size_t add_particles(World& world, const Brush& brush, float amount) {
  const auto count = static_cast<std::size_t>(std::clamp(amount, 1.0f, 10'000.0f));
  const std::size_t first =
      world.particles.append(std::min(count, max_particles - world.particles.size()));
  Particles& particles = world.particles.write_from(first);
  const Random random = world.random("sprinkle");
  for (std::size_t row = first; row < particles.size(); ++row) {
    Random own = random.of(particles.ids()[row]);
    Vec3 spot = own.in_disc();
    if (particles.dimensions() == 3) spot = own.on_sphere() * length(spot);
    particles.set_position(row, brush.at + spot * brush.radius);
  }
  return first;
}

void erase_particles(Particles& particles, const Brush& brush, const Domain& domain) {
  for (const Brush& image : images_of(brush, domain)) {
    particles.erase_if([&](std::size_t row) {
      return length(offset_from(image, particles.position(row))) < brush.radius;
    });
  }
}

void erase_particles(ParticleStore& particles, const Brush& brush, const Domain& domain) {
  DeviceParticles* device = DeviceParticles::of(particles);
  if (device == nullptr) return erase_particles(particles.write(), brush, domain);
  device->erase(WithinBrush::of(brush, domain));
  device->hand_to(particles);
}

std::size_t resize_by_copying(World& world, std::size_t count, float spread) {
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
