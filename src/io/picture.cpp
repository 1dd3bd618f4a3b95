#include "io/picture.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>
#include <memory>

#include "core/text.hpp"
#include "io/jpeg.hpp"
#include "io/png.hpp"

namespace motes {
namespace {

/// `stored` has rows from the top down, and `orientation` is that of EXIF.
Image upright(const std::uint8_t* stored, Size size, int orientation) {
  const bool transposes = orientation >= 5;
  const bool mirrors_x = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool mirrors_y =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Image image(transposes ? Size{size.height, size.width} : size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x, stored += 4) {
      int right = mirrors_x ? size.width - 1 - x : x;
      int down = mirrors_y ? size.height - 1 - y : y;
      if (transposes) std::swap(right, down);
      std::copy_n(stored, 4, image.pixel(right, image.size.height - 1 - down));
    }
  }
  return image;
}

}  // namespace

bool is_picture(std::string_view bytes) {
  return is_png(bytes) || bytes.starts_with("\xFF\xD8\xFF");
}

Image read_picture(std::string_view bytes) {
  if (!is_picture(bytes))
    throw InputError(bytes.empty() ? "is empty" : "is not a PNG or JPEG picture");
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto length = static_cast<int>(bytes.size());
  const auto damage = [] {
    const std::string reason = stbi_failure_reason();
    return InputError("is a damaged picture: " +
                      (reason == "outofdata" ? "it is cut short" : reason));
  };
  Size size;
  int channels = 0;
  if (stbi_info_from_memory(data, length, &size.width, &size.height, &channels) == 0)
    throw damage();
  if (size.area() > max_picture_pixels) {
    throw InputError(fmt::format("has {} × {} pixels, but a picture may have at most {}",
                                 size.width, size.height, with_commas(max_picture_pixels)));
  }
  const JpegOutline outline =
      is_png(bytes) ? JpegOutline{.is_whole = true} : outline_of_jpeg(bytes);
  // The decoder would make up the missing pixels. A JPEG needs a bit for every 64 of them.
  if (!outline.is_whole || (!is_png(bytes) && size.area() / 64 > 8 * bytes.size()))
    throw InputError("is a damaged picture: it is cut short");
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(data, length, &size.width, &size.height, &channels, 4),
      stbi_image_free);
  if (!pixels) throw damage();
  Image image = upright(pixels.get(), size, outline.orientation);
  image.transparent = channels % 2 == 0;
  return image;
}

Image read_picture_file(const Path& path) {
  return about(path.string(),
               [&] { return read_picture(read_file(path, max_picture_file_bytes)); });
}

}  // namespace motes
