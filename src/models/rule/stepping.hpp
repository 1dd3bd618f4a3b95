#pragma once

#include <bitset>

#include "core/columns.hpp"
#include "motes/model.hpp"
#include "rule/compiler.hpp"

/// Runs a compiled rule's routines on a world.
namespace motes::rule {

/// It is 1 once the new state of a particle was not finite, until the next change of the world's
/// parameters other than a slider.
inline constexpr const char* stuck_scalar = "not_finite";
/// The same for a particle's start.
inline constexpr const char* bad_start_scalar = "start_not_finite";

std::vector<ModelInfo::Scalar> scalar_declarations();

using ColumnSet = std::bitset<max_columns>;

/// Gives the rows from `first` on their start, except in the kept columns, and applies the
/// boundary.
void start_rows(const CompiledRule& rule, World& world, std::size_t first, ColumnSet kept);
/// Applies the boundary to particles that a tool has moved.
void confine(const CompiledRule& rule, World& world);

Stepper make_stepper(std::shared_ptr<const CompiledRule> rule, const Params& params);

std::vector<double> measures_of(const CompiledRule& rule, const World& world);

}  // namespace motes::rule
