#pragma once

#include "app/ui/code_field.hpp"

namespace motes {

/// The colors of a text in the rule language, which may have errors.
std::vector<ui::TextRun> syntax_colors(std::string_view text);

}  // namespace motes
