#pragma once

#include "app/session/session.hpp"
#include "play/tracker.hpp"
#include "render/renderer.hpp"

namespace motes {

/// The part of the window that shows the world: its camera, and the mouse on it.
class Viewport {
 public:
  /// Takes the session's new frames, whether or not the viewport is shown.
  void take_frames(Session& session);
  /// Handles the mouse. The camera covers the whole window, and `place` shows a centered crop of
  /// that.
  void update(Session& session, ui::Rect place);
  /// Hands the new frames to the renderer, and calls `taken` after each.
  void feed_renderer(Notices& notices, const std::function<void(const Frame&)>& taken);
  void draw() { renderer_.draw(camera_, area_); }

  /// The world without panels, at the window's size or another.
  Image capture(std::optional<Size> size = std::nullopt, bool transparent = false,
                std::shared_ptr<const Frame> frame_override = nullptr);
  const Camera& camera() const { return camera_; }

  /// The model's tools, and after them the one that follows a creature.
  static std::vector<Tool> tools_of(const Model& model);
  std::size_t tool = 0;
  int species = 0;  ///< For the tools that use one.

  /// Goes back to keeping the whole scene in view.
  void fit();
  /// Where the pointer last was over the world, if the model reads that.
  const std::optional<Brush>& hover() const { return hover_; }

  /// Whether the camera or a tool is moving, so that it must be redrawn even without a new frame.
  bool moving() const { return moving_; }
  /// The `view` parameters for a preset of what is shown.
  std::vector<Change> view_params() const;

 private:
  void hold(Session& session, const std::optional<Brush>& brush);
  struct Followed;

  void reset(const Session& session, Size window, Size crop);
  void move_camera(Pixel pointer);
  void use_tool(Session& session, const Tool& chosen, Brush brush, bool pressed);
  void follow(Session& session, const std::optional<Brush>& from);

  Renderer renderer_;
  std::vector<std::shared_ptr<const Frame>> undrawn_;
  Camera camera_;
  Area area_;
  AutoFit auto_fit_;
  bool fitting_ = true;
  bool moving_ = false;
  bool updated_ = false;  ///< Since the last frames were taken.
  std::optional<std::uint64_t> shown_scene_;

  std::optional<Brush> held_;
  std::uint64_t epoch_ = 0;  ///< Of the frame when the brush was last looked at.
  std::optional<Brush> hover_;
  std::optional<Vec3> last_dab_;
  double next_dab_time_ = 0;

  bool following_ = false;
  std::shared_ptr<Followed> followed_;
  std::uint64_t followed_step_ = 0;
  Vec3 follow_goal_;
};

}  // namespace motes
