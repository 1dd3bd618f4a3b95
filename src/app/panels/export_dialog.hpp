#pragma once

#include "app/panels/param_editor.hpp"
#include "app/panels/timeline_strip.hpp"

namespace motes {

/// The rows of one group of the settings.
void edit_settings(ParamEditor& editor, Session& session, Settings& settings,
                   const std::string& group);

/// How pictures and videos are made, and the buttons that make them.
class ExportDialog {
 public:
  bool shown = false;

  void draw(Session& session, Settings& settings, Captures& captures, TimelineStrip& timeline);

 private:
  void edit_stretch(const Session& session, const Settings& settings, TimelineStrip& timeline);

  ParamEditor editor_;
};

/// What the darkroom is working on, with a way to stop it.
void draw_progress(Darkroom& darkroom, ui::Rect stage);

}  // namespace motes
