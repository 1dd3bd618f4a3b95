#pragma once

#include "app/actions.hpp"
#include "app/captures.hpp"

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
                             ui::Rect place);

  /// The stretch that was picked, or else the whole.
  Stretch stretch(const Session& session) const;
  void pick(Stretch stretch) { picked_ = stretch; }
  /// Goes so many seconds on, or back.
  void jump(Session& session, int seconds);

 private:
  struct Track;

  void draw_track(Session& session, float width);
  void drag(Session& session, const Track& track);
  std::uint64_t position(const Session& session) const;

  std::optional<Stretch> picked_;
  std::optional<std::uint64_t> anchor_;  ///< Where picking began.
  std::optional<std::uint64_t> wanted_;  ///< Shown until the player has got there.
  bool dragging_ = false;
  std::uint64_t opened_count_ = 0;
};

}  // namespace motes
