#pragma once

#include "rule/parser.hpp"

namespace motes::rule {

/// A slider's numbers are worked out in double precision, so that 0.1 is shown and saved as 0.1.
/// Throws TextError unless the expression is plain arithmetic with a finite value.
double slider_number(const Expression& expression);

}  // namespace motes::rule
