#pragma once

#include <set>

#include "app/darkroom.hpp"
#include "app/recorder.hpp"
#include "app/settings.hpp"

namespace motes {

/// A part of the timeline.
struct Stretch {
  std::uint64_t from = 0;
  std::uint64_t to = 0;
};

/// A picture of the present that needs no window: the steps that its trails show are run again.
Image picture_of_present(History& history, Photographer::Options options);

/// Screenshots and videos, made as the settings say and put into the output folder.
class Captures {
 public:
  Captures(Session& session, Stage& stage, Darkroom& darkroom, const Settings& settings,
           const Path& folder);

  void take_screenshot();
  void toggle_recording();
  /// Runs the stretch again, with a frame for every so many steps.
  void render_video(Stretch stretch);

  void update();
  /// To be called once the stage has been drawn.
  void develop();

  Recorder& recorder() { return recorder_; }
  const Path& folder() const { return folder_; }

 private:
  struct Shot {
    Document document;
    std::shared_ptr<const Frame> frame;
    Document run_up;  ///< The steps that its trails show.
    std::vector<Change> view;
  };

  void develop(const Shot& shot);
  Path claim(const std::string& ending);
  VideoPlan plan_video(const std::string& format);

  Session& session_;
  Stage& stage_;
  Darkroom& darkroom_;
  const Settings& settings_;
  Path folder_;
  std::set<Path> claimed_;  ///< Names that were handed out, whose files may not be there yet.
  std::vector<Shot> shots_;
  Recorder recorder_;
  Worker writer_;
};

}  // namespace motes
