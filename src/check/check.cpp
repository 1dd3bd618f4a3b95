#include "motes/check.hpp"

#include <algorithm>

#include "check/contracts.hpp"
#include "cpu/cpu_driver.hpp"
#include "motes/roles.hpp"

namespace motes {
namespace check {
namespace {

constexpr double max_count = 2000;
/// Enough for particles to meet and to cross an edge.
constexpr int warm_up_steps = 10;

Scene shrunk(Scene scene) {
  const auto count = static_cast<double>(count_in(scene.params));
  if (count <= max_count) return scene;
  scene.particles = nullptr;
  scene.params.set(scene.model->resized(scene.params, max_count / count));
  return scene;
}

void check_start(const Scene& scene, const World& start, Problems& problems) {
  const World again = scene.start();
  if (hash_of(again) != hash_of(start) || again.scalars != start.scalars) {
    problems.add(
        "Two starts from the same seed differ; `start` must take its random numbers from "
        "`world.random`, and keep no state in the model.");
  }

  Params settled_twice = start.params;
  scene.model->settle(settled_twice, scene.seed);
  for (const Change& change : settled_twice.changes_since(start.params)) {
    problems.add("`settle` changes {} again when it is already settled, so every edit changes it.",
                 change.key);
  }

  World counted = start;
  store_counts(scene.model->info(), counted);
  for (const Change& change : counted.params.changes_since(start.params)) {
    problems.add("{} is declared as a count and is {}, but `start` makes {} such particles.",
                 change.key, start.params[change.key].number(), change.value.number());
  }
}

/// Each stage relies on the ones before it, and might crash on a model that has failed those.
void check_in_stages(const Scene& scene, Accelerator* gpu, Problems& problems) {
  const Model& model = *scene.model;
  check_declarations(model.info(), problems);
  if (!problems.empty()) return;

  const Scene small = shrunk(scene);
  const World start = small.start();
  check_start(small, start, problems);
  check_world(model, start, problems);
  if (!problems.empty()) return;

  const World later = check_passes(model, start, warm_up_steps, problems);
  check_world(model, later, problems);
  if (!problems.empty()) return;

  check_backends(model, later, gpu, problems);
  if (problems.empty()) check_edits(model, later, problems);
}

}  // namespace

void Problems::add_sentence(std::string sentence) {
  if (std::find(sentences_.begin(), sentences_.end(), sentence) == sentences_.end())
    sentences_.push_back(std::move(sentence));
}

World stepped(const Model& model, World world, int steps, PassRunner* runner) {
  const auto cpu = make_cpu_driver(model, Neighbors::automatic, instruction_set("auto"));
  const Stepper stepper = model.stepper(world.params);
  for (int i = 0; i < steps; ++i) {
    stepper(world, runner != nullptr ? *runner : *cpu);
    ++world.step;
  }
  world.particles.write();  // Fetches them while their driver is still there.
  return world;
}

std::vector<std::string> check_scene(const Scene& scene, Accelerator* gpu) {
  Problems problems;
  try {
    check_in_stages(scene, gpu, problems);
  } catch (const Canceled&) {
    throw;
  } catch (const std::exception& error) {
    problems.add("The model failed while it was being tried: {}.", error.what());
  }
  return problems.sentences();
}

}  // namespace check

std::vector<std::string> check_model(const Model& model) { return check_model(Scene(model)); }

std::vector<std::string> check_model(const Scene& scene) {
  return check::check_scene(scene, nullptr);
}

}  // namespace motes
