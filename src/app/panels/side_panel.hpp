#pragma once

#include <map>

#include "app/editor/live_code.hpp"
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
  static bool is_window_too_narrow(float window_width);
  /// The panel goes to the right. Where it crowds the world, it is narrower or goes below.
  static Split split(ui::Rect place);

  /// To be called for every frame, whether or not the panel is shown.
  void update(Session& session);
  /// Whether a formula needs further frames to take effect.
  bool is_waiting() const;
  /// The formula that is being typed, if any.
  ui::CodeField* focused_code();

  void draw(Session& session, Settings& settings, ui::Rect place);
  /// Draws the enlarged matrix editors, which stay open while the panel is hidden.
  void draw_windows(Session& session);

 private:
  void draw_group(Session& session, const std::string& group);
  void draw_formula(const Param& param);
  void draw_engine(Session& session);
  void draw_gpu_choice(Session& session, Settings& settings);

  std::string model_name_;
  ParamEditor editor_;
  std::optional<std::vector<std::string>> gpus_;  ///< Looked for when they are first shown.
  std::map<std::string, MatrixEditor> matrices_;
  std::map<std::string, LiveCode> formulas_;
};

}  // namespace motes
