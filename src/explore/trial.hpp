#pragma once

#include <functional>

#include "explore/variation.hpp"
#include "play/simulation.hpp"

namespace motes {

/// Such as "featureless gas".
const char* name_of(Fate fate);

/// A scene in miniature, on one thread, that is judged as it runs.
class Trial {
 public:
  /// Patterns take a while to form, so the first verdict comes after this many steps.
  static constexpr std::uint64_t length = 600;

  explicit Trial(Scene scene);

  void step();

  const Scene& scene() const { return scene_; }
  Simulation& simulation() { return simulation_; }
  /// As last judged.
  Fate fate() const { return fate_; }
  bool decided() const { return simulation_.world().step >= length; }

 private:
  Scene scene_;
  Simulation simulation_;
  Fate fate_ = Fate::lively;
  bool last_verdict_bad_ = false;  ///< Whether the last verdict was a bad one.
};

/// Draws random values for every unlocked parameter until a scene passes its trial. Empty if none
/// does, or if `stop` returns true. `stop` is called on several threads.
std::optional<Scene> surprise(const Scene& like, const std::set<std::string>& locked, Random random,
                              const std::function<bool()>& stop);

}  // namespace motes
