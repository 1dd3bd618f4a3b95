#pragma once

#include <memory>

#include "core/driver.hpp"
#include "core/style.hpp"

namespace motes {

/// What the renderer needs of one finished step. It never changes, so threads may share it.
struct Frame {
  const Model* model = nullptr;
  Params params;
  std::uint64_t step = 0;
  std::uint64_t epoch = 0;   ///< Goes up whenever time jumps, which ends the trails.
  std::uint64_t played = 0;  ///< How many steps a player has taken, not counting seeks.
  bool touched = false;      ///< Whether a tool has been applied since the last step.
  std::size_t count = 0;
  Drawing drawing{};
  std::vector<Advice> advice{};
  Box extent{};  ///< The box that fitting the view shows.
  /// Empty if they are on the GPU. Columns that only color them may follow the model's own.
  Particles particles{};
  std::shared_ptr<const DeviceColumns> device{};  ///< Null if they are not.

  bool shows_velocity() const {
    const Sprites& sprites = drawing.sprites;
    const Style style = Style::of(params);
    return sprites.shape == Sprites::Shape::dart || sprites.tint == Sprites::Tint::speed ||
           sprites.tint == Sprites::Tint::heading || style.trail > 0 ||
           style.figure == Style::Figure::streak;
  }
};

}  // namespace motes
