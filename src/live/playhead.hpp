#pragma once

#include <memory>
#include <mutex>
#include <span>

#include "core/sound.hpp"

namespace motes {

/// Plays a sound in step with a scene. One thread says where the scene is, and the sound device's
/// thread takes the samples.
class Playhead {
 public:
  explicit Playhead(std::shared_ptr<const Sound> sound) : sound_(std::move(sound)) {}

  /// The scene is at this time, and goes on at this multiple of real time; 0 if it stands still.
  void follow(double seconds, double speed);
  /// Plays on by itself from now on, and starts over at the end.
  void loop();
  double seconds() const;

  void fill(std::span<std::int16_t> samples);

 private:
  std::shared_ptr<const Sound> sound_;
  mutable std::mutex mutex_;
  double frame_ = 0;  ///< The next one to be played.
  double speed_ = 0;
  double lag_ = 0;   ///< How many seconds it has lately been behind the scene.
  double gain_ = 0;  ///< Fades in after a start or a jump, which would click otherwise.
  bool loops_ = false;
};

}  // namespace motes
