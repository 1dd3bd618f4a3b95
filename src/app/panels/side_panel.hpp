#pragma once

#include <map>

#include "app/panels/matrix_editor.hpp"
#include "app/panels/param_editor.hpp"
#include "app/session/settings.hpp"

namespace motes {

/// The scene's parameters, in the groups and order of the model's table.
class SidePanel {
 public:
  struct Split {
    ui::Rect world;
    ui::Rect panel;
  };

  /// Whether a panel would leave too little of a window that has this many pixels across.
  static bool crowds_world(float window_width);
  /// The panel goes to the right. Where it crowds the world, it is narrower or goes below.
  static Split split(ui::Rect place);

  void draw(Session& session, Settings& settings, ui::Rect place);
  /// Draws the enlarged matrix editors, which stay open while the panel is hidden.
  void draw_windows(Session& session);

 private:
  void draw_group(Session& session, const std::string& group);
  void draw_engine(Session& session);

  const Model* model_ = nullptr;
  ParamEditor editor_;
  std::map<std::string, MatrixEditor> matrices_;
};

}  // namespace motes
