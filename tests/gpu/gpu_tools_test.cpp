#include "motes/tools.hpp"
#include "play/history.hpp"
#include "support/budgeted_gpu.hpp"
#include "support/catch.hpp"
#include "support/performances.hpp"
#include "support/rules.hpp"

namespace motes::test {
namespace {

std::vector<Scene> scenes_with_tools() {
  std::vector<Scene> scenes{scene_of("lar", {"count=1500"}), scene_of("silk", {"count=1500"}),
                            scene_of("flock", {"count=1500", "predators=3"})};
  for (const std::string boundary : {"wrap", "bounce", "open"}) {
    scenes.push_back(scene_of("life", {"count=1500", "boundary=" + boundary}));
    scenes.push_back(rule_scene("set count = 1500\nset dimensions = 3\nset boundary = \"" +
                                boundary + "\"\nstate mark = count\nvel = vec(0.01, 0, 0)"));
  }
  return scenes;
}

/// A brush on some particle. It may be large enough to reach over the world's edges.
Brush random_brush(const World& world, Random& random) {
  const Particles& particles = world.particles.read();
  const auto any_position = [&] {
    return particles.position(
        static_cast<std::size_t>(random.below(static_cast<int>(particles.size()))));
  };
  const std::array tools{"repel", "attract", "add", "erase"};
  Brush brush{.tool = tools.at(static_cast<std::size_t>(random.below(4))), .at = any_position()};
  brush.radius = length(any_position() - brush.at) * random.between(0.05f, 0.4f) + 0.01f;
  brush.strength = brush.tool == "add" ? world.params["view.tool_strength"].real()
                                       : brush.radius * random.between(0.01f, 2);
  if (particles.dimensions() == 3) brush.ray = random.on_sphere();
  return brush;
}

}  // namespace

TEST_CASE("A tool gives the same bits and the same order of rows on the GPU as in main memory") {
  BudgetedGpu card({20'000, 4096, 256, 2, 1U << 28U, 4096});  // Each shader takes several slices.
  Random random(5, "dabs");
  for (const Scene& scene : scenes_with_tools()) {
    Simulation simulation(scene, card.engine());
    simulation.step();
    for (int dab = 0; dab < 24; ++dab) {
      World expected = simulation.world();
      const Brush brush = random_brush(expected, random);
      CAPTURE(scene.model->info().name, dab, brush.tool);
      apply_tool(simulation.model(), expected, brush);
      simulation.apply(Dab{brush});
      const World& found = simulation.world();
      REQUIRE(found.particles.on_device());
      REQUIRE(state_of(found) == state_of(expected));
      REQUIRE(std::ranges::equal(found.particles.read().ids(), expected.particles.read().ids()));
      REQUIRE((found.params == expected.params));
    }
  }
}

TEST_CASE("So do the stock tools of a model that has no dab of its own") {
  const Scene scene = scene_of("life", {"count=1500"});
  const Model& model = *scene.model;
  const auto driver = gpu().make_driver(model, Neighbors::grid);
  World found = scene.start();
  model.stepper(found.params)(found, *driver);
  Random random(6, "dabs");
  for (int dab = 0; dab < 24; ++dab) {
    World expected = found;
    const Brush brush = random_brush(expected, random);
    for (World* world : {&expected, &found}) model.Model::dab(*world, brush);
    REQUIRE(found.particles.on_device());
    REQUIRE(state_of(found) == state_of(expected));
  }
}

TEST_CASE("Dabs in a row can outgrow the GPU's buffer, and erase everything") {
  Simulation on_gpu(scene_of("silk", {"count=10"}), on(Backend::gpu));
  on_gpu.step();
  World expected = on_gpu.world();
  const auto dab = [&](const char* tool, float radius) {
    const Brush brush{.tool = tool, .at = {0.5f, 0.5f}, .radius = radius, .strength = 1};
    apply_tool(on_gpu.model(), expected, brush);
    on_gpu.apply(Dab{brush});
  };
  for (const char* tool : {"add", "add", "erase", "add", "add", "repel"})
    dab(tool, *tool == 'e' ? 0.1f : 0.2f);
  CHECK(on_gpu.world().particles.size() > 2000);
  CHECK(state_of(on_gpu.world()) == state_of(expected));
  dab("erase", 9);
  on_gpu.step();
  CHECK(on_gpu.frame()->count == 0);
  dab("add", 0.1f);
  on_gpu.step();
  CHECK(on_gpu.frame()->count == 600);
}

TEST_CASE("A stroke on the GPU is undone and redone exactly, from checkpoints or without them") {
  History history(scene_of("life", {"count=600"}), on(Backend::gpu),
                  GENERATE(no_checkpoints, HistoryLimits{.checkpoint_seconds = 0}));
  Random random(8, "stroke");
  for (int step = 0; step < 4; ++step) history.step();
  const std::uint64_t before = state_of(history.world());
  for (int dab = 0; dab < 8; ++dab) {
    history.apply(Dab{random_brush(history.world(), random)}, 1);
    if (dab % 2 == 1) history.step();
  }
  const std::uint64_t after = state_of(history.world());
  history.undo();
  history.catch_up();
  CHECK(state_of(history.world()) == before);
  history.redo();
  history.catch_up();
  CHECK(state_of(history.world()) == after);
}

TEST_CASE("Undo does not replay from step 0 when the world is larger than the timeline's memory") {
  const Backend backend = GENERATE(Backend::cpu, Backend::gpu);
  // The copies of this world take 2.9 MB. Checkpoints are due at every step.
  History history(scene_of("silk", {"count=80000"}), on(backend),
                  {.bytes = 1'000'000, .checkpoint_seconds = 0, .min_worlds = 4});
  for (int step = 0; step < 20; ++step) history.step();
  const std::uint64_t before = state_of(history.world());
  history.apply(Dab{{.tool = "erase", .at = {0.5f, 0.5f}, .radius = 0.02f}});
  for (int step = 0; step < 20; ++step) history.step();
  CHECK(history.bytes() <= 4 * (history.simulation().state_bytes() + (1U << 20U)));
  history.undo();
  history.catch_up();
  CHECK(history.simulation().steps_taken() == 40);
  CHECK(state_of(history.world()) == before);
}

}  // namespace motes::test
