#include "play/coloring.hpp"

#include <algorithm>

#include "core/device_particles.hpp"
#include "core/neighborhoods.hpp"
#include "motes/palette.hpp"
#include "motes/roles.hpp"

namespace motes {
namespace {

constexpr std::size_t max_speed_samples = 16'384;
constexpr std::size_t speed_samples_on_gpu = 2048;
/// Smaller clusters are drawn in gray.
constexpr std::size_t min_colored_cluster = 6;
/// How many colors the clusters take from a gradient.
constexpr std::size_t cluster_colors = 12;

/// Within 1.7 standard deviations of the mean, which holds nine in ten values of a bell curve.
/// Unlike the extremes, it changes smoothly from step to step.
Range usual_range(std::span<const float> values) {
  double sum = 0;
  double squares = 0;
  for (const double value : values) {
    sum += value;
    squares += value * value;
  }
  const double count = std::max<double>(1, static_cast<double>(values.size()));
  const double mean = sum / count;
  // Values that are all but equal must not have their rounding spread over the palette.
  const double deviation = std::max(
      {std::sqrt(std::max(0.0, squares / count - mean * mean)), 0.01 * std::abs(mean), 1e-30});
  return {mean - 1.7 * deviation, mean + 1.7 * deviation};
}

std::vector<float> sampled_speeds(const Particles& particles) {
  std::vector<float> speeds;
  const std::size_t stride = particles.size() / max_speed_samples + 1;
  for (std::size_t row = 0; row < particles.size(); row += stride)
    speeds.push_back(length(particles.velocity(row)));
  return speeds;
}

Range usual_speeds(const ParticleStore& particles) {
  DeviceParticles* device = DeviceParticles::of(particles);
  const Range range = usual_range(device != nullptr ? sampled_speeds(device->sample(std::min(
                                                          speed_samples_on_gpu, particles.size())))
                                                    : sampled_speeds(particles.read()));
  return {std::max(0.0, range.min), range.max};
}

/// A cluster's color goes by its oldest particle, so that it stays while others come and go.
ColorColumns cluster_columns(const Particles& particles, std::span<const std::uint32_t> labels) {
  std::vector<std::uint32_t> sizes(labels.size());
  std::vector<std::uint32_t> lowest_ids(labels.size(), UINT32_MAX);
  for (std::size_t row = 0; row < labels.size(); ++row) {
    ++sizes[labels[row]];
    lowest_ids[labels[row]] = std::min(lowest_ids[labels[row]], particles.ids()[row]);
  }
  ColorColumns columns(2, std::vector<float>(labels.size()));
  for (std::size_t row = 0; row < labels.size(); ++row) {
    columns[0][row] = static_cast<float>(lowest_ids[labels[row]] % max_species);
    columns[1][row] = sizes[labels[row]] < min_colored_cluster ? 1 : 0;
  }
  return columns;
}

ColorColumns tint_by_cluster(const Model& model, const World& world, const Style& style,
                             Drawing& drawing) {
  const Particles& particles = world.particles.read();
  const Domain domain = domain_of(drawing);
  const float declared = model.link_distance(world.params);
  const float link = declared > 0 ? declared : natural_link_distance(particles, domain);
  Sprites& sprites = drawing.sprites;
  sprites.tint = Sprites::Tint::index;
  sprites.column = particles.column_count();
  sprites.accent_column = particles.column_count() + 1;
  sprites.accent = mixed(style.background, {128, 128, 128}, 0.5f);
  return cluster_columns(particles, cluster_labels(particles, style.cluster_reach * link, domain));
}

/// The palette for a tint that the model's own colors were not made for.
Palette stand_in_palette(Sprites::Tint tint, const Style& style) {
  const bool on_paper = is_pale(style.background);
  const char* name = on_paper ? "ink" : "ember";
  if (tint == Sprites::Tint::index) name = on_paper ? "woodcut" : "confetti";
  if (tint == Sprites::Tint::heading) name = on_paper ? "pigments" : "wheel";
  return palette_of(name).value();
}

bool is_amount(Sprites::Tint tint) {
  return tint == Sprites::Tint::speed || tint == Sprites::Tint::ramp;
}

}  // namespace

ColorColumns color_sprites(const Model& model, const World& world, const Style& style,
                           Drawing& drawing) {
  using enum Style::ColorBy;
  Sprites& sprites = drawing.sprites;
  const Sprites::Tint own_tint = sprites.tint;
  const std::optional<std::size_t> species_column = species_column_of(model.info());
  std::optional<Palette> palette = chosen_palette(world.params);
  ColorColumns columns;
  if (style.color_by == species && species_column && own_tint != Sprites::Tint::index) {
    sprites.tint = Sprites::Tint::index;
    sprites.column = *species_column;
    sprites.palette.resize(species_count_in(world.params));
  } else if (style.color_by == speed) {
    sprites.tint = Sprites::Tint::speed;
    sprites.range = usual_speeds(world.particles);
  } else if (style.color_by == heading) {
    sprites.tint = Sprites::Tint::heading;
  } else if (style.color_by == depth) {
    sprites.tint = Sprites::Tint::speed;  // The renderer, which knows the camera, replaces it.
  } else if (style.color_by == density) {
    columns.push_back(log_densities(world.particles.read(), domain_of(drawing)));
    sprites.tint = Sprites::Tint::ramp;
    sprites.column = world.particles.read().column_count();
    sprites.range = usual_range(columns.front());
  } else if (style.color_by == cluster) {
    columns = tint_by_cluster(model, world, style, drawing);
    if (!palette) palette = stand_in_palette(sprites.tint, style);
    const bool is_categorical = palette->type == Palette::Type::categorical;
    sprites.palette.resize(is_categorical ? palette->stops.size() : cluster_colors);
  }
  const bool suits_own_colors =
      sprites.tint == own_tint || (is_amount(sprites.tint) && is_amount(own_tint));
  if (!palette && !suits_own_colors) palette = stand_in_palette(sprites.tint, style);
  if (palette) recolor(sprites, *palette);
  return columns;
}

}  // namespace motes
