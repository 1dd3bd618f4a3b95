#pragma once

#include <memory>
#include <optional>
#include <string>

#include "render/camera.hpp"
#include "render/drawing_budget.hpp"

namespace motes {

/// Turns frames into pictures. It needs a current OpenGL 3.1 context for as long as it lives.
class Renderer {
 public:
  explicit Renderer(const DrawingBudget& budget = DrawingBudget::of_current_context());
  ~Renderer();

  /// Makes this the frame to draw, and extends the trails if it is a new step.
  void set_frame(const std::shared_ptr<const Frame>& frame, const Camera& camera);

  /// Why the frame's particles are left out, if they are.
  std::optional<std::string> problem() const;

  /// Ends the trails, even if the next frame seems to follow on.
  void end_trails();

  static void clear_window(Color color);
  /// Shows the middle of the camera's picture in an area of the window.
  void draw(const Camera& camera, Area area);

  /// With `instead`, that frame is drawn over the trails in place of the current one.
  Image capture(const Camera& camera, bool transparent = false,
                std::shared_ptr<const Frame> instead = nullptr);
  /// Throws InputError if the driver cannot capture so large a picture.
  static void check_size(Size size);

  /// How many of the last steps still show in a trail.
  static std::uint64_t trail_steps(const Params& params);

 private:
  struct Passes;
  std::unique_ptr<Passes> passes_;
};

}  // namespace motes
