#pragma once

#include "app/panels/param_editor.hpp"
#include "app/panels/timeline_strip.hpp"

namespace motes {

/// How pictures and videos are made, and the buttons that make them.
class ExportDialog {
 public:
  bool shown = false;

  void draw(Session& session, Settings& settings, Captures& captures, TimelineStrip& timeline);

 private:
  void edit_frame(Session& session);
  void edit_stretch(const Session& session, TimelineStrip& timeline);

  ParamEditor editor_;
};

}  // namespace motes
