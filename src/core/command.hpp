#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "core/creatures/commands.hpp"
#include "core/engine_choice.hpp"
#include "core/look.hpp"
#include "motes/scene.hpp"

namespace motes {

/// Changes parameters, all of them or none.
struct SetParams {
  std::vector<Change> changes;
};

/// Sets `World::brush`: presses a force tool, moves it or lifts it, or says where the mouse hovers.
struct HoldBrush {
  std::optional<Brush> brush;
};

/// Touches the world once with a tool.
struct Dab {
  Brush brush;
};

/// Takes one species out; its particles join the others.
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
  std::shared_ptr<const Scene> scene;
  World world;
  std::vector<Change> bases{};  ///< The own values of the parameters that tracks have driven.
};

/// Replaces the scene and the world.
struct Resume {
  std::shared_ptr<const Moment> moment;
};

/// Apart from stepping, the world changes only through one of these.
using Command = std::variant<SetParams, HoldBrush, Dab, RemoveSpecies, EditSelection, Paste,
                             Restart, Open, Resume>;

/// Whether it is one of the model's tools, which read the parameters as the user sees them.
inline bool uses_tool(const Command& command) {
  return std::holds_alternative<Dab>(command) || std::holds_alternative<RemoveSpecies>(command);
}

/// A command and the step before which it applied.
struct StampedCommand {
  std::uint64_t step;
  Command command;
  EngineChoice engine{};  ///< What took the steps from here to the next command.
  Look look{};  ///< What a tool saw, which may hold its settings. Empty for other commands.
};

}  // namespace motes
