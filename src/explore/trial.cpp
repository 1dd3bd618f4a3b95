#include "explore/trial.hpp"

#include <array>

namespace motes {
namespace {

constexpr std::uint64_t steps_between_verdicts = 150;
constexpr std::uint64_t most_draws = 300;

}  // namespace

const char* name_of(Fate fate) {
  constexpr std::array names{"lively", "frozen", "featureless gas", "one speck", "flown apart"};
  return names.at(static_cast<std::size_t>(fate));
}

Trial::Trial(Scene scene)
    : scene_(std::move(scene)),
      simulation_(miniature_of(scene_), {.backend = Backend::cpu, .threads = 1}) {}

void Trial::step() {
  simulation_.step();
  const std::uint64_t step = simulation_.world().step;
  if (step % steps_between_verdicts != 0) return;
  fate_ = simulation_.judge();
  // Every start is a gas or a speck, and order takes a while.
  if (step < length / 2 && fate_ != Fate::flown_apart) fate_ = Fate::lively;
}

std::optional<Scene> surprise(const Scene& like, const std::set<std::string>& locked, Random random,
                              const std::function<bool()>& stop) {
  for (std::uint64_t draw = 0; draw < most_draws; ++draw) {
    std::optional<Scene> scene = variant_of(like, {1, locked}, random.of(draw));
    if (!scene) continue;
    Trial trial(*scene);
    for (; !trial.decided(); trial.step()) {
      if (stop()) return std::nullopt;
    }
    if (trial.fate() != Fate::lively) continue;
    scene->name = "Surprise " + std::to_string(scene->seed);
    return scene;
  }
  return std::nullopt;
}

}  // namespace motes
