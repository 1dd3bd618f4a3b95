#pragma once

#include "app/browse/catalog.hpp"
#include "app/desktop/actions.hpp"
#include "app/panels/viewport.hpp"

namespace motes {

/// The row of menus and buttons at the top. What a narrow window has no room for goes into a menu.
class Toolbar {
 public:
  static constexpr float height = 46;

  /// Returns the action whose button was pressed.
  /// `rule_shown` is empty unless the scene has a rule.
  static std::optional<Action> draw(Session& session, Viewport& viewport, Catalog& catalog,
                                    bool panel_shown, std::optional<bool> rule_shown,
                                    ui::Rect place);

 private:
  static void choose_speed(Session& session);
  static std::optional<Action> draw_overflow(Session& session, std::span<const Action> actions,
                                             bool with_speed);
};

}  // namespace motes
