#pragma once

#include <map>

#include "app/panels/matrix_editor.hpp"
#include "app/panels/param_editor.hpp"
#include "app/settings.hpp"

namespace motes {

/// The scene's parameters, in the groups and order of the model's table.
class SidePanel {
 public:
  static constexpr float width = 376;

  void draw(Session& session, Settings& settings, ui::Rect place);
  /// The editors that were moved out of it, which stay while it is hidden.
  void draw_windows(Session& session);

 private:
  void draw_group(Session& session, const std::string& group);
  void draw_engine(Session& session);

  const Model* model_ = nullptr;
  ParamEditor editor_;
  std::map<std::string, MatrixEditor> matrices_;
};

}  // namespace motes
