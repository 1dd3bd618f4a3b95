#include "core/text.hpp"
#include "models/life/life.hpp"

namespace motes::life {
namespace {

struct Palette {
  const char* name;
  bool is_gradient;                ///< If not, a few species take its first colors as they are.
  std::vector<const char*> stops;  ///< None for the default colors of every model.
};

/// All are light enough to show on a dark background. "color_safe" is that of Masataka Okabe and
/// Kei Ito, with white for its black.
const std::vector<Palette>& palettes() {
  static const std::vector<Palette> all{
      {"vivid", false, {}},
      {"color_safe",
       false,
       {"#E69F00", "#56B4E9", "#009E73", "#F0E442", "#CC79A7", "#0072B2", "#D55E00", "#FFFFFF"}},
      {"rainbow",
       true,
       {"#FF4D4D", "#FFA436", "#F2F040", "#4BE36A", "#35DCE8", "#4D7CFF", "#C95CFF"}},
      {"sunset", true, {"#6C5CE7", "#C74FC4", "#FF5C7C", "#FF9A4D", "#FFE8A3"}},
      {"ocean", true, {"#4A5CF0", "#1E9BF0", "#19D3D0", "#8CF5C4", "#F4FBFF"}},
      {"forest", true, {"#1F9E74", "#6FCF4F", "#E6E36B", "#E39B45", "#C25B45"}},
      {"pastel",
       false,
       {"#FFB3BA", "#BAE1FF", "#FFF5BA", "#BAF5C9", "#D9C2FF", "#FFD9B3", "#B8F2F0", "#F7C6EC"}},
      {"neon",
       false,
       {"#FF2BD6", "#19F6FF", "#D4FF1F", "#FF7A1A", "#7C5CFF", "#1FFF8F", "#FF2E55", "#FFFFFF"}},
  };
  return all;
}

}  // namespace

std::vector<std::string> palette_names() { return names_in(palettes()); }

std::vector<Color> palette_colors(const Params& params, std::size_t count) {
  const Palette& palette = palettes().at(static_cast<std::size_t>(params.choice("palette")));
  if (palette.stops.empty()) return Species().default_colors(params, count);
  std::vector<Color> stops;
  for (const char* hex : palette.stops) stops.push_back(color_of(hex));
  return colors_from_stops(stops, count, palette.is_gradient);
}

}  // namespace motes::life
