#include <algorithm>

#include "core/text.hpp"
#include "models/life/life.hpp"

namespace motes::life {
namespace {

struct Palette {
  const char* name;
  bool is_gradient;  ///< If not, a few species take its first colors as they are.
  std::vector<const char*> stops;
};

/// All are light enough to show on a dark background. "color_safe" is that of Masataka Okabe and
/// Kei Ito, with white for its black.
const std::vector<Palette>& palettes() {
  static const std::vector<Palette> all{
      {"vivid",
       false,
       {"#FF5468", "#FFC93C", "#3DDC97", "#38B6FF", "#B980FF", "#FF8F3F", "#F4F1EA", "#FF7AD9",
        "#B6F04A", "#36E8E2"}},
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

std::vector<Color> species_colors(const Params& params) {
  const Palette& palette = palettes().at(static_cast<std::size_t>(params.choice("palette")));
  const Value::List& own = params["colors"].list();
  const std::size_t count =
      params["matrix"].list().empty() ? species_count(params) : params["matrix"].list().size();
  const std::size_t last = palette.stops.size() - 1;
  const bool blended = (palette.is_gradient || count > palette.stops.size()) && count > 1;
  std::vector<Color> colors;
  for (std::size_t i = 0; i < count; ++i) {
    const float place = blended ? static_cast<float>(i * last) / static_cast<float>(count - 1)
                                : static_cast<float>(i);
    const auto below = static_cast<std::size_t>(place);
    colors.push_back(i < own.size() ? color_of(own[i])
                                    : mixed(color_of(palette.stops[below]),
                                            color_of(palette.stops[std::min(below + 1, last)]),
                                            place - static_cast<float>(below)));
  }
  return colors;
}

}  // namespace motes::life
