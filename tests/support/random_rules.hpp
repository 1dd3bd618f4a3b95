#pragma once

#include <string>

#include "motes/random.hpp"

namespace motes::test {

/// A rule that uses any part of the language. A `smooth` one has no jumps and no large
/// slopes, so that differences in rounding stay small. It is valid unless it chains too many
/// passes.
std::string random_rule(Random random, bool smooth);

}  // namespace motes::test
