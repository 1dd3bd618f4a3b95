#pragma once

#include "lar.hpp"
#include "motes/creatures.hpp"

namespace motes::lar {

/// What selecting, pasting and inspecting need to know about lar.
class LarCreatures : public CreatureHost {
 public:
  std::optional<Domain> closed_domain(const Params& /*params*/) const override { return {}; }
  float neighbor_reach(const Params& params) const override { return reach_of(params); }

  /// The pull to the center and the stirrer belong to the place, and so are left out.
  std::vector<std::string> behavior_keys(const Params& /*params*/) const override {
    return {"attraction",      "repulsion",      "use_ranges", "attraction_range",
            "repulsion_range", "swirl",          "update",     "lead",
            "friction_decay",  "max_speed",      "collision",  "collision_response",
            "min_distance",    "particle_radius"};
  }

  std::vector<Change> undamped(const Params& params) const override {
    return {{"friction_decay", 1},
            {"max_speed", params.declaration("max_speed").limits.max},
            {"update", "parallel"}};
  }
};

}  // namespace motes::lar
