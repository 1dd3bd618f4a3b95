#pragma once

#include "app/live/remote_control.hpp"

namespace motes {

/// The symbol of a keyframe.
void draw_diamond(ImVec2 center, float radius, ImU32 tint, bool filled);

/// The key button beside each slider, and the menu of all that can drive it.
class TrackControls {
 public:
  TrackControls(Session& session, RemoteControl& remote) : session_(session), remote_(remote) {}

  /// Whether every row shows its button, and not only those that are driven or pointed at.
  bool shows_all_buttons = false;

  /// To be called at the start of a row of the panel, whose cursor it leaves where it is. Returns
  /// whether a track drives the path.
  bool begin_row(const std::string& path);

  /// The menu for a path opens where the pointer is.
  void open_menu(const std::string& path);
  /// To be called once a frame, outside any window.
  void draw_menu();

  /// Whether a track was made since the last call, so that its lane should be shown.
  bool take_new_track() { return std::exchange(has_new_track_, false); }

 private:
  void draw_key_button(const std::string& path, ui::Rect row, bool row_is_pointed);
  void offer_to_learn(const std::string& path, ui::Rect row);
  void toggle_keyframe(const std::string& path);
  void remove_all_tracks();
  void draw_formula_rows(Track track);
  void set_formula(Track track, const std::string& formula);

  Session& session_;
  RemoteControl& remote_;
  std::string menu_path_;
  bool opens_menu_ = false;
  std::string typed_;
  std::string mistake_;
  bool has_new_track_ = false;
};

}  // namespace motes
