#include "gpu/slices.hpp"

#include "gpu/gpu_driver.hpp"
#include "support/catch.hpp"

namespace motes::test {

TEST_CASE("Slices take each turn of each work group once and in order, within the budget") {
  Random random(3, "slices");
  for (int trial = 0; trial < 200; ++trial) {
    const auto up_to = [&](int most) { return 1 + static_cast<std::size_t>(random.below(most)); };
    const std::size_t rows = up_to(20'000);
    const std::size_t chunk_rows = group_size * up_to(9);
    std::vector<std::uint32_t> loops(divide_up(rows, chunk_rows));
    for (auto& loop : loops) loop = random.below(random.below(4) == 0 ? 3000 : 20);
    const Workload work{rows, 5, static_cast<double>(up_to(4)), loops, chunk_rows, 50 + up_to(300)};
    const auto budget = static_cast<double>(up_to(3'000'000));

    std::vector<std::size_t> turns_done(divide_up(rows, group_size));
    std::size_t faults = 0;
    for_each_slice(work, budget, [&](const Slice& slice) {
      double cost = 0;
      for (std::size_t group = slice.first_group; group < slice.first_group + slice.groups;
           ++group) {
        const std::size_t loop = loops[group * group_size / chunk_rows];
        const bool has_work = slice.first_turn == 0 || slice.first_turn < loop;
        if (!has_work || turns_done.at(group) != slice.first_turn) ++faults;
        turns_done[group] = slice.end_turn;
        cost += 256 * (5 + work.turn_cost * (std::min(loop, slice.end_turn) - slice.first_turn));
      }
      if (cost != slice.cost || (cost > budget && slice.groups != 1)) ++faults;
    });
    for (std::size_t group = 0; group < turns_done.size(); ++group)
      faults += turns_done[group] < std::max(1U, loops[group * group_size / chunk_rows]) ? 1 : 0;
    REQUIRE(faults == 0);
  }
}

TEST_CASE("The largest count in one clump is cut into slices that hardware can take") {
  const GpuBudget budget = GpuBudget::hardware();
  const std::vector<std::uint32_t> loops(64, max_particles);
  const std::size_t pair_cost = GENERATE(1, 94);  // A compiled law, and the longest rule.
  const Workload work{max_particles,
                      50,
                      static_cast<double>(pair_cost),
                      loops,
                      max_particles / 64,
                      divide_up(budget.loop_length, pair_cost)};
  // The step has millions of slices. These are the first turns of all particles.
  struct Enough {};
  std::size_t groups = 0;
  std::size_t most_pairs = 0;
  const auto take = [&](const Slice& slice) {
    if (slice.first_turn > 0) throw Enough();
    groups += slice.groups;
    most_pairs = std::max(most_pairs, slice.groups * 256 * slice.end_turn * pair_cost);
  };
  CHECK_THROWS_AS(for_each_slice(work, static_cast<double>(budget.submission), take), Enough);
  CHECK(groups * 256 == max_particles);
  CHECK(most_pairs <= 1U << 28U);
  CHECK(most_pairs > 1U << 27U);
}

TEST_CASE("No slice has more work groups than a driver must allow") {
  std::vector<std::size_t> groups;
  for_each_slice({.rows = max_particles, .row_cost = 1}, 1e12,
                 [&](const Slice& slice) { groups.push_back(slice.groups); });
  CHECK(groups == std::vector<std::size_t>{65'535, 65'535, 2});
}

}  // namespace motes::test
