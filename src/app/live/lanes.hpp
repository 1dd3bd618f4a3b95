#pragma once

#include "app/live/time_axis.hpp"
#include "app/live/track_controls.hpp"

namespace motes {

/// The timeline, opened up: the sound, the camera's moves, and a lane for each track, in which keys
/// are dragged, eased and deleted.
class Lanes {
 public:
  Lanes(Session& session, TrackControls& controls) : session_(session), controls_(controls) {}

  /// In points. It grows with the lanes, as far as the window has room.
  float height() const;
  void draw(ui::Rect place);
  /// Deletes the key that was last clicked, if it is still there.
  void delete_selected_key();

 private:
  /// One track, or all of the camera's, whose keys move together.
  struct Lane {
    std::string label;
    std::vector<CompiledTrack> tracks;
    bool is_camera = false;

    const std::string& id() const { return tracks.front().track().key; }
  };
  struct KeyPlace {
    std::string lane;
    std::uint64_t step = 0;

    bool operator==(const KeyPlace&) const = default;
  };

  void collect_lanes();
  std::uint64_t last_step_of_interest() const;
  void lay_out_axis(ui::Rect place);
  void draw_ruler(ui::Rect row);
  void draw_recorded_camera();
  void draw_lane(const Lane& lane);
  void draw_curve(const CompiledTrack& compiled, ui::Rect area) const;
  void draw_keys(const Lane& lane, ui::Rect area);
  void draw_key_menu();
  std::uint64_t snapped_step(float x) const;
  void go_to(std::uint64_t step);

  /// Applies a change to the selected key in each track of its lane. It returns false to delete it.
  void edit_selected_key(const std::string& label, const std::function<bool(Keyframe&)>& change);
  void add_key(const Lane& lane, std::uint64_t step);

  Session& session_;
  TrackControls& controls_;
  std::shared_ptr<const Scene> shown_scene_;  ///< The one that the lanes were collected from.
  std::vector<Lane> lanes_;
  std::optional<std::string> newest_lane_;  ///< It is scrolled into view.

  TimeAxis axis_;
  bool is_zoomed_ = false;
  std::optional<std::uint64_t> wanted_;  ///< Where the ruler is being dragged to.
  std::optional<KeyPlace> selected_;
  std::optional<std::uint64_t> dragged_to_;
  bool opens_key_menu_ = false;
};

}  // namespace motes
