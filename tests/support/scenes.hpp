#pragma once

#include <string>
#include <vector>

#include "io/scenes.hpp"
#include "play/simulation.hpp"

/// Short ways to set up and look at a simulation.
namespace motes::test {

using Rows = std::vector<std::vector<double>>;

/// A preset or model, with settings as `--set` takes them.
Scene scene_of(const std::string& name, const std::vector<std::string>& settings = {},
               std::uint64_t seed = 1);

/// The scene, started from rows that hold the first of the model's columns.
Scene with_particles(Scene scene, const Rows& rows);

/// The first `columns` columns in id order.
Rows rows_of(const Simulation& simulation, std::size_t columns);
double largest_difference(const Rows& a, const Rows& b);
bool all_finite(const Simulation& simulation);

void advance(Simulation& simulation, int steps);
double measured(const Simulation& simulation, const std::string& key);
std::uint64_t hash_of(const Simulation& simulation);
std::uint64_t hash_after(const Scene& scene, int steps, const EngineOptions& options = {});

/// OpenGL without a display, shared by all tests of a process.
Accelerator& gpu();
EngineOptions on(Backend backend, Neighbors neighbors = Neighbors::automatic);
/// Each of the three backends with each neighbor search.
std::vector<EngineOptions> every_engine();
std::string name_of(const EngineOptions& options);

/// Checks that 1, 2 and 7 threads, every instruction set and the reference loop give one hash.
void check_same_bits(const Scene& scene, int steps);

/// A file in tests/fixtures.
Path fixture(const std::string& name);

}  // namespace motes::test
