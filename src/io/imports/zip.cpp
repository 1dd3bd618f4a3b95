#include "io/imports/zip.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <array>

#include "core/text.hpp"
#include "motes/error.hpp"

namespace motes::imports {

Zip::Zip(std::string_view bytes) : archive_(nullptr, zip_discard) {
  zip_error_t error;
  zip_error_init(&error);
  const std::unique_ptr<zip_error_t, void (*)(zip_error_t*)> cleanup(&error, zip_error_fini);
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
  if (source != nullptr) archive_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
  if (archive_) return;
  zip_source_free(source);
  throw InputError("cannot be read as a zip: " + lowercase(zip_error_strerror(&error)));
}

std::optional<std::uint64_t> Zip::find(std::string_view name) const {
  std::optional<std::uint64_t> found;
  const auto count = static_cast<std::uint64_t>(zip_get_num_entries(archive_.get(), 0));
  for (std::uint64_t index = 0; index < count; ++index) {
    const char* entry = zip_get_name(archive_.get(), index, 0);
    const std::string path = lowercase(entry != nullptr ? entry : "");
    if (path.substr(path.find_last_of("/\\") + 1) != name) continue;
    if (found)
      throw InputError(fmt::format("holds more than one {}; zip one save at a time", name));
    found = index;
  }
  return found;
}

void Zip::scan(std::string_view name, const std::function<void(std::string_view)>& take) const {
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen_index(archive_.get(), find(name).value(), 0), zip_fclose);
  if (!file) throw InputError("cannot be unpacked: " + lowercase(zip_strerror(archive_.get())));
  std::array<char, 1U << 16U> piece{};
  while (const zip_int64_t size = zip_fread(file.get(), piece.data(), piece.size())) {
    if (size < 0)
      throw InputError("cannot be unpacked: " + lowercase(zip_file_strerror(file.get())));
    take({piece.data(), static_cast<std::size_t>(size)});
  }
}

std::string Zip::read(std::string_view name, std::size_t max_bytes) const {
  std::string bytes;
  scan(name, [&](std::string_view piece) {
    if (bytes.size() + piece.size() > max_bytes)
      throw InputError(
          fmt::format("unpacks to more than the limit of {} bytes", with_commas(max_bytes)));
    bytes += piece;
  });
  return bytes;
}

}  // namespace motes::imports
