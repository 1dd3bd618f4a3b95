#pragma once

#include "app/actions.hpp"
#include "app/library.hpp"
#include "app/stage.hpp"

namespace motes {

class Toolbar {
 public:
  static constexpr float height = 46;

  /// Returns the action whose button was pressed.
  std::optional<Action> draw(Session& session, Stage& stage, Library& library, bool panel_shown,
                             ui::Rect place);

 private:
  void choose_speed(Session& session);

  std::size_t speed_ = 3;
};

}  // namespace motes
