#pragma once

#include "models/lattice/field.hpp"

namespace motes::lattice {

/// The cells from `min` to `max`, both included.
struct Area {
  Cell min{};
  Cell max{};
};

/// What an agent sees: a sector about its heading, with the edges included.
class Sight {
 public:
  /// `degrees` is the full angle.
  Sight(Direction heading, double distance, double degrees);

  /// The largest squared distance seen.
  int distance2() const { return distance2_; }

  /// The step along its heading.
  Cell ahead() const { return ahead_; }
  /// The signed square of the half angle's cosine, times length2(ahead()).
  float min_cosine2() const { return min_cosine2_; }

  bool faces(Cell offset) const {
    const auto along = static_cast<float>(dot(offset, ahead_));
    return along * std::abs(along) >= min_cosine2_ * static_cast<float>(length2(offset));
  }

  /// A box of offsets that includes every cell in view within a squared distance.
  Area area_within(int distance2) const;

 private:
  Cell ahead_;
  int distance2_;
  float min_cosine2_;
  Box unit_area_;
};

/// An agent's sight for each of its headings.
std::vector<Sight> sights_of(double distance, double degrees);

}  // namespace motes::lattice
