#include "play/documents.hpp"

#include <algorithm>

#include "tracks/camera_path.hpp"

namespace motes {
namespace {

Document document_until(History& history, std::uint64_t end, std::span<const Change> camera) {
  Simulation& simulation = history.simulation();
  // A camera that the user has not moved stays free for the scene's events to move.
  Params with_camera = history.world().params;
  with_camera.set(camera);
  Document document(simulation.copy_moment(),
                    std::make_shared<Recording>(history.timeline().recording(0, end)),
                    simulation.look().with(with_camera.changes_since(history.world().params)));
  document.scene.params.set(camera);
  document.neighbors = simulation.options().neighbors;
  Signals& signals = document.automation.emplace(simulation.automation()).signals;
  signals.controllers.erase_from(end + 1);
  signals.camera.erase_from(end + 1);
  // The camera may have been moved since the last step.
  if (!signals.camera.empty() && !camera.empty() && end == history.world().step)
    record_pose(signals.camera, end, pose_of(with_camera));
  return document;
}

/// How many steps a seek to `step` has to take.
std::uint64_t steps_to_reach(const History& history, std::uint64_t step) {
  const Checkpoint* checkpoint = history.checkpoints().before(step);
  const std::uint64_t from =
      checkpoint != nullptr ? checkpoint->step() : history.timeline().first_step();
  return step - std::min(step, from);
}

}  // namespace

Document document_so_far(History& history, std::span<const Change> camera) {
  return document_until(history, history.world().step, camera);
}

Document whole_document(History& history, std::span<const Change> camera) {
  return document_until(history, history.timeline().last_step(), camera);
}

Document excerpt(History& history, std::uint64_t from, std::uint64_t to) {
  const Timeline& timeline = history.timeline();
  const std::uint64_t end = std::clamp(to, timeline.first_step(), timeline.last_step());
  const Checkpoint* checkpoint = history.checkpoints().before(from);
  const auto entry = checkpoint != nullptr ? checkpoint->last_applied.lock() : nullptr;
  Recording recording = timeline.recording(entry ? entry->index + 1 : 0, end);
  if (entry) {
    recording.commands.insert(
        recording.commands.begin(),
        {checkpoint->step(), Resume{checkpoint->moment}, entry->stamped.engine});
  }
  Document document(history.simulation().scene());
  document.recording = std::make_shared<Recording>(std::move(recording));
  document.look = history.simulation().look();
  document.automation = history.simulation().automation();
  return document;
}

std::uint64_t start_of_trails(const History& history, std::uint64_t step, std::uint64_t wanted) {
  // A file that was just opened has no checkpoints but its moment.
  constexpr std::uint64_t max_extra_steps = 1000;
  const std::uint64_t start = step - std::min(step, wanted);
  const std::uint64_t direct = steps_to_reach(history, step);
  return steps_to_reach(history, start) <= direct + max_extra_steps ? start : step - direct;
}

}  // namespace motes
