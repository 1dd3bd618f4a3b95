#pragma once

#include <cstdint>
#include <vector>

namespace motes {

inline constexpr int max_picture_side = 16'384;

struct Size {
  int width = 0;
  int height = 0;

  std::size_t area() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }
  bool operator==(const Size&) const = default;
};

/// Red, green, blue and alpha bytes, from the bottom row up, as OpenGL reads them.
struct Image {
  Image() = default;
  explicit Image(Size of) : size(of), rgba(4 * of.area()) {}

  Size size{};
  std::vector<std::uint8_t> rgba{};
  bool transparent = false;  ///< If not, alpha means nothing.

  std::size_t offset(int x, int y) const {
    return 4 * (Size{size.width, y}.area() + static_cast<std::size_t>(x));
  }
  std::uint8_t* pixel(int x, int y) { return &rgba[offset(x, y)]; }
  const std::uint8_t* pixel(int x, int y) const { return &rgba[offset(x, y)]; }
};

/// A part of the window, in pixels from its bottom left corner.
struct Area {
  int x = 0;
  int y = 0;
  Size size{};
};

}  // namespace motes
