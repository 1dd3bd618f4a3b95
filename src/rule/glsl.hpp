#pragma once

#include <string>

#include "rule/stages.hpp"

namespace motes::rule {

/// A stage as a law in GLSL, with the macros that shaders/particles.glsl needs for its structs. It
/// is made of the nodes alone: no name or other text of the user's gets into it.
std::string glsl_of(const Stage& stage, Layout layout);

/// The names in that law's `Sum`, with spaces between.
std::string glsl_sum_fields_of(const Stage& stage);

}  // namespace motes::rule
