#pragma once

#include <atomic>

#include "app/session/session.hpp"
#include "app/session/worker.hpp"
#include "live/microphone.hpp"
#include "live/playhead.hpp"

namespace motes {

/// What the window plays and lets the tracks hear: a sound file, a microphone, or nothing. Whatever
/// fails becomes a notice, and the scene runs on.
class SoundSource {
 public:
  explicit SoundSource(double sensitivity) : sensitivity_(sensitivity) {}
  ~SoundSource() { closing_ = true; }

  /// Reads the file in the background. Then the whole take hears it, and plays from its start.
  void open_file(Session& session, const Path& path);
  /// At launch: reads it at once, and leaves the take where it is.
  void open_file_now(Session& session, const Path& path);
  /// For a show: it plays on by itself from scene to scene, and is heard as a microphone would be.
  void loop_file(Notices& notices, const Path& path);
  /// An empty name stands for the system's default input.
  void listen(Session& session, const std::string& device);
  void turn_off(Session& session);

  double sensitivity() const { return sensitivity_; }
  /// During a performance, the past keeps what it has heard.
  void set_sensitivity(Session& session, double sensitivity);

  /// To be called once a frame. `waits` says that the scene stands still though it is not paused.
  void update(Session& session, bool waits);
  /// What new steps are to record, unless they hear a file that is in step with the scene.
  const std::optional<SoundLevels>& live_levels() const { return live_levels_; }

  /// For videos. Null without a file.
  std::shared_ptr<const Sound> sound() const { return file_ ? file_->sound : nullptr; }
  const std::string& file_name() const { return file_name_; }
  bool listens() const { return microphone_.has_value(); }
  bool is_loading() const { return worker_.unfinished() > 0; }

 private:
  using Clock = std::chrono::steady_clock;

  bool read_now(Notices& notices, const Path& path);
  void use_file(Notices& notices, const Path& path, MeasuredSound file);
  void stop_devices();
  void follow_scene(Session& session, bool waits);

  double sensitivity_;
  std::optional<MeasuredSound> file_;
  std::string file_name_;
  std::optional<Playhead> playhead_;
  std::optional<AudioDevice> speaker_;  ///< After the playhead, which its thread uses.
  std::optional<Microphone> microphone_;
  std::optional<SoundLevels> live_levels_;

  std::shared_ptr<const Soundtrack> looped_;
  Clock::time_point loop_began_;

  /// How fast the scene really runs is measured from these.
  Clock::time_point measured_at_;
  std::uint64_t measured_played_ = 0;
  double share_of_speed_ = 1;

  std::atomic<bool> closing_ = false;
  Worker worker_;
};

}  // namespace motes
