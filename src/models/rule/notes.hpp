#pragma once

#include <string_view>

#include "motes/model.hpp"

namespace motes::rule {

/// Fills in the notes, the tags and the pinned keys from the comment lines at the end of a rule's
/// text, which count from the first heading (`## ...`) on. The parameters must be declared.
void read_notes(std::string_view text, ModelInfo& info);

}  // namespace motes::rule
