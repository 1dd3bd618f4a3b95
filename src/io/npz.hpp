#pragma once

#include <deque>
#include <span>

#include "io/files.hpp"

namespace motes {

/// Writes arrays that grow side by side as a file for `numpy.load`. A zip holds one entry after the
/// other, so until `commit` each array goes to a temporary file of its own, and not into memory.
class NpzFile {
 public:
  enum class Type { int32, uint32, int64, float32 };

  /// Throws InputError if nothing can be written there.
  explicit NpzFile(const Path& path);

  /// Returns the array's number. With `columns`, it has two dimensions.
  std::size_t add_array(const std::string& name, Type type,
                        std::optional<std::size_t> columns = {});
  /// Whole rows, of the array's own type.
  template <class Number>
  void append(std::size_t array, const std::vector<Number>& numbers) {
    append_bytes(array, std::as_bytes(std::span(numbers)));
  }
  void commit();

 private:
  struct Array {
    explicit Array(const Path& folder) : spool(folder) {}

    Draft spool;
    File file{nullptr, std::fclose};
    std::string name;
    Type type = Type::float32;
    std::optional<std::size_t> columns;
    std::uint64_t bytes = 0;
  };

  static std::string header_of(const Array& array);
  void append_bytes(std::size_t array, std::span<const std::byte> bytes);
  void write(Array& array, std::span<const std::byte> bytes) const;
  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void fail_with_errno() const;

  Path path_;
  OutputFile output_;
  std::deque<Array> arrays_;
};

}  // namespace motes
