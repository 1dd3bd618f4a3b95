#include "io/archive.hpp"

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

#include <bit>

#include "io/files.hpp"
#include "io/json.hpp"

namespace motes {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view signature = "\x89MOTES\r\n";
constexpr std::uint32_t snapshot_format = 2;
constexpr std::size_t word_size = 4;
/// Far more than the columns of all tables that a header has room for.
constexpr std::size_t max_blocks = 1U << 20U;

std::string bytes_of_word(std::uint32_t word) {
  const auto bytes = std::bit_cast<std::array<char, word_size>>(word);
  return {bytes.begin(), bytes.end()};
}

std::uint32_t word_of(std::string_view bytes) {
  return std::bit_cast<std::uint32_t>(std::array{bytes[0], bytes[1], bytes[2], bytes[3]});
}

std::uint32_t checksum_of(std::string_view bytes) {
  return static_cast<std::uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string packed(std::string_view bytes) {
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size = ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), 1);
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  frame.resize(size);
  frame.shrink_to_fit();
  return frame;
}

std::string unpacked(std::string_view frame, std::size_t size) {
  std::string bytes(size, '\0');
  if (ZSTD_decompress(bytes.data(), size, frame.data(), frame.size()) != size)
    throw InputError("is damaged: a block cannot be unpacked");
  return bytes;
}

std::size_t unpacked_size(std::string_view frame) {
  return ZSTD_getFrameContentSize(frame.data(), frame.size());  // Huge if it is not stated.
}

}  // namespace

bool is_archive(std::string_view bytes) { return bytes.starts_with(signature); }

std::size_t ArchiveWriter::add(std::span<const std::byte> words) {
  // The high bytes of neighboring floats are alike, and pack well once they lie side by side.
  const std::size_t count = words.size() / word_size;
  std::string planes(words.size(), '\0');
  for (std::size_t i = 0; i < words.size(); ++i)
    planes[i % word_size * count + i / word_size] = static_cast<char>(words[i]);
  blocks_.push_back(packed(planes));
  return blocks_.size() - 1;
}

std::string ArchiveWriter::finish(std::string_view header) const {
  std::string bytes = std::string(signature) + bytes_of_word(snapshot_format) + packed(header);
  // Growing by doubling would need twice the memory.
  std::size_t size = bytes.size() + word_size;
  for (const std::string& block : blocks_) size += block.size();
  bytes.reserve(size);
  for (const std::string& block : blocks_) bytes += block;
  bytes += bytes_of_word(checksum_of(bytes));
  return bytes;
}

ArchiveReader::ArchiveReader(std::string_view bytes) {
  if (bytes.empty()) throw InputError("is empty");
  if (!is_archive(bytes)) throw InputError("is not a Motes snapshot, or its start is damaged");
  if (bytes.size() < signature.size() + 2 * word_size ||
      word_of(bytes.substr(bytes.size() - word_size)) !=
          checksum_of(bytes.substr(0, bytes.size() - word_size)))
    throw InputError("is damaged or cut short: its checksum does not match");
  format_ = word_of(bytes.substr(signature.size()));
  if (format_ == 0 || format_ > snapshot_format) {
    throw InputError(fmt::format(
        "has snapshot format {} and needs a newer Motes; this one reads formats 1 to {}", format_,
        snapshot_format));
  }
  bytes.remove_prefix(signature.size() + word_size);
  bytes.remove_suffix(word_size);
  do {
    const std::size_t size = ZSTD_findFrameCompressedSize(bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0 || blocks_.size() == max_blocks)
      throw InputError("is damaged: its blocks cannot be told apart");
    blocks_.push_back(bytes.substr(0, size));
    bytes.remove_prefix(size);
  } while (!bytes.empty());

  const std::size_t size = unpacked_size(blocks_.front());
  if (size > max_header_bytes) throw InputError("has a header beyond the limit of 32 MiB");
  const std::string header = unpacked(blocks_.front(), size);
  header_ = about("its header", [&] { return parse_json(header); });
  blocks_.erase(blocks_.begin());
}

void ArchiveReader::expect(std::size_t block, std::size_t bytes) const {
  if (block >= blocks_.size()) throw InputError(fmt::format("block {} is missing", block));
  if (unpacked_size(blocks_[block]) != bytes) {
    throw InputError(
        fmt::format("block {} does not unpack to the {} bytes that the stated particle count needs",
                    block, bytes));
  }
}

void ArchiveReader::read(std::size_t block, std::span<std::byte> words) const {
  expect(block, words.size());
  const std::string planes = unpacked(blocks_[block], words.size());
  const std::size_t count = words.size() / word_size;
  for (std::size_t i = 0; i < words.size(); ++i)
    words[i] = static_cast<std::byte>(planes[i % word_size * count + i / word_size]);
}

}  // namespace motes
