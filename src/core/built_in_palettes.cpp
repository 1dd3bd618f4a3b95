#include "motes/palette.hpp"

namespace motes {
namespace {

std::vector<Color> hex_stops(std::initializer_list<const char*> codes) {
  std::vector<Color> colors;
  for (const char* code : codes) colors.push_back(color_of(code));
  return colors;
}

}  // namespace

// All but "ink" are made for a dark background, on which even their darkest color shows.
std::span<const Palette> built_in_palettes() {
  using enum Palette::Type;
  constexpr bool color_safe = true;
  static const std::vector<Palette> all{
      {"ember", sequential, hex_stops({"#3A2A78", "#932C84", "#E8485A", "#FF9C40", "#FFF2C0"})},
      {"lagoon", sequential, hex_stops({"#28357E", "#1670AC", "#14AFB4", "#7FE3A6", "#F6FBC4"})},
      {"glacier", sequential, hex_stops({"#1C3F9E", "#1F7BE0", "#4DBBF5", "#B0E8FC", "#FFFFFF"})},
      {"firefly", sequential, hex_stops({"#123040", "#175E52", "#559A3C", "#C8D840", "#FFFBC8"})},
      {"starlight", sequential, hex_stops({"#3D55D8", "#7F96F5", "#D2C4EE", "#FFD2A0", "#FFF6E0"})},
      {"beacon", sequential, hex_stops({"#24408E", "#4672B4", "#9AA0A8", "#E2C868", "#FFF59A"}),
       color_safe},
      {"ink", sequential, hex_stops({"#D9A866", "#C8553D", "#7A2C56", "#28285E", "#0C1024"})},
      {"balance", diverging, hex_stops({"#2A6CF0", "#6CC0F8", "#F4F0E6", "#FFAE5C", "#EE4B36"}),
       color_safe},
      {"wheel", cyclic,
       hex_stops({"#FF6B6B", "#FFA64D", "#E6DA5A", "#5FDB8F", "#2CCBE0", "#5C94FF", "#A87AFF",
                  "#F066CC", "#FF6B6B"})},
      {"dusk", cyclic,
       hex_stops({"#FFE2A8", "#FF9460", "#E0508C", "#8650D8", "#3C78E8", "#58CCDC", "#FFE2A8"})},
      {"confetti", categorical,
       hex_stops({"#FF5D73", "#FFC247", "#3DDC97", "#38B6FF", "#A583FF", "#F5F1E8", "#FF8A3D",
                  "#F78AE0"})},
      {"signal", categorical,
       hex_stops({"#3D7BFF", "#FFB020", "#F4F4F4", "#C8452C", "#6CCFF0", "#7C6F88"}), color_safe},
  };
  return all;
}

}  // namespace motes
