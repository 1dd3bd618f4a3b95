#pragma once

#include "app/panels/world_view.hpp"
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
  /// that. `overlay` gets the mouse too, and may draw over the world.
  void update(Session& session, ui::Rect place,
              const std::function<void(const WorldView&)>& overlay = {});
  /// Hands the new frames to the renderer, and calls `taken` after each.
  void feed_renderer(Notices& notices, const std::function<void(const Frame&)>& taken);
  void draw() { renderer_.draw(camera_, area_); }

  /// The size of a picture that holds the frame, and is about as sharp as the window.
  Size picture_size() const;
  /// The camera of a picture of any size that holds what is in the frame.
  Camera camera_for(Size picture) const;
  /// The `view` parameters that give exactly that camera.
  std::vector<Change> exact_view_params(Size picture) const;
  /// The same, unless the view fits itself to the scene, which it then goes on doing.
  std::vector<Change> moving_view_params(Size picture) const;
  /// The world without panels.
  Image capture(Size size, bool transparent = false,
                std::shared_ptr<const Frame> frame_override = nullptr);
  /// A picture of another world.
  Image picture_of(std::shared_ptr<const Frame> frame, const Camera& camera) {
    return renderer_.capture(camera, false, std::move(frame));
  }
  const Camera& camera() const { return camera_; }

  /// The keys of the window's own tools, which touch the world by no `Dab`.
  static constexpr const char* follow_key = "window.follow";
  static constexpr const char* select_key = "window.select";
  static constexpr const char* inspect_key = "window.inspect";

  /// The model's tools and the window's own, in the order of their digits.
  static std::vector<Tool> tools_of(const Model& model);
  Tool chosen_tool(const Model& model) const;
  /// Returns false if the model has no such tool.
  bool choose_tool(const Model& model, std::string_view key);
  std::size_t tool = 0;
  int species = 0;  ///< For the tools that use one.

  /// Goes back to keeping the whole scene in view, or to the camera's tracks if it has some.
  void fit();
  /// Shows what the recorded or keyed camera sees, until the user moves the view.
  void use_camera_of_take();
  /// What new steps are to record. Empty until the user has moved the view.
  std::optional<CameraPose> pose_to_record(const Params& params) const;
  void forget_moves() { was_moved_ = false; }
  /// Whether the view is recorded over the past too. It ends when the scene stops playing.
  bool replaces_recorded_camera = false;

  /// In a show, the mouse only stirs: it has the gentlest tool, and cannot move the camera.
  bool is_for_visitors = false;
  bool shows_tool = true;  ///< Whether the pointer has the ring of its tool.
  /// Where the pointer last was over the world, if the model reads that.
  const std::optional<Brush>& hover() const { return hover_; }

  /// Whether the camera or a tool is moving, so that it must be redrawn even without a new frame.
  bool moving() const { return moving_; }
  /// The `view` parameters for a preset of what is shown; none if tracks give them.
  std::vector<Change> view_params() const;

 private:
  void hold(Session& session, const std::optional<Brush>& brush);
  struct Followed;

  void reset(const Session& session, Size window);
  void dim_around_frame(ui::Rect place) const;
  void keep_up_with_take(const Frame& frame);
  void take_over_camera();
  std::vector<Change> own_view_params() const;
  void move_camera(Pixel pointer);
  void use_tool(Session& session, const Tool& chosen, Brush brush, bool pressed);
  void follow(Session& session, const std::optional<Brush>& from);

  Renderer renderer_;
  std::vector<std::shared_ptr<const Frame>> undrawn_;
  Camera camera_;
  Area area_;
  AutoFit auto_fit_;
  std::optional<double> aspect_;  ///< Of `view.frame`. Without one, the frame is the whole view.
  bool fills_ = false;
  bool fitting_ = true;
  bool uses_take_ = true;
  bool is_keyed_ = false;             ///< Whether tracks drive the camera.
  std::uint64_t recorded_until_ = 0;  ///< The take's moves are shown up to this step; 0 if none.
  bool was_moved_ = false;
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
