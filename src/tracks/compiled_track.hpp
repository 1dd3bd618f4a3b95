#pragma once

#include "core/automation.hpp"
#include "rule/formula.hpp"

namespace motes {

inline constexpr std::size_t max_tracks = 1000;
inline constexpr std::size_t max_formula_length = 2000;

/// Whether a track can drive the parameter: it must be able to change while the scene runs.
bool can_be_driven(const Param& param);
/// Whether a formula can give a value of this kind.
bool takes_formula(Kind kind);
/// Whether what the path names changes only the picture.
bool is_look_path(const Params& params, const std::string& path);
/// The value at a key or path, or null if there is none, as after a species was removed.
const Value* find_value(const Params& params, const std::string& path);
/// The track that drives exactly this key or path, or null.
const Track* find_track(std::span<const Track> tracks, std::string_view key);

/// A track that has been checked against a model's parameters, and is ready to give values.
class CompiledTrack {
 public:
  /// Throws InputError if the track does not suit the parameters' declarations.
  CompiledTrack(Track track, const Params& params, int steps_per_second);

  /// With its keyframes in their canonical form.
  const Track& track() const { return track_; }
  /// The declaration of what it drives, with the track's path as its key.
  const Param& param() const { return param_; }
  bool is_look() const { return is_look_; }
  bool hears_sound() const { return hears_sound_; }
  bool reads_controllers() const { return reads_controllers_; }

  /// `base` is the key's own value.
  Value value_at(std::uint64_t step, const Value& base, const Signals& signals) const;

 private:
  float evaluate(std::uint64_t step, float base, const Signals& signals) const;

  Track track_;
  Param param_;
  int steps_per_second_;
  bool is_look_;
  std::optional<rule::Formula> formula_;
  bool hears_sound_ = false;
  bool reads_controllers_ = false;
};

/// Throws InputError, naming the key, unless the track suits a scene with these settled parameters.
CompiledTrack checked_track(const Track& track, const Model& model, const Params& settled);

/// The same for all of a scene's tracks.
void check_tracks(const Scene& scene);

}  // namespace motes
