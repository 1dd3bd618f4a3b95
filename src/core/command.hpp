#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "core/method.hpp"
#include "motes/scene.hpp"

namespace motes {

/// Changes parameters, all of them or none.
struct SetParams {
  std::vector<Change> changes;
};

/// Presses a force tool on the world, moves it, or lifts it.
struct HoldBrush {
  std::optional<Brush> brush;
};

/// Touches the world once with a tool.
struct Dab {
  Brush brush;
};

struct RemoveSpecies {
  std::size_t species;
};

/// Goes back to step 0.
struct Restart {
  std::uint64_t seed;
};

/// Replaces the scene and starts it.
struct Open {
  Scene scene;
};

/// A scene and its world at one step: all that is needed to run on from there.
struct Moment {
  Scene scene;
  World world;
};

/// Replaces the scene and the world.
struct Resume {
  std::shared_ptr<const Moment> moment;
};

/// The only way in which anything but a step changes the world.
using Command = std::variant<SetParams, HoldBrush, Dab, RemoveSpecies, Restart, Open, Resume>;

/// A command and the step before which it applied.
struct StampedCommand {
  std::uint64_t step;
  Command command;
  Method method{};  ///< From here on.
};

}  // namespace motes
