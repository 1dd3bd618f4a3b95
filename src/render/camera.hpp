#pragma once

#include <array>

#include "core/frame.hpp"
#include "core/image.hpp"

namespace motes {

/// A place in a picture: pixels right and up from its middle.
struct Pixel {
  float x = 0;
  float y = 0;
};

/// Looks at a point from straight above or, in three dimensions, in perspective from an orbit.
struct Camera {
  Size size{1, 1};
  Vec3 center{};
  float span = 1;  ///< World units across the picture's shorter side, at the center.
  bool is_3d = false;
  bool flipped = false;  ///< Whether y points down.
  float yaw = 0;         ///< In degrees.
  float pitch = 0;

  /// The camera of the frame's `view` parameters. A span of 0 gives one that fits the scene.
  static Camera of(const Frame& frame, Size size);

  /// A camera with this orientation that fits the frame's extent into `part`, in the picture's
  /// middle.
  Camera fitted(const Frame& frame, Size part) const;

  float pixels_per_unit() const;
  /// Column-major. It maps an offset from the center to pixels, with the depth in w.
  std::array<float, 16> matrix() const;

  /// The point under a pixel, on the plane through the center that faces the camera.
  Vec3 point_at(Pixel pixel) const;
  Pixel pixel_of(Vec3 point) const;
  /// The unit direction of sight through a pixel.
  Vec3 ray_at(Pixel pixel) const;

  void pan(Pixel by);
  /// Keeps the point under `about` in place.
  void zoom(float factor, Pixel about);
  void orbit(float yaw_degrees, float pitch_degrees);

  /// The `view` parameters that bring this camera back.
  std::vector<Change> as_params() const;

  bool operator==(const Camera&) const = default;
};

bool is_flipped(const Params& params);

/// Keeps a changing scene in view without jitter. The camera moves only when the fit has become
/// poor, and then smoothly.
class AutoFit {
 public:
  /// Returns whether the camera is still on its way.
  bool ease(Camera& camera, const Camera& best, float seconds);
  /// Makes the next `ease` head for the best fit, even if the present one is good enough.
  void refit() { goal_.reset(); }

 private:
  std::optional<Camera> goal_;
};

}  // namespace motes
