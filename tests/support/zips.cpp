#include "support/zips.hpp"

#include <zip.h>

#include <array>

namespace motes::test {

std::string zip_of(const std::map<std::string, std::string>& entries) {
  zip_source_t* memory = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_source_keep(memory);
  zip_t* archive = zip_open_from_source(memory, ZIP_TRUNCATE, nullptr);
  for (const auto& [name, content] : entries) {
    const zip_int64_t index = zip_file_add(
        archive, name.c_str(), zip_source_buffer(archive, content.data(), content.size(), 0), 0);
    zip_set_file_compression(archive, static_cast<zip_uint64_t>(index), ZIP_CM_DEFLATE, 1);
  }
  zip_close(archive);
  std::string bytes;
  std::array<char, 4096> piece{};
  zip_source_open(memory);
  for (zip_int64_t size = 0; (size = zip_source_read(memory, piece.data(), piece.size())) > 0;)
    bytes.append(piece.data(), static_cast<std::size_t>(size));
  zip_source_close(memory);
  zip_source_free(memory);
  return bytes;
}

}  // namespace motes::test
