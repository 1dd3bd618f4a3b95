#pragma once

#include "core/image.hpp"
#include "io/files.hpp"

namespace motes {

/// The largest snapshot that a picture carries. By default, libpng refuses any larger chunk.
inline constexpr std::size_t max_embedded_bytes = 7'999'000;

/// What a picture carries besides its pixels. Either may be empty.
struct PngPayload {
  std::string preset{};
  std::string snapshot{};
};

void write_png(OutputFile& file, const Image& image, const PngPayload& payload = {});
void write_png(const Path& path, const Image& image, const PngPayload& payload = {});

bool is_png(std::string_view bytes);
/// Does not look at the pixels. Throws InputError if the bytes are not a valid PNG.
PngPayload read_png_payload(std::string_view bytes);

/// A thumbnail, as PNG or JPEG. Empty if it is damaged or too large to be one.
Image decode_thumbnail(std::string_view bytes);

}  // namespace motes
