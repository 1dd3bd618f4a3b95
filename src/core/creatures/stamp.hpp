#pragma once

#include "core/creatures/commands.hpp"
#include "motes/scene.hpp"

namespace motes {

/// Some particles, with the rules that they live by.
struct Stamp {
  /// The settled parameters and the look that they were lifted from. It has no walls, events or
  /// tracks, and its count is theirs.
  Scene scene;
  Particles particles;  ///< In one piece, in the middle of that scene's world.

  /// A world that holds nothing else.
  World world() const;
  /// Each particle's place, counted from their middle.
  std::vector<Vec3> offsets() const;
};

/// Copies the selected particles. Throws InputError if there are none.
Stamp lift_stamp(const Scene& scene, const World& world, const ParticleIds& ids);

/// How a stamp's rules compare with those of a world.
struct StampFit {
  bool is_same_model = false;
  bool lacks_species = false;  ///< Whether the world lacks its species, and can take them in.
  bool can_take_rules = false;
  /// The labels of the settings that all particles share, and that the stamp has otherwise.
  std::vector<std::string> differences{};

  bool is_at_home() const { return is_same_model && !lacks_species && differences.empty(); }
};

StampFit fit_of(const Stamp& stamp, const Model& model, const Params& params);

/// What a stamp takes with it into another scene.
enum class Bring {
  nothing,  ///< Its particles obey the scene's rules.
  species,  ///< The scene gets its species as further ones.
  rules,    ///< That too, if the model allows it, and all particles obey the stamp's rules.
};

/// The commands that place a stamp, in their order. Either edit may be empty.
struct Placement {
  std::vector<Change> rules;
  Paste paste;
  std::vector<Change> colors;
};

/// `world` has its look. Throws InputError if the world has no room for the species.
Placement placement_of(const Stamp& stamp, const Model& model, const World& world, Vec3 at,
                       Bring bring);

/// By how much a stamp is enlarged, so that it suits the particles of another model.
float scale_of(const Stamp& stamp, const Model& model, const Drawing& drawing);

}  // namespace motes
