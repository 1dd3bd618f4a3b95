#pragma once

#include "app/breeder.hpp"
#include "app/panels/param_editor.hpp"
#include "app/panels/variant_grid.hpp"

namespace motes {

/// The screen with nine variants of a scene, of which the user picks the parent of the next nine.
class Explorer {
 public:
  explicit Explorer(Session& session) : breeder_(session, [this] { grid_.clear(); }) {}

  Breeder& breeder() { return breeder_; }
  bool shown() const { return breeder_.active(); }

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
  Breeder breeder_;
  ParamEditor editor_;
  bool litter_is_stale_ = false;
};

}  // namespace motes
