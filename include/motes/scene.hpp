#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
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

/// How a value gets from one keyframe to the next.
enum class Ease {
  smooth,  ///< It starts and arrives slowly.
  linear,  ///< At one speed.
  hold,    ///< It stays, and jumps at the next keyframe.
};

/// A track's value at one step.
struct Keyframe {
  std::uint64_t step = 0;      ///< The value applies just before the step from this one is taken.
  Value value{};               ///< Numbers and colors are blended, also within lists.
  std::optional<Ease> ease{};  ///< On the way to the next keyframe, if not as the track says.

  bool operator==(const Keyframe&) const = default;
};

/// A parameter that follows keyframes or a formula. Its value is a pure function of the step, the
/// parameter's own value, and the recorded sound and controllers.
struct Track {
  std::string key{};             ///< A key, or a path such as `matrix[0][2]`.
  std::vector<Keyframe> keys{};  ///< In order of their steps, which must differ.
  Ease ease = Ease::smooth;      ///< For the keyframes that have none of their own.
  bool loop = false;             ///< Whether the stretch from the first to the last one repeats.
  /// An expression of the rule language. If there are keyframes too, they give its `base`.
  std::string formula{};
  /// The formula of a color gives a place from 0 to 1 along these. Without any, that is from black
  /// through the color itself to white.
  std::vector<Color> colors{};

  bool operator==(const Track&) const = default;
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
  std::vector<Track> tracks;                       ///< At most one for each key or path.
  std::vector<std::string> tags;                   ///< Words for the gallery's search.
  std::string notes;                ///< A longer text: what to notice, and things to try.
  std::vector<std::string> pinned;  ///< Keys or paths that the panel shows at its top.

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
