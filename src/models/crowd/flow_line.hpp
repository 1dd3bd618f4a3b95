#pragma once

#include <optional>

#include "models/crowd/crowd.hpp"

namespace motes::crowd {

/// The line through which the flow is measured.
///
/// Crossings are counted for each group, with a sign for their direction. So a walker who steps to
/// and fro counts once, and two groups that cross in opposite directions both count.
struct FlowLine {
  Vec3 from;
  Vec3 to;

  /// Throws InputError if `line` is neither empty nor four numbers.
  static std::optional<FlowLine> in(const Params& params);
  Value value() const;

  /// 1 if a move crosses it from right to left, -1 for the other way, and otherwise 0.
  int crossing(Vec3 start, Vec3 end) const;
  /// Counts the moves that the walkers have just made. To be called in each step.
  void count_crossings(World& world) const;
};

/// Starts the counts anew, as for a line that has moved.
void forget_crossings(World& world);
double line_crossings(const World& world);
/// People per physical second, over the last five to six seconds of playback.
double line_flow(const World& world);

}  // namespace motes::crowd
