#pragma once

#include "models/crowd/group.hpp"
#include "models/crowd/plan/wkt.hpp"

/// Puts a crowd and its exits on a floor plan.
namespace motes::crowd {

/// A rectangle in a plan's own units.
struct Rectangle {
  Point min;
  Point max;
};

/// What a plan's source says about its use.
struct PlanHints {
  std::optional<Rectangle> indoors{};  ///< Where the crowd stands, if not everywhere.
  std::vector<Rectangle> exits{};
  /// The exits are used only if more than this share of the floor indoors leads to them.
  double min_share_served = 0;
};

/// The changes that replace the groups, walls and line with one group that stands all over the plan
/// in `params`. Without usable exits in the hints, it leaves at the largest room's right end.
std::vector<Change> furnishing(Params params, const PlanHints& hints = {});

/// The changes that keep the groups' boxes, the walls and the line in their places on a plan whose
/// scale or cells change.
std::vector<Change> rescaling(const Params& before, const Params& after);

}  // namespace motes::crowd
