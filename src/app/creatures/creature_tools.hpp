#pragma once

#include "app/creatures/inspector.hpp"
#include "app/creatures/select_tool.hpp"
#include "app/creatures/stamp_shelf.hpp"
#include "app/creatures/stamp_tool.hpp"
#include "app/desktop/actions.hpp"

namespace motes {

/// The tools Select and Inspect, with their controls, the clipboard and the stamps. Nothing of
/// them shows while another tool is chosen.
class CreatureTools {
 public:
  CreatureTools(Session& session, Viewport& viewport);

  /// For `Viewport::update`.
  void update(const WorldView& view);
  /// The strips and cards over the world. Returns the room that is left for notices.
  ui::Rect draw_controls(ui::Rect world);
  void draw_dialog() { stamp_tool_.draw_question(); }

  /// Returns whether the action was one for these tools.
  bool perform(Action action);
  void take_stamp_from(const Path& file);

  bool shows_dialog() const { return stamp_tool_.is_asking(); }
  bool is_in_use() const { return uses(Viewport::select_key) || uses(Viewport::inspect_key); }
  /// The world stands still during a drag, or the creature would swim out of the outline.
  bool stops_time() const { return select_tool_.is_dragging() || shows_dialog(); }
  bool is_waiting() const { return selection_.is_waiting() || inspector_.is_waiting(); }

 private:
  bool uses(std::string_view tool) const;
  void take(Stamp stamp);
  void copy(bool cuts);
  void paste();
  void select_all();
  bool back_out();

  void draw_options(ui::Rect world);
  float draw_selection_bar(ui::Rect world);
  void draw_recolor_menu();
  void draw_name_menu();

  Session& session_;
  Viewport& viewport_;
  SelectedParticles selection_;
  SelectTool select_tool_;
  StampTool stamp_tool_;
  StampShelf shelf_;
  Inspector inspector_;
  std::string stamp_name_;
  std::uint64_t opened_count_ = 0;
  std::uint64_t revision_ = 0;
};

}  // namespace motes
