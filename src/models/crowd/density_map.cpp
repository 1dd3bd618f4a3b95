#include "models/crowd/density_map.hpp"

#include <fmt/core.h>

namespace motes::crowd {

using lattice::Cell;

namespace {

constexpr float max_tiles_per_side = 240;
/// A bell curve two tiles wide, which smooths over the gaps between walkers.
constexpr std::array<float, 9> bell{0.028f, 0.066f, 0.124f, 0.18f, 0.204f,
                                    0.18f,  0.124f, 0.066f, 0.028f};
/// At 0, 1, 2, ... people per square meter.
constexpr std::array<Color, 7> heat_colors{{{40, 16, 90, 0},
                                            {58, 22, 104},
                                            {128, 36, 122},
                                            {196, 58, 100},
                                            {242, 112, 60},
                                            {252, 180, 62},
                                            {252, 240, 170}}};

std::vector<float> blurred(const std::vector<float>& values, const lattice::Field& tiles,
                           Cell axis) {
  std::vector<float> result(values.size());
  for (int y = 0; y < tiles.height; ++y) {
    for (int x = 0; x < tiles.width; ++x) {
      const float value = values[tiles.index_of({x, y})];
      if (value == 0) continue;
      for (int away = -4; const float weight : bell) {
        const Cell tile{x + away * axis.x, y + away * axis.y};
        if (tiles.contains(tile)) result[tiles.index_of(tile)] += weight * value;
        ++away;
      }
    }
  }
  return result;
}

Color heat_of(float density) {
  const float level = std::min(density, heat_colors.size() - 1.001f);
  const auto below = static_cast<std::size_t>(level);
  return mixed(heat_colors[below], heat_colors[below + 1], level - static_cast<float>(below));
}

}  // namespace

void add_density_map(const World& world, Drawing& drawing) {
  const lattice::Field field = lattice::field_of(world.params, false);
  const Box bounds = field.bounds();
  const int body = world.params["body_size"].integer();
  const int side = std::max(
      body,
      static_cast<int>(std::ceil(std::max(bounds.size().x, bounds.size().y) / max_tiles_per_side)));
  const lattice::Field tiles{(field.width - 1) / side + 1, (field.height - 1) / side + 1};
  const double tile_meters = body_meters * side / body;

  std::vector<float> density(tiles.cells());
  const Particles& walkers = world.particles.read();
  for (std::size_t row = 0; row < walkers.size(); ++row) {
    const Cell cell = lattice::cell_at(walkers.position(row));
    density[tiles.index_of({cell.x / side, cell.y / side})] +=
        static_cast<float>(1 / (tile_meters * tile_meters));
  }
  density = blurred(blurred(density, tiles, {1, 0}), tiles, {0, 1});

  const Vec3 size = lattice::center_of({tiles.width * side, tiles.height * side});
  drawing.backdrop = {
      {bounds.min, bounds.min + size}, tiles.width, std::vector<Color>(tiles.cells())};
  std::transform(density.begin(), density.end(), drawing.backdrop.colors.begin(), heat_of);
  for (const std::size_t people : {1U, 3U, 5U})
    drawing.legend.push_back(
        {Mark::Shape::box, heat_colors[people], fmt::format("{} per m²", people)});
}

}  // namespace motes::crowd
