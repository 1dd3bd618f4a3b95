#include <algorithm>
#include <array>

#include "models/silk/silk.hpp"
#include "motes/palette.hpp"

namespace motes::silk {
namespace {

constexpr int field_side = 96;

constexpr float streamline_levels = 24;
constexpr Color streamline_color{255, 255, 255, 150};

struct FieldPoint {
  Vec3 at;
  FlowSample flow;
};

/// Row by row, at the middle of each cell.
std::vector<FieldPoint> sample_field(const World& world) {
  const FlowField flow = flow_of(world);
  std::vector<FieldPoint> points;
  for (int row = 0; row < field_side; ++row) {
    for (int column = 0; column < field_side; ++column) {
      const Vec3 cell{static_cast<float>(column) + 0.5f, static_cast<float>(row) + 0.5f};
      const Vec3 at = field_box.min + cell * (field_box.size().x / field_side);
      points.push_back({at, flow(at)});
    }
  }
  return points;
}

/// Streamlines are the level curves of the stream function, found by marching squares.
void add_level_curves(const std::array<FieldPoint, 4>& corners, float spacing,
                      std::vector<Mark>& marks) {
  const auto [low, high] = std::minmax(
      {corners[0].flow.psi, corners[1].flow.psi, corners[2].flow.psi, corners[3].flow.psi});
  for (auto number = static_cast<int>(std::ceil(low / spacing));
       static_cast<float>(number) * spacing < high; ++number) {
    const float level = static_cast<float>(number) * spacing;
    std::optional<Vec3> entry;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const FieldPoint& a = corners[i];
      const FieldPoint& b = corners[(i + 1) % corners.size()];
      if ((a.flow.psi < level) == (b.flow.psi < level)) continue;
      const Vec3 crossing =
          a.at + (b.at - a.at) * ((level - a.flow.psi) / (b.flow.psi - a.flow.psi));
      if (entry) marks.push_back({.from = *entry, .to = crossing, .color = streamline_color});
      entry = entry ? std::nullopt : std::optional(crossing);
    }
  }
}

std::vector<Color> hues(float first, float span) {
  std::vector<Color> colors;
  for (int i = 0; i <= 48; ++i)
    colors.push_back(Color::from_hsv(first + span * static_cast<float>(i) / 48, 0.8f, 0.9f));
  return colors;
}

}  // namespace

std::vector<Color> vorticity_palette(const Params& params) {
  // The backdrop and the legend take the two ends from here.
  if (const std::optional<Palette> palette = chosen_palette(params)) return palette->stops;
  const std::string& name = params["view.colors"].text();
  if (name == "gold") return {{150, 40, 30}, {225, 105, 30}, {255, 185, 75}, {255, 235, 190}};
  if (name == "aurora")
    return {{150, 70, 255}, {40, 120, 255}, {25, 225, 190}, {140, 255, 110}, {250, 255, 170}};
  if (name == "ice") return {{60, 70, 230}, {50, 150, 255}, {170, 230, 255}, {255, 255, 255}};
  return name == "hue_circle" ? hues(0, 360) : hues(200, 190);
}

void add_overlays(const World& world, Drawing& drawing) {
  const bool streamlines = world.params["view.streamlines"].flag();
  const bool vorticity = world.params["view.vorticity"].flag();
  if (!streamlines && !vorticity) return;
  const std::vector<FieldPoint> points = sample_field(world);

  if (vorticity) {
    const std::vector<Color>& palette = drawing.sprites.palette;
    const float range = world.params["vorticity_range"].real();
    drawing.backdrop = {.place = field_box, .columns = field_side};
    for (const FieldPoint& point : points) {
      const float share = std::clamp(point.flow.vorticity / range, -1.0f, 1.0f);
      const Color tint = share > 0 ? palette.back() : palette.front();
      drawing.backdrop.colors.push_back(
          tint.with_alpha(static_cast<std::uint8_t>(160 * std::abs(share))));
    }
    drawing.legend = {{Mark::Shape::box, palette.back(), "Turning counterclockwise"},
                      {Mark::Shape::box, palette.front(), "Turning clockwise"}};
  }
  if (!streamlines) return;
  float strength = 1e-6f;
  for (const Value& amplitude : world.params["amplitudes"].list())
    strength += std::abs(amplitude.real());
  constexpr std::size_t side = field_side;
  for (std::size_t i = 0; i + side + 1 < points.size(); ++i) {
    if (i % side == side - 1) continue;
    add_level_curves({points[i], points[i + 1], points[i + side + 1], points[i + side]},
                     2 * strength / streamline_levels, drawing.above);
  }
  drawing.legend.push_back({Mark::Shape::line, streamline_color, "Streamline"});
}

}  // namespace motes::silk
