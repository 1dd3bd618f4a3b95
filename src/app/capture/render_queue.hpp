#pragma once

#include <atomic>

#include "app/session/worker.hpp"
#include "studio/video_renderer.hpp"
#include "window/gl_context.hpp"

namespace motes {

/// Replays and renders scenes in the background, one job after another, on a thread and an OpenGL
/// context of its own.
class RenderQueue {
 public:
  /// It gets a history of its own, opened at the start of the job's document.
  using Work = std::function<void(History& history, const KeepGoing& keep_going)>;

  struct Progress {
    std::string title;
    double share = 0;
  };

  explicit RenderQueue(const GlContext& context) : context_(context) {}
  ~RenderQueue() { cancel_all(); }

  /// A job without a title shows no progress. `done` is not called if it was canceled.
  void post(std::string title, Document document, EngineOptions engine, Work work,
            Worker::Done done);
  void update() { worker_.poll(); }

  /// The progress of the first job that has a title, which is also the one that `cancel` ends.
  std::optional<Progress> progress() const;
  void cancel();
  void cancel_all();
  bool idle() const { return jobs_.empty(); }

 private:
  struct Job {
    std::string title;
    std::atomic<double> share = 0;
    std::atomic<bool> canceled = false;
  };

  Job* shown() const;

  const GlContext& context_;
  std::deque<std::shared_ptr<Job>> jobs_;
  Worker worker_;
};

}  // namespace motes
