#include "io/jpeg.hpp"

#include <cstddef>

namespace motes {
namespace {

/// Zero beyond the end.
std::size_t whole_number_at(std::string_view bytes, std::size_t at, std::size_t size,
                            bool big_endian) {
  if (at + size > bytes.size()) return 0;
  std::size_t number = 0;
  for (std::size_t i = 0; i < size; ++i)
    number = number << 8U | static_cast<unsigned char>(bytes[at + (big_endian ? i : size - 1 - i)]);
  return number;
}

/// An EXIF block is a TIFF file, whose first directory has entries of twelve bytes.
int orientation_in(std::string_view tiff) {
  constexpr std::size_t orientation_tag = 0x0112;
  const auto number = [&](std::size_t at, std::size_t size) {
    return whole_number_at(tiff, at, size, tiff.starts_with("MM"));
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t i = 0; i < number(directory, 2); ++i) {
    const std::size_t entry = directory + 2 + 12 * i;
    if (entry >= tiff.size()) break;
    if (const std::size_t value = number(entry + 8, 2);
        number(entry, 2) == orientation_tag && value >= 1 && value <= 8)
      return static_cast<int>(value);
  }
  return 1;
}

}  // namespace

JpegOutline outline_of_jpeg(std::string_view bytes) {
  constexpr std::string_view exif_header("Exif\0\0", 6);
  JpegOutline outline;
  for (std::size_t at = 2;
       (at = bytes.find('\xFF', at)) != std::string_view::npos && at + 4 <= bytes.size();) {
    const char marker = bytes[at + 1];
    if (marker == '\xFF') {  // Padding.
      ++at;
      continue;
    }
    if (marker == '\xDA') {  // The pixels begin.
      outline.is_whole = bytes.find("\xFF\xD9", at) != std::string_view::npos;
      break;
    }
    const std::size_t length = whole_number_at(bytes, at + 2, 2, true);
    if (const std::string_view content = bytes.substr(at + 4, length);
        marker == '\xE1' && content.starts_with(exif_header))
      outline.orientation = orientation_in(content.substr(exif_header.size()));
    at += 2 + length;
  }
  return outline;
}

}  // namespace motes
