#pragma once

#include <set>

#include "app/capture/recorder.hpp"
#include "app/capture/render_queue.hpp"
#include "app/live/sound_source.hpp"
#include "app/session/settings.hpp"

namespace motes {

/// A part of the timeline, in steps.
struct StepRange {
  std::uint64_t from = 0;
  std::uint64_t to = 0;
};

/// A picture of the present that needs no window: the steps that its trails show are run again.
Image picture_of_present(History& history, OffscreenRenderer::Options options);

/// Screenshots and videos, made as the settings say and put into the output folder.
class Captures {
 public:
  Captures(Session& session, Viewport& viewport, RenderQueue& render_queue,
           const SoundSource& sound, const Settings& settings, const Path& folder);

  void take_screenshot();
  void toggle_recording();
  /// Replays these steps in the background, and writes them as a video.
  void render_video(StepRange stretch);

  void update();
  /// Captures the screenshots that were asked for. Call it once the viewport has its new frames.
  void capture_pending();

  /// Of a "picture" or a "video", as the settings and the frame have it.
  Size size_of(const std::string& medium) const;

  /// What videos get. Null without a sound file.
  std::shared_ptr<const Sound> sound() const { return sound_.sound(); }
  Recorder& recorder() { return recorder_; }
  const Path& folder() const { return folder_; }

 private:
  struct Screenshot {
    Document document;
    std::shared_ptr<const Frame> frame;
    Document trail_excerpt;  ///< The steps that its trails show.
    Size size;
    std::vector<Change> view;
  };

  void capture(const Screenshot& screenshot);
  Path reserve_path(const std::string& ending);
  VideoPlan plan_video(const std::string& format);

  Session& session_;
  Viewport& viewport_;
  RenderQueue& render_queue_;
  const SoundSource& sound_;
  const Settings& settings_;
  Path folder_;
  std::set<Path> reserved_;  ///< Names that were handed out, whose files may not be there yet.
  std::vector<Screenshot> screenshots_;
  Recorder recorder_;
  Worker writer_;
};

}  // namespace motes
