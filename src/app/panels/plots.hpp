#pragma once

#include "app/session/session.hpp"

namespace motes {

/// The model's measures against time, side by side.
class Plots {
 public:
  static constexpr float height = 118;

  /// Takes the session's new samples.
  void update(const Session& session);
  void draw(const Session& session, ui::Rect place) const;

 private:
  std::vector<Player::Sample>::const_iterator first_from(std::uint64_t step) const;
  void draw_one(const Session& session, std::size_t measure, ImVec2 size) const;

  std::vector<Player::Sample> samples_;  ///< In order of their steps.
};

}  // namespace motes
