#pragma once

#include "core/automation.hpp"

/// The camera's moves during a take.
namespace motes {

/// Whether the key or path is one of the camera's.
bool is_camera_key(std::string_view path);

CameraPose pose_of(const Params& params);
/// The camera's keys that these parameters have, with the pose's values.
std::vector<Change> changes_for(const CameraPose& pose, const Params& params);

/// Notes where the camera is at a step, in place of anything that was recorded from there on.
void record_pose(CameraPath& path, std::uint64_t step, const CameraPose& pose);

/// The path must not be empty. Between two samples the camera moves evenly, unless it jumps.
CameraPose pose_at(const CameraPath& path, std::uint64_t step);

/// The path averaged with a Gaussian of this standard deviation, in steps. Jumps stay jumps, such
/// as those across a wrapped edge.
CameraPath smoothed(const CameraPath& path, double deviation);

}  // namespace motes
