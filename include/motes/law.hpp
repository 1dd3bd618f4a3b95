#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <optional>
#include <vector>

#include "motes/domain.hpp"
#include "motes/world.hpp"

namespace motes {

/// A `.law` file compiled for every backend; `motes_add_law` in CMake makes one. The language is
/// described in docs/library.md.
struct Law;

class Walls;  // In motes/walls.hpp.

/// Says that particles of one species feel those of another up to a distance.
struct Link {
  /// As `mover` and `neighbor` of a pass's only link, it stands for every species.
  static constexpr int any_species = -1;

  /// The cutoff, in world units. It may be infinite. Beyond it the law must add exactly zero, since
  /// backends differ in which of the farther particles they visit.
  float reach = 0;
  int mover = any_species;     ///< The species that feels the other.
  int neighbor = any_species;  ///< The species that is felt.
};

/// Numbers that a law looks up with `table(i)`, or for the species of a pair with `coefficient(c)`.
struct LawTable {
  std::vector<float> values{};   ///< A table must not change once a pass has used it.
  std::size_t species = 0;       ///< If not zero, `values` is [mover][neighbor][coefficient].
  std::size_t coefficients = 0;  ///< How many each pair has.
  std::size_t varying = 0;       ///< How many of the first ones differ between pairs.
};

/// One update: each mover sums `interact` over its neighbors, then takes `advance`. Without links
/// every particle only advances.
struct Pass {
  int variant = 0;  ///< Which of the law's compiled variants runs, counted from 0.
  std::vector<std::byte> constants{};       ///< The law's `Constants`, as `pack` gives them.
  std::shared_ptr<const LawTable> table{};  ///< Null if the law looks nothing up.
  std::vector<Link> links{};  ///< Either one for any species, or up to four that name two species.
  std::optional<Box> bounds{};   ///< Where the particles are, in a closed world.
  bool wraps = false;            ///< Whether the bounds' opposite edges in x and y are joined.
  float lead = 0;                ///< Neighbors are seen this many steps ahead along their velocity.
  std::uint64_t random_key = 0;  ///< Decides what `random(n)` gives each particle.
  /// A closed world with any periodic axes, z included. It takes the place of `bounds` and `wraps`.
  std::optional<Domain> domain{};
  /// The law to run, if not the model's own. Its `Particle` must have the model's columns.
  const Law* law = nullptr;
  /// In two dimensions, they deflect each particle on its way to where `advance` has put it.
  std::shared_ptr<const Walls> walls{};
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
  /// It may reorder the rows. Throws std::invalid_argument if the pass does not fit its law.
  virtual void run(const Pass& pass, ParticleStore& particles) = 0;
  /// For the laws that Motes generates from rules: the means of `count` consecutive scratch
  /// columns, as the last pass left them. A runner that wraps another must forward it.
  virtual std::vector<double> scratch_means(std::size_t /*first*/, std::size_t count) {
    return std::vector<double>(count);
  }
};

}  // namespace motes
