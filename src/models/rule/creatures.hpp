#pragma once

#include <limits>

#include "models/rule/declaration.hpp"
#include "motes/creatures.hpp"

namespace motes::rule {

/// What selecting, pasting and inspecting need to know about any rule.
class RuleCreatures : public CreatureHost {
 public:
  std::optional<Domain> closed_domain(const Params& params) const override {
    return closed_domain_of(params);
  }

  float neighbor_reach(const Params& params) const override {
    const float reach = params["reach"].real();
    return reach > 0 ? reach : std::numeric_limits<float>::infinity();
  }

  std::vector<std::string> behavior_keys(const Params& params) const override {
    std::vector<std::string> keys{"source", "reach", "substeps"};
    for (const Param& param : params.table()) {
      // A rule that does not use the species or their matrix has no widget for them.
      const bool is_used_by_species =
          (param.key == "species" || param.key == "matrix") && !param.group.empty();
      if (param.group == "Rule" || is_used_by_species) keys.push_back(param.key);
    }
    return keys;
  }
};

}  // namespace motes::rule
