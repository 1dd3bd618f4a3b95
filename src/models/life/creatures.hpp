#pragma once

#include "motes/creatures.hpp"

namespace motes::life {

/// What selecting, pasting and inspecting need to know about life. The matrix and the radii go by
/// pairs of species, so a scene can take in those of another as further species.
class LifeCreatures : public CreatureHost {
 public:
  std::optional<Domain> closed_domain(const Params& params) const override;
  float neighbor_reach(const Params& params) const override;
  std::vector<std::string> behavior_keys(const Params& params) const override;
  std::vector<Change> undamped(const Params& params) const override;
  std::optional<SpeciesPlan> plan_guests(const Params& params, const Params& guest,
                                         std::span<const int> species) const override;
  std::optional<SpeciesPlan> plan_twins(const Params& params,
                                        std::span<const int> species) const override;
};

}  // namespace motes::life
