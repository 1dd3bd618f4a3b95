#pragma once

#include <array>

#include "motes/world.hpp"

namespace motes::flock {

/// Where the typography show stands: the birds fly in, take their slots, hold the text, burst away
/// and start over. Its clock and the text's size are among the world's scalars.
class Show {
 public:
  static constexpr const char* clock_key = "show_clock";
  static constexpr const char* width_key = "text_width";
  static constexpr const char* height_key = "text_height";
  static constexpr std::array scalar_keys{clock_key, width_key, height_key};

  explicit Show(const World& world);

  /// False if there is no text, or no ink in it.
  bool running() const { return size_.x > 0; }
  Vec3 text_size() const { return size_; }

  float gate() const;
  float steering() const { return clock_ < release_ ? gate() : 0; }
  float wind() const { return running() && clock_ < release_ ? 0.04f * (1 - gate()) : 0; }
  float burst() const {
    return running() && clock_ >= release_ && clock_ < release_ + 60 ? 0.15f : 0;
  }
  /// Falls to 0 before the birds return to the wings, so that nobody sees them jump.
  float visibility() const;

  /// Puts the prey in the wings, if there is a text.
  static void begin(World& world);
  /// Follows a change of the text or of the birds, from wherever they are.
  static void rewrite(World& world);
  /// Moves the clock on by one step, and does what that moment asks for.
  static void tick(World& world);

 private:
  Vec3 size_;
  float clock_;
  float release_;
};

}  // namespace motes::flock
