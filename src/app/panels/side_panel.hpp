#pragma once

#include <map>

#include "app/editor/live_code.hpp"
#include "app/lab/lesson_panel.hpp"
#include "app/panels/look_panel.hpp"
#include "app/panels/matrix_editor.hpp"
#include "app/panels/param_editor.hpp"
#include "app/panels/row_spotlight.hpp"
#include "app/session/settings.hpp"

namespace motes {

/// The scene's parameters, in the groups and order of the model's table, and on a second page its
/// look.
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

  /// Turns to the row of a parameter, a setting or one of `engine_params`, and points it out.
  void reveal(const Session& session, const std::string& key);
  void show_notes();
  const std::vector<NamedLook>& looks() { return look_.looks(); }
  /// The rows of the Engine section that are no settings, with their present values as defaults.
  static ParamTable engine_params(const Session& session);

  bool shows_look = false;
  /// For the rows of the scene's parameters.
  void set_row_hook(ParamEditor::RowHook hook) { scene_editor_.row_hook = std::move(hook); }

  /// `frame` is the part of the window that a picture holds.
  std::optional<Action> draw(Session& session, Settings& settings, Size frame, ui::Rect place);
  /// Draws the enlarged matrix editors, which stay open while the panel is hidden.
  void draw_windows(Session& session);

 private:
  void draw_heading(const Session& session);
  std::optional<Action> draw_rules(Session& session, Settings& settings);
  void draw_row(Session& session, const Param& param);
  void draw_formula(const Param& param);
  void draw_engine(Session& session);
  void draw_gpu_choice(Session& session, Settings& settings);

  RowSpotlight spotlight_;
  std::string page_;  ///< Which one was last drawn, and for which model.
  LookPanel look_;
  LessonPanel lesson_;
  ParamEditor scene_editor_;
  ParamEditor editor_;                            ///< For the engine and the settings.
  std::optional<std::vector<std::string>> gpus_;  ///< Looked for when they are first shown.
  std::map<std::string, MatrixEditor> matrices_;
  std::map<std::string, LiveCode> formulas_;
};

}  // namespace motes
