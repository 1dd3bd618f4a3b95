#pragma once

#include <string>
#include <vector>

#include "models/shape/typesetting.hpp"
#include "motes/shape.hpp"

namespace motes::flock {

/// A text or a mask, centered on the origin in the plane z = 0, and scaled to give each bird the
/// same area of ink.
class Lettering {
 public:
  /// Throws InputError if the text is not UTF-8.
  Lettering(const std::string& text, std::size_t birds);
  Lettering(const Mask& mask, std::size_t birds);

  /// Zero if there is no ink.
  Vec3 size() const { return size_; }
  /// Points that cover the ink densely, each near the one before.
  const std::vector<Vec3>& ink() const { return ink_; }
  /// One point of the ink for each bird, spread evenly.
  std::vector<Vec3> slots() const;

 private:
  void lay_out(const std::vector<InkPixel>& pixels);

  std::size_t birds_;
  Vec3 size_;
  std::vector<Vec3> ink_;
};

}  // namespace motes::flock
