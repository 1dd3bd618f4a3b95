#include "core/cancellation.hpp"
#include "models/rule/rule.hpp"
#include "support/catch.hpp"
#include "support/random_rules.hpp"
#include "support/rules.hpp"

namespace motes::test {
namespace {

/// A few random rules chain too many passes.
std::string valid_random_rule(std::uint64_t seed, bool smooth) {
  for (std::uint64_t attempt = 0;; ++attempt) {
    std::string text = random_rule(Random(seed, "rule", attempt), smooth);
    const auto error = rule::check_text(text).error;
    if (!error) return text;
    REQUIRE_THAT(error->text() + " in\n" + text, mentions("limit of 8 passes"));
  }
}

}  // namespace

TEST_CASE(
    "Random rules give one hash on the reference loop, every instruction set and any threads") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const std::string text = valid_random_rule(seed, seed % 4 == 0);
    INFO(text);
    const Scene scene = rule_scene(text, {}, seed);
    // A wild rule may give no particle a finite state, and then nothing moves.
    if (hash_after(scene, 2) != hash_after(scene, 0)) check_same_bits(scene, 2);
  }
}

TEST_CASE("Random rules on the GPU agree with the CPU within rounding after a step") {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const std::string text = valid_random_rule(seed, true);
    INFO(text);
    const Scene scene = rule_scene(text, {}, seed);
    Simulation on_cpu(scene, on(Backend::cpu));
    Simulation on_gpu(scene,
                      on(Backend::gpu, seed % 2 == 0 ? Neighbors::grid : Neighbors::all_pairs));
    advance(on_cpu, 1);
    advance(on_gpu, 1);
    const std::size_t columns = scene.model->info().columns.size();
    CHECK(largest_difference(rows_of(on_cpu, columns), rows_of(on_gpu, columns)) < 2e-4);
  }
}

TEST_CASE("In a large wrapped world no vector width loses a neighbor at the rim of its reach") {
  // Positions are rounded to 1/32 here, so many pairs across the edge are just at the reach.
  check_same_bits(rule_scene(R"(set count = 2000
      set world_width = 999999.9
      set world_height = 6
      set reach = 0.99
      state company = 0
      start pos = vec(world_width / 2 + 3 * random() - 1.5, 6 * random())
      company = sum(1))"),
                  1);
}

TEST_CASE("The GPU steps a rule whose particles are too large for its shared memory") {
  std::string text = "set count = 90\nset reach = 0\nstate total = 0\n";
  std::string terms = "0";
  for (int i = 1; i <= 40; ++i) {
    text += "v" + std::to_string(i) + " = id + " + std::to_string(i) + "\n";
    terms += " + other.v" + std::to_string(i);
  }
  Simulation simulation(rule_scene(text + "total = sum(" + terms + ")"), on(Backend::gpu));
  advance(simulation, 1);
  CHECK(column_of(simulation, "total")[0] == 40 * (89 * 90 / 2.0) + 89 * (40 * 41 / 2.0));
}

TEST_CASE(
    "A rule that is too long for a shader compiler is refused by the GPU, and runs on the CPU") {
  std::string text = "set count = 9\nstate s = 0\n";
  for (int i = 1; i <= 1000; ++i) text += "s += (id + 1)^(s * 0)\n";
  const Scene scene = rule_scene(text);
  CHECK_THROWS_WITH(Simulation(scene, on(Backend::gpu)), mentions("too long for a shader"));
  Simulation simulation(scene, {});
  advance(simulation, 1);
  CHECK(column_of(simulation, "s")[8] == 1000);
}

TEST_CASE("A canceled step of a rule leaves the world as it was") {
  for (const Backend backend : {Backend::cpu, Backend::reference}) {
    // Left alone, this step would take hours.
    Simulation simulation(
        rule_scene(
            "set count = 30000\nset reach = 0\nset substeps = 1000\nvel += mean(sin(r) * e)"),
        on(backend));
    const std::uint64_t before = hash_of(simulation);
    Cancellation cancellation;
    cancellation.request_at(Cancellation::Clock::now() + std::chrono::milliseconds(30));
    const CancellationScope scope(&cancellation);
    CHECK_THROWS_AS(simulation.step(), Canceled);
    cancellation.reset();
    CHECK(hash_of(simulation) == before);
    CHECK(simulation.world().scalar("time") == 0);
  }
}

}  // namespace motes::test
