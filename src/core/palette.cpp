#include "motes/palette.hpp"

#include <algorithm>
#include <cmath>

#include "core/oklab.hpp"

namespace motes {
namespace {

/// The renderer blends between stops in sRGB, which does not show with this many.
constexpr std::size_t sprite_gradient_stops = 64;

}  // namespace

Color Palette::at(float share) const {
  const std::size_t last = stops.size() - 1;
  const float place = std::clamp(share, 0.0f, 1.0f) * static_cast<float>(last);
  const auto below = static_cast<std::size_t>(place);
  const Oklab from = to_oklab(stops[below]);
  const Oklab to = to_oklab(stops[std::min(below + 1, last)]);
  const float part = place - static_cast<float>(below);
  return to_color({std::lerp(from.lightness, to.lightness, part), std::lerp(from.a, to.a, part),
                   std::lerp(from.b, to.b, part)});
}

std::vector<Color> Palette::gradient(std::size_t count) const {
  std::vector<Color> colors(count);
  for (std::size_t i = 0; i < count; ++i)
    colors[i] = at(count == 1 ? 0.5f : static_cast<float>(i) / static_cast<float>(count - 1));
  return colors;
}

std::vector<Color> Palette::distinct(std::size_t count) const {
  if (type == Type::categorical && count <= stops.size())
    return {stops.begin(), stops.begin() + static_cast<std::ptrdiff_t>(count)};
  if (type == Type::categorical || type == Type::diverging) return gradient(count);
  // The first color is left out: it is the last one again, or else close to the background.
  std::vector<Color> colors = gradient(count + 1);
  colors.erase(colors.begin());
  return colors;
}

std::optional<Palette> palette_of(const Value& value) {
  if (value.is_list()) {
    Palette palette;
    for (const Value& stop : value.list()) palette.stops.push_back(color_of(stop));
    return palette;
  }
  const std::span<const Palette> all = built_in_palettes();
  const auto named = std::ranges::find(all, value.text(), &Palette::name);
  return named == all.end() ? std::nullopt : std::optional(*named);
}

std::optional<Palette> chosen_palette(const Params& params) {
  // A model may have declared the key for a purpose of its own.
  if (!params.has(palette_key) || params.declaration(palette_key).kind != Kind::palette)
    return std::nullopt;
  return palette_of(params[palette_key]);
}

void recolor(Sprites& sprites, const Palette& palette) {
  if (sprites.tint == Sprites::Tint::index) {
    sprites.palette = palette.distinct(sprites.palette.size());
    return;
  }
  Palette used = palette;
  // Without a way back to the first color, a slight turn could make a particle flash.
  if (sprites.tint == Sprites::Tint::heading && used.stops.back() != used.stops.front())
    used.stops.push_back(used.stops.front());
  sprites.palette = used.gradient(std::max(sprite_gradient_stops, 2 * used.stops.size() - 1));
}

}  // namespace motes
