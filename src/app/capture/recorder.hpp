#pragma once

#include <atomic>

#include "app/panels/viewport.hpp"
#include "app/session/worker.hpp"
#include "io/video.hpp"

namespace motes {

/// Records the viewport as it plays, with one frame per `VideoPlan::every` steps at any speed.
class Recorder {
 public:
  static constexpr const char* failure_title = "The recording failed";

  explicit Recorder(Notices& notices) : notices_(notices) {}

  /// Throws if the video cannot be begun. `played` is `Frame::played` of the frame on screen.
  void start(const VideoPlan& plan, std::uint64_t played);
  /// Call it for each frame that the viewport has handed to its renderer.
  void add_frame(Viewport& viewport, const Frame& frame);
  /// The file is completed in the background.
  void stop();
  void update() { worker_.poll(); }
  /// Whether frames are still on their way into a file.
  bool writing() const { return worker_.unfinished() > 0; }
  /// From now on, a video whose encoder keeps it waiting fails.
  void give_up() { giving_up_ = true; }
  /// Stops, waits for the file, and throws if any video has failed.
  void finish();

  bool recording() const { return video_ != nullptr; }

  double seconds() const { return static_cast<double>(frames_) / plan_.fps; }
  /// Whether the encoder has fallen behind, so that stepping should wait.
  bool backed_up() const { return recording() && worker_.unfinished() > 3; }

 private:
  /// The writer of one video. Only the worker uses it, and resets it after a failure.
  using SharedWriter = std::shared_ptr<std::unique_ptr<VideoWriter>>;

  void post(std::function<void(VideoWriter&)> work, std::function<void()> done = {});

  Notices& notices_;
  VideoPlan plan_;
  SharedWriter video_;
  std::uint64_t next_played_ = 0;
  std::uint64_t frames_ = 0;
  std::optional<std::string> failure_;
  std::atomic<bool> giving_up_ = false;
  Worker worker_;
};

}  // namespace motes
