#pragma once

#include <array>

#include "motes/world.hpp"

namespace motes::flock {

/// The present point of the sequence in which the birds spell a text: they fly in, take their
/// slots, hold the text, burst away and start over. Its clock and the text's size are among the
/// world's scalars.
class TextSequence {
 public:
  static constexpr const char* clock_key = "show_clock";
  static constexpr const char* width_key = "text_width";
  static constexpr const char* height_key = "text_height";
  static constexpr std::array scalar_keys{clock_key, width_key, height_key};

  explicit TextSequence(const World& world);

  /// False if there is no text, or no ink in it.
  bool running() const { return size_.x > 0; }
  Vec3 text_size() const { return size_; }

  /// From 0 while the birds fly freely to 1 while they hold their slots in the text.
  float slot_weight() const;
  float steering() const { return clock_ < release_ ? slot_weight() : 0; }
  float wind() const { return running() && clock_ < release_ ? 0.04f * (1 - slot_weight()) : 0; }
  float burst() const {
    return running() && clock_ >= release_ && clock_ < release_ + 60 ? 0.15f : 0;
  }
  /// Falls to 0 before the birds are moved off screen, so that nobody sees them jump.
  float visibility() const;

  /// Moves the prey off screen and resets the clock, if there is a text.
  static void restart(World& world);
  /// Follows a change of the text or of the birds, from wherever they are.
  static void update_text(World& world);
  /// Moves the clock on by one step, and assigns the slots or restarts when that is due.
  static void advance_clock(World& world);

 private:
  Vec3 size_;
  float clock_;
  float release_;
};

}  // namespace motes::flock
