#pragma once

#include "support/scenes.hpp"

namespace motes::test {

/// A rule's text as a scene, with settings as `--set` takes them.
Scene rule_scene(const std::string& text, const std::vector<std::string>& settings = {},
                 std::uint64_t seed = 1);

/// One column of the particles, in the order of their ids.
std::vector<double> column_of(const Simulation& simulation, const std::string& name);

}  // namespace motes::test
