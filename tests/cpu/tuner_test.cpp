#include "cpu/tuner.hpp"

#include <array>

#include "support/catch.hpp"

namespace motes::test {
namespace {

/// How often each way is taken in some runs, if `seconds_of(way, run)` is what it takes.
template <class Seconds>
std::array<std::size_t, 3> ways_taken(Tuner& tuner, std::size_t runs, const Seconds& seconds_of) {
  std::array<std::size_t, 3> taken{};
  for (std::size_t run = 0; run < runs; ++run) {
    ++taken.at(tuner.way());
    tuner.record(seconds_of(tuner.way(), run));
  }
  return taken;
}

}  // namespace

TEST_CASE("A tuner settles on the quickest way, in spite of a disturbed run and a drift") {
  const std::size_t quickest = GENERATE(0U, 1U, 2U);
  const std::size_t disturbed = GENERATE(range(0U, 9U));
  Tuner tuner(3);
  const auto taken = ways_taken(tuner, 109, [&](std::size_t way, std::size_t run) {
    return (way == quickest ? 1 : 1.3) * (run == disturbed ? 5 : 1) * (1 + 0.05 * run);
  });
  CHECK(taken.at(quickest) == 103);
}

TEST_CASE("A tuner notices when another way has become quicker") {
  Tuner tuner(2);
  ways_taken(tuner, 50, [](std::size_t way, std::size_t) { return 1.0 + way; });
  CHECK(tuner.way() == 0);
  ways_taken(tuner, 400, [](std::size_t way, std::size_t) { return 2.0 - way; });
  CHECK(tuner.way() == 1);
}

}  // namespace motes::test
