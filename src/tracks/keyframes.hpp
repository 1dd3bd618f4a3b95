#pragma once

#include <array>

#include "motes/scene.hpp"

/// The arithmetic of keyframes. Recorded takes depend on it, so it is part of the file format.
namespace motes {

/// In the order of `Ease`.
inline constexpr std::array<const char*, 3> ease_names{"smooth", "linear", "hold"};

/// Whether there are values between two values of a parameter: numbers and colors have them, and so
/// do lists of those that have the same shape.
bool can_blend(const Param& param, const Value& from, const Value& to);

/// The value `share` (0 to 1) of the way. What cannot be blended stays as it is in `from`.
Value blended(const Param& param, const Value& from, const Value& to, double share);

/// The value that a track's keyframes give at a step. It must have some, and they must be valid for
/// `param`.
Value keyed_value(const Track& track, const Param& param, std::uint64_t step);

/// The track's keyframe at exactly this step, or null.
const Keyframe* keyframe_at(const Track& track, std::uint64_t step);

/// Adds a keyframe in its place, or replaces the one at its step.
void put_keyframe(Track& track, Keyframe keyframe);

}  // namespace motes
