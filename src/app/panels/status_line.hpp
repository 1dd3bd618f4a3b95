#pragma once

#include "app/panels/viewport.hpp"

namespace motes {

/// Where the time of one frame of the window went, in seconds.
struct FrameTimes {
  double world = 0;
  double panels = 0;
  double display = 0;
};

class StatusLine {
 public:
  static constexpr float height = 26;

  /// To be called once a frame, shown or not.
  void count_frame(const Session& session, const FrameTimes& times);
  void draw(Session& session, const Viewport& viewport, ui::Rect place) const;

 private:
  /// Totals since the window opened, or over one interval. Times are in seconds.
  struct Tally {
    double time = 0;
    double frames = 0;
    double steps = 0;
    double stepping = 0;
    FrameTimes spent;
  };

  std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
  Tally running_;
  Tally start_;
  Tally last_;  ///< The last half second or so.
};

}  // namespace motes
