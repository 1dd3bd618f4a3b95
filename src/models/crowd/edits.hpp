#pragma once

#include "models/crowd/crowd.hpp"

namespace motes::crowd {

/// For `Model::revise`: a group grows to hold those that are placed, and places no more than it
/// has.
std::vector<Change> with_sizes_matched(const Params& params, std::vector<Change> changes);

/// For `Model::complete_edit`: a new plan gets a crowd, what lies on a plan follows its scale, and
/// what the panel's Add button has begun is completed.
std::vector<Change> completed(const Params& params, std::vector<Change> changes);

}  // namespace motes::crowd
