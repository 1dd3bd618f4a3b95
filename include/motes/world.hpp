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
  std::string tool{};
  Vec3 at{};
  Vec3 previous{};    ///< Where the same stroke last touched; `at` when it begins.
  Vec3 ray{0, 0, 1};  ///< The unit direction of sight through `at`.
  bool begins = false;
  float radius = 0;
  float strength = 0;
  int species = 0;

  bool operator==(const Brush&) const = default;
};

/// Everything that the next step depends on.
struct World {
  Params params;
  std::uint64_t seed = 1;
  std::uint64_t step = 0;
  ParticleStore particles{};
  std::optional<Brush> brush{};             ///< The tool that is pressed on the world.
  std::map<std::string, double> scalars{};  ///< A model's own state, such as phases and tallies.

  /// Zero if it has not been set.
  double scalar(const std::string& key) const {
    const auto found = scalars.find(key);
    return found == scalars.end() ? 0 : found->second;
  }
  Random random(std::string_view purpose) const { return {seed, purpose, step}; }
};

}  // namespace motes
