#pragma once

#include "app/actions.hpp"
#include "app/stage.hpp"
#include "io/scenes.hpp"

namespace motes {

class Toolbar {
 public:
  static constexpr float height = 46;

  /// Returns the action whose button was pressed.
  std::optional<Action> draw(Session& session, Stage& stage, bool panel_shown, ui::Rect place);

 private:
  struct UserPreset {
    Path path;
    Scene scene;
  };

  void choose_model(Session& session, float width) const;
  void choose_preset(Session& session, float width);
  void choose_speed(Session& session);
  void find_user_presets();

  std::vector<BuiltInPreset> built_in_ = built_in_presets();
  std::vector<UserPreset> own_;
  std::size_t speed_ = 3;
};

}  // namespace motes
