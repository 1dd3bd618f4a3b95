#include "support/cases.hpp"

#include "io/csv.hpp"
#include "support/catch.hpp"

namespace motes::test {

Rows fixture_rows(const std::string& name) {
  Rows rows;
  for_each_row(read_file(fixture(name), 1U << 20U), ',', [&](const auto& cells, std::size_t line) {
    if (line == 1) return true;
    rows.emplace_back();
    for (const std::string& cell : cells) rows.back().push_back(std::stod(cell));
    return true;
  });
  return rows;
}

void check_every_engine(const Scene& scene, int steps, const Rows& expected, double margin) {
  for (const EngineOptions& engine : every_engine()) {
    INFO(name_of(engine));
    Simulation simulation(scene, engine);
    advance(simulation, steps);
    CHECK(largest_difference(rows_of(simulation, expected.at(0).size()), expected) < margin);
  }
}

}  // namespace motes::test
