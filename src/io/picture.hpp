#pragma once

#include "core/image.hpp"
#include "io/files.hpp"

namespace motes {

inline constexpr std::size_t max_picture_file_bytes = std::size_t{128} << 20U;
inline constexpr std::size_t max_picture_pixels = 100'000'000;

/// Whether the bytes begin like a PNG or a JPEG.
bool is_picture(std::string_view bytes);

/// A user's PNG or JPEG, turned upright if it is a photo that says how. Throws InputError with the
/// cause if it is neither, damaged or too large.
Image read_picture(std::string_view bytes);
/// The same from disk. Its errors name the file.
Image read_picture_file(const Path& path);

}  // namespace motes
