#pragma once

#include <string>
#include <vector>

#include "motes/geometry.hpp"

namespace motes::flock {

/// A text set in a bold font, centered on the origin in the plane z = 0, and scaled to a given area
/// of ink. Long lines are wrapped, and a letter that the font lacks becomes a square.
class Lettering {
 public:
  /// Throws InputError if the text is not UTF-8.
  Lettering(const std::string& text, std::size_t birds);

  /// How many letters leave ink.
  static std::size_t letters_in(const std::string& text);
  /// The letters that the font cannot show, each once, in the order of the text.
  static std::u32string missing_letters(const std::string& text);

  /// Zero if there is no ink.
  Vec3 size() const { return size_; }
  /// Points that cover the ink densely, each near the one before.
  const std::vector<Vec3>& ink() const { return ink_; }
  /// One point of the ink for each bird, spread evenly.
  std::vector<Vec3> slots() const;

 private:
  std::size_t birds_;
  Vec3 size_;
  std::vector<Vec3> ink_;
};

}  // namespace motes::flock
