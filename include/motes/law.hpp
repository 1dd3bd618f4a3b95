#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <optional>
#include <vector>

#include "motes/world.hpp"

namespace motes {

/// A `.law` file compiled for every backend; `motes_add_law` in CMake makes one. The language is
/// described in docs/architecture.md.
struct Law;

/// Says that particles of one species feel those of another up to a distance.
struct Link {
  static constexpr int any_species = -1;

  float reach = 0;  ///< May be infinite. Beyond it the law must add exactly zero.
  int mover = any_species;
  int neighbor = any_species;
};

/// Numbers that a law looks up with `table(i)`, or for the species of a pair with `coefficient(c)`.
struct LawTable {
  std::vector<float> values{};
  std::size_t species = 0;       ///< If not zero, `values` is [mover][neighbor][coefficient].
  std::size_t coefficients = 0;  ///< How many each pair has.
  std::size_t varying = 0;       ///< How many of the first ones differ between pairs.
};

/// One update: each mover sums `interact` over its neighbors, then takes `advance`. Without links
/// every particle only advances.
struct Pass {
  int variant = 0;
  std::vector<std::byte> constants{};
  std::shared_ptr<const LawTable> table{};
  std::vector<Link> links{};  ///< Either one for any species, or up to four that name two species.
  std::optional<Box> bounds{};   ///< Where the particles are, in a closed world.
  bool wraps = false;            ///< Whether the bounds' opposite edges in x and y are joined.
  float lead = 0;                ///< Neighbors are seen this many steps ahead along their velocity.
  std::uint64_t random_key = 0;  ///< Decides what `random(n)` gives each particle.
};

/// A law's `Constants` as a pass carries them.
template <class Constants>
std::vector<std::byte> pack(const Constants& constants) {
  std::vector<std::byte> bytes(sizeof constants);
  std::memcpy(bytes.data(), &constants, sizeof constants);
  return bytes;
}

/// Runs a model's law on whichever backend the user chose.
class PassRunner {
 public:
  virtual ~PassRunner() = default;
  virtual void run(const Pass& pass, ParticleStore& particles) = 0;
};

}  // namespace motes
