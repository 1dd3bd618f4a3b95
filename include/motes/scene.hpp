#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "motes/model.hpp"

namespace motes {

/// The largest seed, which is the largest whole number that every JSON reader keeps exactly.
inline constexpr std::uint64_t max_seed = (1ULL << 53U) - 1;

/// Parameters that change by themselves when the world reaches a step.
struct Event {
  std::uint64_t step = 0;  ///< The changes apply just before the step from this one is taken.
  std::vector<Change> changes{};  ///< Applied together, as one edit.
};

/// Some of a model's columns, read from a file to start from.
struct ParticleTable {
  std::size_t rows = 0;                                 ///< The number of particles.
  std::map<std::size_t, std::vector<float>> columns{};  ///< By column index, with a value per row.
};

/// All that is needed to run from step 0: what a preset holds.
struct Scene {
  /// The model with its default parameters.
  explicit Scene(const Model& of_model) : model(&of_model), params(of_model.default_params()) {}

  const Model* model;         ///< Never null.
  std::string name;           ///< Its title in the window and the gallery.
  std::string description;    ///< A sentence or two on what it shows.
  std::uint64_t seed = 1;     ///< Decides all random numbers; at most `max_seed`.
  Params params;              ///< As the user gave them, before they are settled.
  std::vector<Event> events;  ///< In order of their steps.
  std::shared_ptr<const ParticleTable> particles;  ///< Replaces the model's own start.

  /// The parameters with everything filled in that they leave to the seed.
  Params settled_params() const;
  /// Throws InputError if the parameters contradict each other, at the start or after an event.
  void check() const;
  /// The world at step 0.
  World start() const;
};

/// A built-in preset, a model's name for its defaults, or any file that Motes opens; of a snapshot,
/// its scene from step 0. Throws InputError if it is none of these.
Scene open_scene(const std::string& name);

}  // namespace motes
