#include "tracks/camera_path.hpp"

#include <algorithm>
#include <cmath>

#include "core/key_path.hpp"

namespace motes {
namespace {

/// The window reports the camera once per picture, which may be every few steps. After a longer gap
/// than this, it has stood still.
constexpr std::uint64_t max_steps_between_reports = 12;
/// A move of more than this share of the picture from one sample to the next is a cut.
constexpr double max_glide = 0.4;
constexpr double full_turn = 360;

/// A pose as numbers that can be averaged: the center, the logarithm of the span, yaw and pitch.
using Coordinates = std::array<double, 6>;
constexpr std::size_t yaw_coordinate = 4;

bool fits_scene(const CameraPose& pose) { return pose.span == 0; }

Coordinates move_between(const CameraPose& from, const CameraPose& to) {
  Coordinates move{to.center[0] - from.center[0],
                   to.center[1] - from.center[1],
                   to.center[2] - from.center[2],
                   fits_scene(from) ? 0 : std::log(double{to.span} / from.span),
                   to.yaw - from.yaw,
                   to.pitch - from.pitch};
  move[yaw_coordinate] = std::remainder(move[yaw_coordinate], full_turn);
  return move;
}

CameraPose moved(CameraPose pose, const Coordinates& move, double share) {
  for (std::size_t axis = 0; axis < 3; ++axis)
    pose.center.at(axis) += static_cast<float>(share * move.at(axis));
  pose.span *= static_cast<float>(std::exp(share * move[3]));
  pose.yaw = static_cast<float>(std::remainder(pose.yaw + share * move[yaw_coordinate], full_turn));
  pose.pitch = std::clamp(pose.pitch + static_cast<float>(share * move[5]), -90.0f, 90.0f);
  return pose;
}

bool is_cut(const CameraPose& from, const CameraPose& to) {
  if (fits_scene(from) != fits_scene(to)) return true;
  const Coordinates move = move_between(from, to);
  return std::hypot(move[0], move[1], move[2]) > max_glide * std::max(from.span, to.span);
}

}  // namespace

bool is_camera_key(std::string_view path) {
  const std::string_view key = key_of(path);
  return key == "view.span" || key == "view.center" || key == "view.yaw" || key == "view.pitch";
}

CameraPose pose_of(const Params& params) {
  CameraPose pose{.span = params["view.span"].real()};
  const Value::List& center = params["view.center"].list();
  for (std::size_t axis = 0; axis < center.size(); ++axis)
    pose.center.at(axis) = center[axis].real();
  if (params.has("view.yaw")) pose.yaw = params["view.yaw"].real();
  if (params.has("view.pitch")) pose.pitch = params["view.pitch"].real();
  return pose;
}

std::vector<Change> changes_for(const CameraPose& pose, const Params& params) {
  Value::List center;
  for (std::size_t axis = 0; axis < params["view.center"].list().size(); ++axis)
    center.emplace_back(double{pose.center.at(axis)});
  std::vector<Change> changes{{"view.span", double{pose.span}}, {"view.center", center}};
  if (params.has("view.yaw")) changes.push_back({"view.yaw", double{pose.yaw}});
  if (params.has("view.pitch")) changes.push_back({"view.pitch", double{pose.pitch}});
  return changes;
}

void record_pose(CameraPath& path, std::uint64_t step, const CameraPose& pose) {
  path.erase_from(step);
  if (path.empty()) return path.append(step, pose);
  const CameraPath::Sample last = path.back();
  if (last.value == pose) return;
  if (step - last.step > max_steps_between_reports) path.append(step - 1, last.value);
  path.append(step, pose);
}

CameraPose pose_at(const CameraPath& path, std::uint64_t step) {
  const std::size_t count = path.count_until(step);
  if (count == 0) return path[0].value;
  const CameraPath::Sample& last = path[count - 1];
  if (count == path.size() || last.step == step) return last.value;
  const CameraPath::Sample& next = path[count];
  if (is_cut(last.value, next.value)) return last.value;
  return moved(last.value, move_between(last.value, next.value),
               static_cast<double>(step - last.step) / static_cast<double>(next.step - last.step));
}

CameraPath smoothed(const CameraPath& path, double deviation) {
  if (path.empty()) return path;
  const auto reach = static_cast<std::uint64_t>(std::ceil(3 * deviation));
  // The weight of all steps that are at least so far away, on one side.
  std::vector<double> beyond(reach + 2);
  for (std::uint64_t distance = reach + 1; distance-- > 0;) {
    const double deviations = static_cast<double>(distance) / deviation;
    beyond[distance] = beyond[distance + 1] + std::exp(-deviations * deviations / 2);
  }
  const double total = beyond[0] + beyond[1];

  // Each step's move is spread over the steps around it, which leaves out the cuts.
  const std::uint64_t first = path[0].step;
  std::map<std::uint64_t, Coordinates> offsets;
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (path[i - 1].value == path[i].value || is_cut(path[i - 1].value, path[i].value)) continue;
    const std::uint64_t end = path[i].step;
    const std::uint64_t steps = std::min(end - path[i - 1].step, max_steps_between_reports);
    const Coordinates move = move_between(path[i - 1].value, path[i].value);
    const auto add = [&](std::uint64_t step, double weight) {
      Coordinates& offset = offsets[step];
      for (std::size_t c = 0; c < move.size(); ++c)
        offset.at(c) += move.at(c) * weight / total / static_cast<double>(steps);
    };
    for (std::uint64_t arrival = end + 1 - steps; arrival <= end; ++arrival) {
      for (std::uint64_t distance = 1; distance <= reach + 1; ++distance) {
        if (arrival >= first + distance) add(arrival - distance, beyond[distance]);
        add(arrival + distance - 1, -beyond[distance]);
      }
    }
  }
  for (std::size_t i = 0; i < path.size(); ++i) offsets.try_emplace(path[i].step);

  CameraPath result;
  for (const auto& [step, offset] : offsets)
    result.append(step, moved(pose_at(path, step), offset, 1));
  return result;
}

}  // namespace motes
