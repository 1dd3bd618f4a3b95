#pragma once

#include <functional>

#include "play/simulation.hpp"

namespace motes {

/// Makes frames for the moments between two steps, for slow motion and motion blur.
///
/// To a renderer they are the steps of a scene that runs so many times as slowly: they are numbered
/// like that, and their trails are shorter and fade less per frame.
class FrameDivider {
 public:
  explicit FrameDivider(std::uint64_t parts) : parts_(parts) {}

  /// To be called after a step. Hands on a frame for each part of it; the last shows the step's
  /// end.
  void divide(Simulation& simulation, const std::function<void(std::shared_ptr<Frame>)>& take);

 private:
  /// How each particle has moved in the step, by row.
  std::vector<Vec3> moves_to(const Frame& frame) const;
  std::shared_ptr<Frame> part_of(const Frame& frame, std::span<const Vec3> moves,
                                 std::uint64_t part) const;

  std::uint64_t parts_;
  std::shared_ptr<const Frame> previous_;
};

}  // namespace motes
