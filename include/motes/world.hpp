#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "motes/params.hpp"
#include "motes/particles.hpp"
#include "motes/random.hpp"

namespace motes {

/// A tool as the user holds it, in world coordinates.
struct Brush {
  std::string tool{};   ///< The `Tool::key` of the tool.
  Vec3 at{};            ///< Its center.
  Vec3 previous{};      ///< Where the same stroke last touched; `at` when it begins.
  Vec3 ray{0, 0, 1};    ///< The unit direction of sight through `at`.
  bool begins = false;  ///< Whether this is the first touch of a stroke.
  float radius = 0;     ///< How far it reaches, in world units.
  float strength = 0;   ///< Its push at the center, in world units per step or per touch.
  int species = 0;      ///< The species that the user chose, if the tool `uses_species`.

  bool operator==(const Brush&) const = default;
};

/// Everything that the next step depends on.
struct World {
  Params params;                 ///< Settled, and with the changes that events have made.
  std::uint64_t seed = 1;        ///< Decides all random numbers.
  std::uint64_t step = 0;        ///< How many steps have been taken since the start.
  ParticleStore particles{};     ///< In main memory or on the GPU.
  std::optional<Brush> brush{};  ///< The tool with `is_force` that is held down, if any.
  std::map<std::string, double> scalars{};  ///< A model's own state, such as phases and counters.

  /// One of the scalars, or zero if it has not been set.
  double scalar(const std::string& key) const {
    const auto found = scalars.find(key);
    return found == scalars.end() ? 0 : found->second;
  }
  /// This step's random numbers for one purpose. The same arguments give the same numbers.
  Random random(std::string_view purpose) const { return {seed, purpose, step}; }
};

}  // namespace motes
