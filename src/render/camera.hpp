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
  /// The eye's distance from the center, in spans: a field of view of 35 degrees.
  static constexpr float eye_distance = 1.6f;

  Size size{1, 1};
  Vec3 center{};
  float span = 1;  ///< World units across the frame's shorter side, at the center.
  bool is_3d = false;
  bool flipped = false;  ///< Whether y points down.
  float yaw = 0;         ///< In degrees.
  float pitch = 0;
  float turn = 0;  ///< What `view.orbit` has added to the yaw by now.
  /// The middle part of the picture that the user has composed. If it is empty, that is all of it.
  Size frame_size{};

  /// The camera of the frame's `view` parameters. A span of 0 gives one that fits the scene.
  static Camera of(const Frame& frame, Size size);

  /// Takes over what the scene decides and the mouse does not: the flip, the orbit and the frame,
  /// which must fit into `room`.
  void keep_up_with(const Frame& frame, Size room);
  /// A camera with this orientation that shows the scene's whole extent.
  Camera fitted(const Frame& frame) const;

  Size framed() const { return frame_size.area() > 0 ? frame_size : size; }
  /// For a picture of another size, which shows the whole frame, or with `crops` is filled by it.
  Camera resized(Size picture, bool crops = false) const;
  /// The same picture with so many times the pixels along each side.
  Camera magnified(double factor) const;
  /// The same view, with the whole picture as its frame.
  Camera unframed() const;

  float pixels_per_unit() const;
  /// Multiplies whatever is measured in pixels, such as the thinnest line, so that a large picture
  /// looks like a small one with more detail.
  float pixel_scale() const;
  /// The unit direction from the center to the eye.
  Vec3 toward_eye() const;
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

/// The size of a scene's pictures if none is asked for: `usual`, or else the aspect of `view.frame`
/// with the same shorter side.
Size default_picture_size(const Params& params, Size usual);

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
