#include "io/npz.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <array>
#include <bit>
#include <cerrno>

#include "core/text.hpp"

namespace motes {
namespace {

static_assert(std::endian::native == std::endian::little);

/// The header is written again once the number of rows is known, so its size is fixed.
constexpr std::size_t npy_header_bytes = 128;
constexpr std::string_view npy_signature{"\x93NUMPY\x01\x00", 8};

struct NpyType {
  const char* code;
  std::size_t bytes;
};

/// In the order of `NpzFile::Type`.
constexpr std::array<NpyType, 4> npy_types{{{"<i4", 4}, {"<u4", 4}, {"<i8", 8}, {"<f4", 4}}};

}  // namespace

NpzFile::NpzFile(const Path& path) : path_(path), output_(path) {
  if (output_.draft() == path_)
    throw InputError(path.string() + ": cannot be written: an .npz must be a file, and no pipe");
}

std::string NpzFile::header_of(const Array& array) {
  const NpyType type = npy_types.at(static_cast<std::size_t>(array.type));
  const std::string description =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({},{})}}", type.code,
                  array.bytes / type.bytes / array.columns.value_or(1),
                  array.columns ? std::to_string(*array.columns) : "");
  constexpr std::size_t length = npy_header_bytes - npy_signature.size() - 2;
  return std::string(npy_signature) + static_cast<char>(length) + '\0' +
         fmt::format("{:<{}}\n", description, length - 1);
}

std::size_t NpzFile::add_array(const std::string& name, Type type,
                               std::optional<std::size_t> columns) {
  Array& array = arrays_.emplace_back(output_.draft().parent_path());
  array.name = name;
  array.type = type;
  array.columns = columns;
  array.file = open_file(array.spool.path(), FileMode::overwrite);
  if (!array.file) fail_with_errno();
  write(array, std::array<std::byte, npy_header_bytes>{});
  return arrays_.size() - 1;
}

void NpzFile::append_bytes(std::size_t array, std::span<const std::byte> bytes) {
  if (bytes.empty()) return;
  write(arrays_.at(array), bytes);
  arrays_[array].bytes += bytes.size();
}

void NpzFile::write(Array& array, std::span<const std::byte> bytes) const {
  if (std::fwrite(bytes.data(), 1, bytes.size(), array.file.get()) != bytes.size())
    fail_with_errno();
}

void NpzFile::commit() {
  std::unique_ptr<zip_t, void (*)(zip_t*)> zip(
      zip_open(output_.draft().string().c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard);
  if (!zip) fail_with_errno();
  for (Array& array : arrays_) {
    const std::string header = header_of(array);
    if (std::fseek(array.file.get(), 0, SEEK_SET) != 0) fail_with_errno();
    write(array, std::as_bytes(std::span(header)));
    if (std::fclose(array.file.release()) != 0) fail_with_errno();

    zip_source_t* source = zip_source_file(zip.get(), array.spool.path().string().c_str(), 0, 0);
    if (source == nullptr) fail(zip_strerror(zip.get()));
    const zip_int64_t entry =
        zip_file_add(zip.get(), (array.name + ".npy").c_str(), source, ZIP_FL_ENC_UTF_8);
    if (entry < 0) {
      zip_source_free(source);
      fail(zip_strerror(zip.get()));
    }
    // Positions hardly shrink, and deflating them would take longer than most runs.
    zip_set_file_compression(zip.get(), static_cast<zip_uint64_t>(entry), ZIP_CM_STORE, 0);
  }
  // Closing does the writing, and frees the archive only if that succeeds.
  zip_t* closing = zip.release();
  if (zip_close(closing) != 0) {
    zip.reset(closing);
    fail(zip_strerror(closing));
  }
  arrays_.clear();
  output_.commit();
}

void NpzFile::fail(const std::string& cause) const {
  throw std::runtime_error(path_.string() + ": cannot be written: " + lowercase(cause));
}

void NpzFile::fail_with_errno() const { fail(std::generic_category().message(errno)); }

}  // namespace motes
