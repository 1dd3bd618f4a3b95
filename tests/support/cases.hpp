#pragma once

#include "support/scenes.hpp"

namespace motes::test {

/// The numbers of a CSV in tests/fixtures, without its header.
Rows fixture_rows(const std::string& name);

/// Checks that each engine takes the scene to the expected rows.
void check_every_engine(const Scene& scene, int steps, const Rows& expected, double margin);

}  // namespace motes::test
