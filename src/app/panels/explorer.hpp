#pragma once

#include "app/browse/evolution.hpp"
#include "app/panels/param_editor.hpp"
#include "app/panels/variant_grid.hpp"

namespace motes {

/// The screen with nine variants of a scene, of which the user picks the parent of the next nine.
class Explorer {
 public:
  explicit Explorer(Session& session) : evolution_(session, [this] { grid_.clear(); }) {}

  Evolution& evolution() { return evolution_; }
  bool shown() const { return evolution_.active(); }

  /// Builds the panels. `draw_worlds` follows.
  void update(ui::Rect place);
  void draw_worlds() { grid_.draw_worlds(); }
  /// Opens the variant under the pointer, or else the parent.
  void open_choice();

 private:
  const Scene* pointed_variant() const;
  void draw_panel(ui::Rect place);
  void draw_locks();

  VariantGrid grid_;
  Evolution evolution_;
  ParamEditor editor_;
  bool batch_is_stale_ = false;
};

}  // namespace motes
