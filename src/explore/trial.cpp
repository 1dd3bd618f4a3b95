#include "explore/trial.hpp"

#include <array>
#include <atomic>
#include <mutex>

#include "motes/error.hpp"

namespace motes {
namespace {

constexpr std::uint64_t steps_between_verdicts = 300;
constexpr std::uint64_t max_draws = 500;

bool passes(Scene scene, const std::function<bool()>& stop) {
  try {
    Trial trial(std::move(scene));
    while (!trial.decided() && !stop()) trial.step();
    return trial.decided() && trial.fate() == Fate::lively;
  } catch (const InputError&) {
    return false;  // The model refused the miniature.
  }
}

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
  if (step < length || step % steps_between_verdicts != 0) return;
  // A scene that has passed may have a quiet spell, so it takes two bad verdicts in a row to fail.
  const Fate verdict = simulation_.judge();
  if (step == length || verdict == Fate::lively || last_verdict_bad_) fate_ = verdict;
  last_verdict_bad_ = verdict != Fate::lively;
}

std::optional<Scene> surprise(const Scene& like, const std::set<std::string>& locked, Random random,
                              const std::function<bool()>& stop) {
  // Draws are tried in parallel. The lowest-numbered one that passes wins, so the result does not
  // depend on the number of threads.
  std::atomic<std::uint64_t> next = 0;
  std::atomic<std::uint64_t> winner = max_draws;
  std::mutex winner_mutex;
  const auto scene_of = [&](std::uint64_t draw) {
    return variant_of(like, {1, locked}, random.of(draw));
  };
  parallel_each(static_cast<std::size_t>(current_threads()), [&](std::size_t) {
    for (std::uint64_t draw = next++; draw < winner && !stop(); draw = next++) {
      if (!passes(scene_of(draw), [&] { return draw > winner || stop(); })) continue;
      const std::lock_guard lock(winner_mutex);
      winner = std::min(winner.load(), draw);
    }
  });
  if (winner == max_draws || stop()) return std::nullopt;
  Scene scene = scene_of(winner);
  scene.name = "Surprise " + std::to_string(scene.seed);
  return scene;
}

}  // namespace motes
