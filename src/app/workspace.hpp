#pragma once

#include "app/panels/file_dialog.hpp"
#include "app/panels/side_panel.hpp"
#include "app/panels/status_line.hpp"
#include "app/panels/toolbar.hpp"

namespace motes {

/// Everything inside the window: it lays the panels out around the stage and carries out actions.
class Workspace {
 public:
  Workspace(Session& session, Path output_folder)
      : session_(session), output_folder_(std::move(output_folder)) {}

  /// Builds this frame's panels, between ImGui's beginning and end of it.
  void update();
  /// For all actions but those on the window itself.
  void perform(Action action);
  void choose_tool(std::size_t index);

  /// Whether keys belong to a text field or a dialog, and are no shortcuts.
  bool typing() const { return ImGui::GetIO().WantTextInput || files_.shown(); }

  Stage& stage() { return stage_; }
  StatusLine& status_line() { return status_line_; }

 private:
  void take_screenshot();

  Session& session_;
  Path output_folder_;
  Stage stage_;
  Toolbar toolbar_;
  SidePanel side_panel_;
  StatusLine status_line_;
  FileDialog files_;
  bool panels_shown_ = true;
  bool side_panel_shown_ = true;
  bool help_shown_ = false;
};

}  // namespace motes
