#pragma once

#include "app/browse/catalog.hpp"
#include "app/desktop/actions.hpp"
#include "app/live/remote_control.hpp"
#include "app/live/sound_source.hpp"
#include "app/panels/param_editor.hpp"
#include "app/panels/viewport.hpp"

namespace motes {

/// The row above the lanes: the sound with its meters, the camera, Morph to, and MIDI.
class LiveBar {
 public:
  static constexpr float height = 40;

  LiveBar(Session& session, Settings& settings, SoundSource& sound, RemoteControl& remote)
      : session_(session), settings_(settings), sound_(sound), remote_(remote) {}

  /// Returns the action whose button was pressed.
  std::optional<Action> draw(Viewport& viewport, const Catalog& catalog, ui::Rect place);

 private:
  bool draw_sound_menu(float width);
  void draw_sensitivity();
  void draw_meters();
  void draw_camera_menu(Viewport& viewport, float width);
  void draw_morph_menu(const Catalog& catalog, float width);
  void morph(const Scene& target);
  void draw_midi();

  Session& session_;
  Settings& settings_;
  SoundSource& sound_;
  RemoteControl& remote_;
  ParamEditor editor_;
  std::vector<std::string> inputs_;        ///< As of when their menu opened.
  std::optional<double> new_sensitivity_;  ///< Until its slider is let go.
  double morph_seconds_ = 8;
};

/// Sets keys for the view as it is, at the present step.
void key_camera(Session& session, Viewport& viewport);

}  // namespace motes
