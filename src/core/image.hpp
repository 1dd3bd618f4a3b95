#pragma once

#include <cstdint>
#include <vector>

namespace motes {

inline constexpr int max_picture_side = 16'384;

struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

/// Three bytes a pixel, from the bottom row up, as OpenGL reads them.
struct Image {
  Size size{};
  std::vector<std::uint8_t> rgb{};
};

}  // namespace motes
