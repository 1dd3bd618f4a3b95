#pragma once

#include <cstddef>

/// A rule beyond one of these is refused, so that no text can exhaust time, memory or the stack.
namespace motes::rule {

inline constexpr std::size_t max_text_bytes = std::size_t{256} << 10U;
inline constexpr int max_nesting = 64;
inline constexpr std::size_t max_operations = 20'000;
inline constexpr int max_passes = 8;
inline constexpr std::size_t max_state_numbers = 16;
inline constexpr int max_substeps = 1000;

inline constexpr std::size_t max_arguments = 256;
inline constexpr std::size_t max_warnings = 5;  ///< Later ones are not shown.
inline constexpr std::size_t max_sliders = 1000;
inline constexpr std::size_t max_measures = 1000;
/// Numbers that each particle holds between the passes of a step.
inline constexpr std::size_t max_scratch_columns = 1024;
/// A larger step, by `cost_of`, runs on the CPU only. A shader compiler takes seconds at this size,
/// grows worse than in proportion, and cannot be canceled.
inline constexpr std::size_t max_shader_cost = 6000;

}  // namespace motes::rule
