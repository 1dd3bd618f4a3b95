#include "support/sample_pictures.hpp"

#include <stb_image_write.h>

namespace motes::test {
namespace {

constexpr int sample_width = 64;
constexpr int sample_height = 32;

std::string sample_pixels() {
  std::string pixels;
  for (int y = 0; y < sample_height; ++y) {
    for (int x = 0; x < sample_width; ++x)
      pixels.append(x >= sample_width / 2 ? "\xFF\xFF\xFF"
                                          : (y < sample_height / 2 ? "\xFF\0\0" : "\0\0\xFF"),
                    3);
  }
  return pixels;
}

void append_to_string(void* text, void* bytes, int size) {
  static_cast<std::string*>(text)->append(static_cast<const char*>(bytes),
                                          static_cast<std::size_t>(size));
}

}  // namespace

std::string sample_png() {
  std::string file;
  stbi_write_png_to_func(append_to_string, &file, sample_width, sample_height, 3,
                         sample_pixels().data(), 0);
  return file;
}

std::string sample_jpeg(int orientation, bool big_endian) {
  using namespace std::string_literals;
  std::string file;
  stbi_write_jpg_to_func(append_to_string, &file, sample_width, sample_height, 3,
                         sample_pixels().data(), 95);
  const auto value = static_cast<char>(orientation);
  const std::string tiff = big_endian
                               ? "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + value
                               : "II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s + value + '\0';
  return file.insert(2, "\xFF\xE1\0\x22"s + "Exif\0\0"s + tiff + std::string(6, '\0'));
}

}  // namespace motes::test
