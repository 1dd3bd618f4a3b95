#pragma once

#include <optional>
#include <span>

#include "motes/model.hpp"

namespace motes {

/// Where some species of a creature are in a scene, or will be after an edit.
struct SpeciesPlan {
  std::vector<int> numbers{};     ///< For each of the species that were asked about.
  std::vector<Change> changes{};  ///< Empty if the scene has them already.
};

/// A model that also derives from this gets the tools Select and Inspect, and stamps. Its particles
/// must be free to be put anywhere, and its `adopt` must bring them inside a closed world.
class CreatureHost {
 public:
  virtual ~CreatureHost() = default;

  /// The world's box and its periodic axes; nothing for open space.
  virtual std::optional<Domain> closed_domain(const Params& params) const = 0;
  /// The distance within which others are a particle's neighbors. It may be infinite.
  virtual float neighbor_reach(const Params& params) const = 0;
  /// The keys that decide how all particles behave, as opposed to where they are and how many.
  virtual std::vector<std::string> behavior_keys(const Params& params) const = 0;
  /// The changes after which a step adds the forces to the velocity and does nothing else to it.
  virtual std::vector<Change> undamped(const Params& /*params*/) const { return {}; }

  /// Gives the rows from `first` on their values in the columns that are not `given`. By default
  /// those stay zero.
  virtual void start_missing_columns(World& /*world*/, std::size_t /*first*/,
                                     const std::vector<bool>& /*given*/) const {}

  /// Finds or adds species that treat each other as these do in the scene `guest`. Empty if the
  /// model cannot hold the species of two scenes. Throws InputError if there is no room.
  virtual std::optional<SpeciesPlan> plan_guests(const Params& /*params*/, const Params& /*guest*/,
                                                 std::span<const int> /*species*/) const {
    return std::nullopt;
  }
  /// Adds a species that behaves exactly as each of these does. Otherwise like `plan_guests`.
  virtual std::optional<SpeciesPlan> plan_twins(const Params& /*params*/,
                                                std::span<const int> /*species*/) const {
    return std::nullopt;
  }
};

/// Null for a model whose particles cannot be selected.
inline const CreatureHost* creature_host(const Model& model) {
  return dynamic_cast<const CreatureHost*>(&model);
}

}  // namespace motes
