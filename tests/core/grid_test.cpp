#include "core/grid.hpp"

#include <numeric>

#include "core/bin_sort.hpp"
#include "core/parallel.hpp"
#include "motes/extent.hpp"
#include "motes/random.hpp"
#include "support/catch.hpp"

namespace motes::test {

TEST_CASE("The bin sort is a stable sort on any number of threads") {
  Random random(3, "sort");
  for (const std::size_t rows : {1U, 100U, 20'001U}) {
    for (const int bins : {1, 7, 50'000}) {
      std::vector<std::uint32_t> keys(rows);
      for (auto& key : keys) key = static_cast<std::uint32_t>(random.below(bins));
      std::vector<std::uint32_t> expected(rows);
      std::iota(expected.begin(), expected.end(), 0U);
      std::stable_sort(expected.begin(), expected.end(),
                       [&](auto a, auto b) { return keys[a] < keys[b]; });
      for (const int threads : {1, 5}) {
        BinSort sort;
        ThreadPool(threads).run([&] {
          sort.sort(
              rows, static_cast<std::size_t>(bins),
              [&](std::size_t begin, std::size_t end, std::uint32_t* out) {
                std::copy(keys.data() + begin, keys.data() + end, out + begin);
              },
              [](std::size_t, std::size_t) {});
        });
        CHECK(std::equal(expected.begin(), expected.end(), sort.order().begin()));
        CHECK(sort.starts()[1] ==
              static_cast<std::size_t>(std::count(keys.begin(), keys.end(), 0U)));
      }
    }
  }
}

TEST_CASE("A huge world gets no more bins than its particles warrant") {
  const Grid grid({.domain = {{{-1e30f, -1e30f}, {1e30f, 1e30f}}}, .reach = 1, .count = 10'000});
  CHECK(grid.bins() <= 20'000);
}

TEST_CASE("A runaway does not stretch the extent") {
  Particles particles(2, 4);
  particles.append(100);
  for (std::size_t row = 0; row < 100; ++row)
    particles.set_position(row, {static_cast<float>(row), 1});
  particles.set_position(50, {1e30f, 1});
  CHECK(extent_of(particles, 256) == Box{{0, 1}, {99, 1}});
}

}  // namespace motes::test
