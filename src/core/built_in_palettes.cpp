#include "motes/palette.hpp"

namespace motes {
namespace {

std::vector<Color> hex_stops(std::initializer_list<const char*> codes) {
  std::vector<Color> colors;
  for (const char* code : codes) colors.push_back(color_of(code));
  return colors;
}

}  // namespace

// Those for a dark background have a darkest color that still shows on it.
std::span<const Palette> built_in_palettes() {
  using enum Palette::Type;
  constexpr bool color_safe = true;
  constexpr bool for_paper = true;
  static const std::vector<Palette> all{
      {"ember", sequential, hex_stops({"#3A2A78", "#932C84", "#E8485A", "#FF9C40", "#FFF2C0"})},
      {"lagoon", sequential, hex_stops({"#28357E", "#1670AC", "#14AFB4", "#7FE3A6", "#F6FBC4"})},
      {"glacier", sequential, hex_stops({"#1C3F9E", "#1F7BE0", "#4DBBF5", "#B0E8FC", "#FFFFFF"})},
      {"firefly", sequential, hex_stops({"#123040", "#175E52", "#559A3C", "#C8D840", "#FFFBC8"})},
      {"starlight", sequential, hex_stops({"#3D55D8", "#7F96F5", "#D2C4EE", "#FFD2A0", "#FFF6E0"})},
      {"beacon", sequential, hex_stops({"#24408E", "#4672B4", "#9AA0A8", "#E2C868", "#FFF59A"}),
       color_safe},
      {"coral", sequential, hex_stops({"#14506E", "#8A3F86", "#F2506E", "#FF9A76", "#FFE9D0"})},
      {"orchid", sequential, hex_stops({"#2E2A8C", "#7434C8", "#D04CD8", "#FF96CE", "#FFEAF2"})},
      {"gilt", sequential, hex_stops({"#5A2410", "#A4541A", "#E09A30", "#FBD474", "#FFF8DC"})},
      {"forge", sequential, hex_stops({"#581020", "#B81E1E", "#F8601A", "#FFB432", "#FFF6C8"})},
      {"abyss", sequential, hex_stops({"#16287A", "#0A5CC8", "#00A8E8", "#48F0E0", "#E4FFF4"})},
      {"borealis", sequential, hex_stops({"#6A28C8", "#3462E8", "#10B8C0", "#48F090", "#ECFFB8"})},
      {"pearl", sequential, hex_stops({"#3C4462", "#6E7898", "#B0AEC4", "#E8DCD8", "#FFFCF4"}),
       color_safe},
      {"ink", sequential, hex_stops({"#D9A866", "#C8553D", "#7A2C56", "#28285E", "#0C1024"}),
       !color_safe, for_paper},
      {"indigo", sequential, hex_stops({"#7FB2D4", "#3C7CBC", "#1C4890", "#12245A", "#0A1028"}),
       color_safe, for_paper},
      {"graphite", sequential, hex_stops({"#A09A92", "#6A6664", "#3A383C", "#121216"}), color_safe,
       for_paper},
      {"herbarium", sequential, hex_stops({"#D2B03C", "#7C9C38", "#24785C", "#104858", "#101E34"}),
       !color_safe, for_paper},
      {"sanguine", sequential, hex_stops({"#F0A068", "#E0583A", "#AC1E30", "#5C1028", "#220A18"}),
       color_safe, for_paper},
      {"balance", diverging, hex_stops({"#2A6CF0", "#6CC0F8", "#F4F0E6", "#FFAE5C", "#EE4B36"}),
       color_safe},
      {"patina", diverging, hex_stops({"#0C8C8C", "#64D4BC", "#F6F0D8", "#F0A050", "#B8481C"})},
      {"neon", diverging, hex_stops({"#10D0F8", "#3C78F8", "#8C48F0", "#F03CB4", "#FF9060"})},
      {"atlas", diverging, hex_stops({"#12388C", "#3880C4", "#8C8C94", "#D87828", "#9C2410"}),
       color_safe, for_paper},
      {"wheel", cyclic,
       hex_stops({"#FF6B6B", "#FFA64D", "#E6DA5A", "#5FDB8F", "#2CCBE0", "#5C94FF", "#A87AFF",
                  "#F066CC", "#FF6B6B"})},
      {"dusk", cyclic,
       hex_stops({"#FFE2A8", "#FF9460", "#E0508C", "#8650D8", "#3C78E8", "#58CCDC", "#FFE2A8"})},
      {"opal", cyclic,
       hex_stops({"#FFD8C0", "#FFA8CC", "#BCA4FF", "#84CCFF", "#94F4DC", "#ECF8B8", "#FFD8C0"})},
      {"tide", cyclic,
       hex_stops({"#F4F4EC", "#F4B43C", "#98601C", "#40446C", "#2C6CDC", "#84C4FC", "#F4F4EC"}),
       color_safe},
      {"pigments", cyclic,
       hex_stops({"#C8302C", "#D8861C", "#4C8C3C", "#0C7C90", "#24409C", "#84307C", "#C8302C"}),
       !color_safe, for_paper},
      {"confetti", categorical,
       hex_stops({"#FF5D73", "#FFC247", "#3DDC97", "#38B6FF", "#A583FF", "#F5F1E8", "#FF8A3D",
                  "#F78AE0"})},
      {"signal", categorical,
       hex_stops({"#3D7BFF", "#FFB020", "#F4F4F4", "#C8452C", "#6CCFF0", "#7C6F88"}), color_safe},
      {"lanterns", categorical,
       hex_stops({"#FF7A2E", "#FFD070", "#F0386C", "#2CB8C8", "#FFF0DC", "#8C5CF0", "#C84020"})},
      {"rockpool", categorical,
       hex_stops({"#20C8D8", "#2C64F0", "#FF7C6C", "#A8F4DC", "#9468F4", "#FFD890", "#10907C"})},
      {"sorbet", categorical,
       hex_stops({"#FF94A8", "#FFD488", "#98E8C0", "#88C4FF", "#C8A4FF", "#FFF4E4", "#FFAC7C"})},
      {"woodcut", categorical,
       hex_stops({"#D8402C", "#1C3C78", "#E4A428", "#20807C", "#24202C", "#B8607C", "#6C9CC4"}),
       !color_safe, for_paper},
      {"poster", categorical, hex_stops({"#1450C8", "#E89410", "#18181C", "#68B4E8", "#9C3018"}),
       color_safe, for_paper},
  };
  return all;
}

}  // namespace motes
