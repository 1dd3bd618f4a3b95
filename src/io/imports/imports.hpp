#pragma once

#include <string_view>

#include "core/document.hpp"

/// The saves of other particle life programs, as scenes with those programs' physics.
/// docs/imports.md gives the formats. All throw InputError, with the cause, for any other content.
namespace motes::imports {

bool is_zip(std::string_view bytes);
/// tom-mohr/particle-life-app's save, and the matrix that it copies to the clipboard.
Document mohr_zip(std::string_view bytes);
Document mohr_matrix(std::string_view text);

/// hunar4321/particle-life's model: numbers on one line.
bool is_hunar_model(std::string_view text);
Document hunar_model(std::string_view text);

bool is_sandbox_preset(const Value& json);
Document sandbox_preset(const Value& file);

/// A life scene with what all three have in common: y down, no jitter and no speed limit.
/// `speed` is that of a quick particle, in units per step, for the tools to match.
Scene foreign_life(Vec3 world, double radius, double speed);
/// Widens the range of Randomize, from -1 to 1, to that of a matrix that goes beyond it.
void match_generator_to_matrix(Scene& scene);

}  // namespace motes::imports
