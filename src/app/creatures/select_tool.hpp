#pragma once

#include <deque>

#include "app/creatures/selection.hpp"
#include "app/panels/world_view.hpp"

namespace motes {

/// The mouse's side of selecting: it draws outlines, and moves, throws and rotates the selection.
class SelectTool {
 public:
  SelectTool(Session& session, SelectedParticles& selection)
      : session_(session), selection_(selection) {}

  void update(const WorldView& view);
  /// Ends a drag where it is.
  void let_go() { drag_ = Drag::none; }
  bool is_dragging() const { return drag_ != Drag::none; }

  /// Turns the selection counterclockwise, as the camera sees it.
  void rotate(const Camera& camera, float turns);

  bool uses_lasso = false;

 private:
  enum class Drag { none, outline, move, rotate };

  /// The frame around one periodic image of the selection.
  struct Outline {
    ui::Rect frame;
    Vec3 shift;
    ImVec2 handle;
  };

  std::vector<Outline> frames_in(const WorldView& view) const;
  void begin_drag(const WorldView& view, std::span<const Outline> frames);
  void continue_drag(const WorldView& view);
  void end_drag(const WorldView& view);
  void move_to_pointer(const WorldView& view);
  void rotate_to_pointer(const WorldView& view);
  void throw_if_flicked(const WorldView& view);
  void select_creature(const WorldView& view);
  void select_outlined(const WorldView& view);
  std::vector<ImVec2> drawn_outline() const;

  void draw_selection(const WorldView& view, std::span<const Outline> frames) const;
  void draw_drag(const WorldView& view) const;

  Session& session_;
  SelectedParticles& selection_;
  Drag drag_ = Drag::none;
  bool was_pressed_ = false;
  bool has_moved_ = false;  ///< Far enough that the press is no click.
  SelectedParticles::Combine combine_ = SelectedParticles::Combine::replace;
  std::vector<ImVec2> path_;                      ///< Of the pointer, from where it was pressed.
  std::deque<std::pair<double, ImVec2>> recent_;  ///< Its latest times and places, for a throw.
  Vec3 pivot_;  ///< The centroid of the image that was taken hold of.
  Box bounds_;  ///< Of the selection at that time.
  Vec3 grip_;   ///< The point that was under the pointer.
  Vec3 moved_;  ///< By the commands so far.
  float turned_ = 0;
};

}  // namespace motes
