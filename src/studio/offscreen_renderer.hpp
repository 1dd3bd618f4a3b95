#pragma once

#include "play/simulation.hpp"
#include "render/renderer.hpp"

namespace motes {

/// Renders pictures of a run without a window, trails included. It needs a current OpenGL context.
class OffscreenRenderer {
 public:
  struct Options {
    Size size{};
    bool transparent = false;
    bool steady = false;         ///< Whether the camera glides from one picture to the next.
    std::vector<Change> view{};  ///< Replaces the scene's own camera.
  };

  /// Throws InputError if the driver cannot draw that size.
  explicit OffscreenRenderer(Options options);

  /// To be called after each step. It draws only those that will show in the trails at
  /// `picture_step`.
  void after_step(Simulation& simulation, std::uint64_t picture_step);
  Image picture(Simulation& simulation) { return picture(simulation.frame()); }

  /// The same for frames from elsewhere, which get the options' view.
  void draw(const std::shared_ptr<Frame>& frame);
  Image picture(const std::shared_ptr<Frame>& frame);

  /// How many steps before a picture may show in its trails, counting those that events and tracks
  /// switch on.
  static std::uint64_t trail_steps(const Simulation& simulation);

 private:
  Options options_;
  Renderer renderer_;
  std::optional<Camera> camera_;
  AutoFit fit_;
  std::uint64_t last_step_ = 0;
  std::optional<std::uint64_t> trail_of_events_;  ///< Found once, since events may be many.
};

}  // namespace motes
