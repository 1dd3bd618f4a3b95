#pragma once

#include "app/capture/captures.hpp"
#include "app/desktop/actions.hpp"

namespace motes {

/// The run so far, with what the user did marked on it. Dragging goes there, and dragging with
/// Shift picks a stretch for a video.
class TimelineStrip {
 public:
  static constexpr float height = 38;

  /// To be called once a frame, shown or not.
  void update(const Session& session);
  /// Returns the action whose button was pressed.
  std::optional<Action> draw(Session& session, const Recorder& recorder, bool plots_shown,
                             bool lanes_shown, ui::Rect place);

  /// The stretch that was picked, or else the whole.
  StepRange stretch(const Session& session) const;
  /// The end of the take, or of a sound that goes on beyond it.
  static std::uint64_t last_step_to_render(const Session& session);
  void pick(StepRange stretch) { picked_ = stretch; }
  /// Seeks forward by this many seconds, or back if negative.
  void jump(Session& session, int seconds);

 private:
  struct Track;

  void draw_track(Session& session, float width);
  void drag(Session& session, const Track& track);
  std::uint64_t position(const Session& session) const;

  std::optional<StepRange> picked_;
  std::optional<std::uint64_t> anchor_;  ///< Where picking began.
  std::optional<std::uint64_t> wanted_;  ///< The goal of a seek, shown until it is reached.
  bool dragging_ = false;
  std::uint64_t opened_count_ = 0;
};

}  // namespace motes
