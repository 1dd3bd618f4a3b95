#include "io/png.hpp"

#include <png.h>

namespace motes {

void write_png(const Path& path, const Image& image) {
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  header.width = static_cast<png_uint_32>(image.size.width);
  header.height = static_cast<png_uint_32>(image.size.height);
  header.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  const auto bytes = std::make_unique_for_overwrite<char[]>(size);
  const int bottom_up_stride = -3 * image.size.width;
  if (png_image_write_to_memory(&header, bytes.get(), &size, 0, image.rgb.data(), bottom_up_stride,
                                nullptr) == 0) {
    throw std::runtime_error(path.string() + ": cannot be written: " + header.message);
  }
  write_file(path, {bytes.get(), size});
}

}  // namespace motes
