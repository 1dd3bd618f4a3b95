#include "play/tracker.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {

TEST_CASE("An event applies at its step, stays out of the scene, and is undone by a restart") {
  Scene scene = scene_of("lar");
  scene.events = {{5, {{"max_speed", 0}}}};
  Simulation simulation(scene, {});
  advance(simulation, 5);
  CHECK(measured(simulation, "mean_speed") > 0.1);
  advance(simulation, 1);
  CHECK(measured(simulation, "mean_speed") == 0);
  CHECK(simulation.scene().params["max_speed"].number() == 1);
  simulation.apply(Restart{1});
  advance(simulation, 5);
  CHECK(hash_of(simulation) == hash_after(scene_of("lar"), 5));
}

TEST_CASE("The count changes without disturbing the others") {
  for (const char* name : {"lar", "life", "silk", "flock"}) {
    for (const Backend backend : {Backend::cpu, Backend::gpu}) {
      INFO(name);
      Simulation simulation(scene_of(name, {"count=300"}), on(backend));
      advance(simulation, 2);
      Rows before = rows_of(simulation, 4);
      simulation.apply(SetParams{{{"count", 450}}});
      CHECK(simulation.world().particles.size() == 450);
      simulation.apply(SetParams{{{"count", 200}}});
      before.resize(200);
      CHECK(rows_of(simulation, 4) == before);
      advance(simulation, 1);
      CHECK(simulation.world().step == 3);
      CHECK(all_finite(simulation));
    }
  }
}

TEST_CASE("What cannot be had is refused, and changes nothing") {
  CHECK_THROWS_WITH(Simulation(scene_of("lar"), {.backend = Backend::gpu}),
                    mentions("gpu backend cannot be used"));
  CHECK_THROWS_WITH(Simulation(scene_of("lar"), {.simd = "mmx"}), mentions("not available"));
  Simulation simulation(scene_of("life"), {});
  CHECK_THROWS(
      simulation.apply(SetParams{{{"count", 10}, {"radii", Value::List{Value::List{1}}}}}));
  CHECK(simulation.world().particles.size() == 2000);
}

TEST_CASE("The tools work while time stands still, on the CPU and the GPU") {
  for (const Backend backend : {Backend::cpu, Backend::gpu}) {
    Simulation simulation(
        with_particles(scene_of("life", {"jitter=0"}), {{1, 50}, {143, 90}, {70, 70}}),
        on(backend));
    advance(simulation, 1);
    simulation.apply(Dab{{.tool = "repel", .at = {70, 65}, .radius = 10, .strength = 2}});
    simulation.apply(Dab{{.tool = "attract", .at = {140, 50}, .radius = 10, .strength = 1}});
    simulation.apply(Dab{{.tool = "erase", .at = {2, 90}, .radius = 5}});
    CHECK(largest_difference(rows_of(simulation, 2), {{0.5, 50}, {70, 71}}) < 1e-4);
    simulation.apply(
        Dab{{.tool = "add", .at = {30, 30}, .radius = 5, .strength = 5, .species = 3}});
    const Rows rows = rows_of(simulation, 5);
    CHECK(rows.size() > 2);
    CHECK(rows.back()[4] == 3);
    CHECK(std::hypot(rows.back()[0] - 30, rows.back()[1] - 30) <= 5);
    CHECK(simulation.scene().params["count"].number() == static_cast<double>(rows.size()));
  }
}

TEST_CASE("A tracker follows a creature across a wrapped edge, past a bystander") {
  ParticleStore store(Particles(2, 4));
  Particles& particles = store.write();
  particles.append(21);
  particles.set_position(20, {5, 52});
  const auto place = [&](float x) {
    for (std::size_t row = 0; row < 20; ++row)
      particles.set_position(row, {std::fmod(x, 100.0f), 49 + 0.1f * static_cast<float>(row)});
  };
  place(90);
  Tracker tracker(store, {.at = {91, 51}, .radius = 5}, {{{}, {100, 100}}, {true, true, false}});
  for (int step = 1; step <= 15; ++step) {
    place(90 + 2 * static_cast<float>(step));
    tracker.update(store);
  }
  CHECK(length(tracker.position() - Vec3{120, 49.95f}) < 0.01f);
}

TEST_CASE("No parameters within the hard limits give a NaN") {
  Random random(11, "extremes");
  for (const char* name : {"lar", "life", "silk", "flock"}) {
    for (int trial = 0; trial < 60; ++trial) {
      Scene scene = scene_of(name, {"count=90"});
      for (const Param& param : scene.params.table()) {
        if (random.below(2) == 0) continue;
        if (param.kind == Kind::number)
          scene.params.set(param.key, random.below(2) == 0 ? param.limits.min : param.limits.max);
        if (param.kind == Kind::toggle) scene.params.set(param.key, random.below(2) == 0);
        if (param.kind == Kind::choice)
          scene.params.set(param.key, param.choices[static_cast<std::size_t>(
                                          random.below(static_cast<int>(param.choices.size())))]);
      }
      Rows hostile(80, {1, 1});
      hostile.push_back({1e30, -1e30});
      Simulation simulation(trial % 2 == 0 ? scene : with_particles(scene, hostile), {});
      advance(simulation, 12);
      INFO(name << ", trial " << trial);
      CHECK(all_finite(simulation));
      for (const double value : simulation.measure()) CHECK(std::isfinite(value));
    }
  }
}

}  // namespace motes::test
