#include "core/bin_sort.hpp"

#include <algorithm>
#include <bit>

#include "core/parallel.hpp"

namespace motes {
namespace {

constexpr std::size_t rows_per_task = 4096;
constexpr std::size_t max_bands = 1024;

/// Where the rows end whose bins, shifted right, equal that of `first`.
[[gnu::always_inline]] inline std::size_t stretch_end(const std::uint32_t* bins, std::size_t first,
                                                      std::size_t end, unsigned shift) {
  constexpr std::size_t leap = 32;
  const auto differ = [&](std::size_t row, std::size_t count) {
    std::uint32_t differences = 0;
#pragma GCC unroll 1  // Unrolled, it is not vectorized.
    for (std::size_t i = 0; i < count; ++i) differences |= bins[row + i] ^ bins[first];
    return differences >> shift != 0;
  };
  std::size_t row = first + 1;
  if (row == end || differ(row, 1)) return row;
  while (row + leap <= end && !differ(row, leap)) row += leap;
  while (row < end && !differ(row, 1)) ++row;
  return row;
}

}  // namespace

void BinSort::sort(std::size_t rows, std::size_t bins, const Locate& locate, const Placed& placed) {
  bin_of_.resize(rows);
  banded_.resize(rows);
  order_.resize(rows);
  starts_.resize(bins + 1);

  const std::size_t tasks = rows / rows_per_task + 1;
  const std::size_t chunks = std::min(tasks, 4 * static_cast<std::size_t>(current_threads()));
  const auto shift = static_cast<unsigned>(std::bit_width((bins - 1) / std::min(tasks, max_bands)));
  const std::size_t bands = ((bins - 1) >> shift) + 1;
  const std::size_t stride = bands + 16;  // Keeps two chunks' counters off one cache line.
  cursors_.assign(chunks * stride, 0);

  // Last step's order is nearly sorted, so rows come in long stretches of one band.
  const auto for_each_stretch = [&](std::size_t chunk, const auto& visit) {
    const std::size_t end = rows * (chunk + 1) / chunks;
    for (std::size_t row = rows * chunk / chunks; row < end;) {
      const std::size_t first = row;
      const std::uint32_t band = bin_of_[row] >> shift;
      row = stretch_end(bin_of_.data(), first, end, shift);
      visit(cursors_[chunk * stride + band], static_cast<std::uint32_t>(first),
            static_cast<std::uint32_t>(row - first));
    }
  };

  parallel_each(chunks, [&](std::size_t chunk) {
    locate(rows * chunk / chunks, rows * (chunk + 1) / chunks, bin_of_.data());
    for_each_stretch(chunk,
                     [](std::uint32_t& total, auto, std::uint32_t count) { total += count; });
  });

  std::vector<std::uint32_t> band_starts(bands + 1);
  std::uint32_t place = 0;
  for (std::size_t band = 0; band < bands; ++band) {
    for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
      std::uint32_t& cursor = cursors_[chunk * stride + band];
      const std::uint32_t count = cursor;
      cursor = place;
      place += count;
    }
    band_starts[band + 1] = place;
  }

  parallel_each(chunks, [&](std::size_t chunk) {
    for_each_stretch(chunk, [&](std::uint32_t& cursor, std::uint32_t first, std::uint32_t count) {
      std::uint32_t* places = &banded_[cursor];
      cursor += count;
      for (std::uint32_t i = 0; i < count; ++i) places[i] = first + i;
    });
  });

  parallel_each(bands, [&](std::size_t band) {
    sort_band(band << shift, std::min(bins, (band + 1) << shift), band_starts[band],
              band_starts[band + 1]);
    placed(band_starts[band], band_starts[band + 1]);
  });
  starts_[bins] = place;
}

void BinSort::sort_band(std::size_t first_bin, std::size_t end_bin, std::uint32_t begin,
                        std::uint32_t end) {
  std::uint32_t* starts = starts_.data();
  std::uint32_t* order = order_.data();
  const std::uint32_t* bin_of = bin_of_.data();
  const std::uint32_t* banded = banded_.data();
  std::fill(starts + first_bin, starts + end_bin, 0U);
#pragma GCC unroll 4
  for (std::size_t i = begin; i < end; ++i) ++starts[bin_of[banded[i]]];
  std::uint32_t place = begin;
#pragma GCC unroll 4
  for (std::size_t bin = first_bin; bin < end_bin; ++bin) {
    place += starts[bin];
    starts[bin] = place;
  }
  // Filling each bin from its end backward is stable, and leaves its start behind.
#pragma GCC unroll 4
  for (std::size_t i = end; i > begin; --i) {
    const std::uint32_t row = banded[i - 1];
    order[--starts[bin_of[row]]] = row;
  }
}

}  // namespace motes
