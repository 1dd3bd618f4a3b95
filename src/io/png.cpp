#include "io/png.hpp"

#include <png.h>
#include <stb_image.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "io/preset.hpp"

namespace motes {
namespace {

constexpr const char* preset_keyword = "Motes preset";
/// Ancillary, private, and safe for editors to copy.
constexpr const char* snapshot_chunk = "moTs";
/// Pillow refuses a whole picture if one of its texts decompresses to more than this.
constexpr std::size_t max_compressed_text_bytes = 1U << 20U;
constexpr int max_thumbnail_side = 2048;

/// libpng reports errors by a jump back to `run`, so its callbacks keep nothing that needs a
/// destructor while they call it, and let no exception out.
struct PngSession {
  png_structp png = nullptr;
  png_infop info = nullptr;
  std::string failure;

  static void fail(png_structp png, const char* message) {
    std::string& failure = static_cast<PngSession*>(png_get_error_ptr(png))->failure;
    if (failure.empty()) failure = message;
    png_longjmp(png, 1);
  }
  static void ignore(png_structp /*png*/, const char* /*message*/) {}

  template <class Work>
  bool run(const Work& work) {
    if (info == nullptr) throw std::bad_alloc();
    if (setjmp(png_jmpbuf(png)) != 0) return false;
    work();
    return true;
  }
};

struct PngWriter : PngSession {
  explicit PngWriter(OutputFile& into) : file(into) {
    png = png_create_write_struct(PNG_LIBPNG_VER_STRING, static_cast<PngSession*>(this), fail,
                                  ignore);
    info = png_create_info_struct(png);
    png_set_write_fn(png, this, write, [](png_structp) {});
  }
  ~PngWriter() { png_destroy_write_struct(&png, &info); }

  static void write(png_structp png, png_bytep bytes, std::size_t size) {
    auto& self = *static_cast<PngWriter*>(png_get_io_ptr(png));
    try {
      self.file.write({reinterpret_cast<const char*>(bytes), size});
      return;
    } catch (const std::runtime_error& error) {
      self.failure = error.what();
    }
    png_error(png, "");
  }

  OutputFile& file;
};

struct PngReader : PngSession {
  explicit PngReader(std::string_view bytes) : rest(bytes) {
    png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, static_cast<PngSession*>(this), fail, ignore);
    info = png_create_info_struct(png);
    png_set_read_fn(png, this, read);
  }
  ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }

  static void read(png_structp png, png_bytep bytes, std::size_t size) {
    std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest;
    if (size > rest.size()) png_error(png, "it is cut short");
    std::memcpy(bytes, rest.data(), size);
    rest.remove_prefix(size);
  }

  std::string_view rest;
};

struct PngParts {
  /// A PNG that ends where its pixels would begin, with all of the texts before that.
  std::string head;
  std::string_view snapshot;
};

/// Some programs put texts after the pixels, where libpng finds them only by decoding the picture.
/// libpng also allocates the size that a chunk claims before it notices that the file is shorter.
PngParts split_png(std::string_view bytes) {
  constexpr std::size_t signature_size = 8;
  constexpr std::size_t chunk_overhead =
      12;  // The length and the type before, and a checksum behind.
  constexpr std::array head_types{"IHDR", "PLTE", "tEXt", "zTXt", "iTXt"};
  PngParts parts{std::string(bytes.substr(0, signature_size)), {}};
  for (bytes.remove_prefix(signature_size); bytes.size() >= chunk_overhead;) {
    const std::size_t length = png_get_uint_32(reinterpret_cast<png_const_bytep>(bytes.data()));
    if (chunk_overhead + length > bytes.size()) break;
    const std::string_view type = bytes.substr(4, 4);
    if (type == "IEND") {
      parts.head.append(4, '\0').append("IDAT");
      return parts;
    }
    if (type == snapshot_chunk) parts.snapshot = bytes.substr(8, length);
    if (std::count(head_types.begin(), head_types.end(), type) > 0)
      parts.head += bytes.substr(0, chunk_overhead + length);
    bytes.remove_prefix(chunk_overhead + length);
  }
  throw InputError("is a damaged PNG: it is cut short");
}

}  // namespace

void write_png(OutputFile& file, const Image& image, const PngPayload& payload) {
  PngWriter writer(file);
  png_structp png = writer.png;
  const bool written = writer.run([&] {
    png_set_IHDR(png, writer.info, static_cast<png_uint_32>(image.size.width),
                 static_cast<png_uint_32>(image.size.height), 8,
                 image.transparent ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // Several times as quick as the defaults, and hardly larger for dots on a plain background.
    png_set_compression_level(png, 3);
    png_set_filter(png, 0, PNG_FILTER_SUB);
    png_text text{};
    text.compression = payload.preset.size() < max_compressed_text_bytes
                           ? PNG_ITXT_COMPRESSION_zTXt
                           : PNG_ITXT_COMPRESSION_NONE;
    text.key = const_cast<char*>(preset_keyword);
    text.text = const_cast<char*>(payload.preset.c_str());
    if (!payload.preset.empty()) png_set_text(png, writer.info, &text, 1);
    png_write_info(png, writer.info);
    if (!payload.snapshot.empty()) {
      png_write_chunk(png, reinterpret_cast<png_const_bytep>(snapshot_chunk),
                      reinterpret_cast<png_const_bytep>(payload.snapshot.data()),
                      payload.snapshot.size());
    }
    if (!image.transparent) png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int y = image.size.height - 1; y >= 0; --y) png_write_row(png, image.pixel(0, y));
    png_write_end(png, nullptr);
  });
  if (!written) throw std::runtime_error(writer.failure);
}

void write_png(const Path& path, const Image& image, const PngPayload& payload) {
  OutputFile file(path);
  write_png(file, image, payload);
  file.commit();
}

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG\r\n\x1A\n"); }

PngPayload read_png_payload(std::string_view bytes) {
  if (!is_png(bytes)) throw InputError(bytes.empty() ? "is empty" : "is not a PNG picture");
  const PngParts parts = split_png(bytes);
  PngReader reader(parts.head);
  png_structp png = reader.png;
  const bool is_valid = reader.run([&] {
    // Up to 64 texts are decompressed, so the limit of each bounds the memory.
    png_set_chunk_malloc_max(
        png, std::max(max_preset_bytes, std::min<std::size_t>(bytes.size(), 32U << 20U)));
    png_set_chunk_cache_max(png, 64);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, reader.info);
  });
  if (!is_valid) throw InputError("is a damaged PNG: " + reader.failure);
  PngPayload payload{.snapshot = std::string(parts.snapshot)};
  png_textp texts = nullptr;
  const int count = png_get_text(png, reader.info, &texts, nullptr);
  for (const png_text& text : std::span(texts, static_cast<std::size_t>(count))) {
    if (std::string_view(text.key) == preset_keyword) payload.preset = text.text;
  }
  return payload;
}

Image decode_thumbnail(std::string_view bytes) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto length = static_cast<int>(bytes.size());
  Size size;
  if (stbi_info_from_memory(data, length, &size.width, &size.height, nullptr) == 0 ||
      std::max(size.width, size.height) > max_thumbnail_side)
    return {};
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(data, length, &size.width, &size.height, nullptr, 4), stbi_image_free);
  if (!pixels) return {};
  Image image(size);
  for (int y = 0; y < size.height; ++y)
    std::copy_n(pixels.get() + image.offset(0, y), 4 * size.width,
                image.pixel(0, size.height - 1 - y));
  return image;
}

}  // namespace motes
