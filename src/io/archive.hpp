#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "motes/value.hpp"

/// The container of a snapshot: a JSON header and numbered blocks of 32-bit words, compressed and
/// checksummed. docs/formats.md gives the layout.
namespace motes {

inline constexpr std::size_t max_header_bytes = 32U << 20U;

bool is_archive(std::string_view bytes);

class ArchiveWriter {
 public:
  /// Returns the block's number.
  std::size_t add(std::span<const std::byte> words);
  std::string finish(std::string_view header) const;

 private:
  std::vector<std::string> blocks_;
};

/// Everything here throws InputError if the file is damaged.
class ArchiveReader {
 public:
  /// The bytes must outlive it.
  explicit ArchiveReader(std::string_view bytes);

  std::uint32_t format() const { return format_; }
  const Value& header() const { return header_; }
  /// Refuses a block of another size than this, without unpacking it.
  void expect(std::size_t block, std::size_t bytes) const;
  void read(std::size_t block, std::span<std::byte> words) const;

 private:
  std::uint32_t format_ = 0;
  Value header_;
  std::vector<std::string_view> blocks_;
};

}  // namespace motes
