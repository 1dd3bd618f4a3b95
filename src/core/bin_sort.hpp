#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace motes {

/// A stable counting sort of rows by bin with no serial pass over the rows. Being stable, its
/// result is the same for any number of threads.
///
/// Rows are first distributed into bands of consecutive bins, one chunk of rows per task. Then each
/// band is sorted by itself, in cache.
class BinSort {
 public:
  /// Writes the bins of the rows from `begin` to `end`.
  using Locate = std::function<void(std::size_t begin, std::size_t end, std::uint32_t* bins)>;
  /// Is called when `order()` is final from `begin` to `end`, while that part is still in cache.
  using Placed = std::function<void(std::size_t begin, std::size_t end)>;

  void sort(std::size_t rows, std::size_t bins, const Locate& locate, const Placed& placed);

  /// The old row at each sorted place.
  std::span<const std::uint32_t> order() const { return order_; }
  /// The sorted place at which each bin starts, and the number of rows at the end.
  std::span<const std::uint32_t> starts() const { return starts_; }

  std::size_t memory_bytes() const {
    return sizeof(std::uint32_t) * (3 * order_.size() + starts_.size());
  }

 private:
  void sort_band(std::size_t first_bin, std::size_t end_bin, std::uint32_t begin,
                 std::uint32_t end);

  std::vector<std::uint32_t> bin_of_;
  std::vector<std::uint32_t> banded_;
  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> cursors_;  ///< [chunk][band]
};

}  // namespace motes
