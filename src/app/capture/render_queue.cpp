#include "app/capture/render_queue.hpp"

#include "core/cancellation.hpp"
#include "gpu/gpu.hpp"

namespace motes {

void RenderQueue::post(std::string title, Document document, EngineOptions engine, Work work,
                       Worker::Done done) {
  const auto job = jobs_.emplace_back(std::make_shared<Job>());
  job->title = std::move(title);
  const auto stopped = std::make_shared<bool>();
  worker_.post(
      [this, job, stopped, document = std::move(document), engine = std::move(engine),
       work = std::move(work)]() mutable {
        const KeepGoing keep_going = [&](double share) {
          job->share = share;
          *stopped = job->canceled;
          return !*stopped;
        };
        if (!keep_going(0)) return;
        const CurrentContext current(&context_);
        Gpu gpu([] {});
        engine.gpu = &gpu;
        const Cancellation canceled([&] { return job->canceled.load(); });
        const CancellationScope scope(&canceled);
        try {
          History history(document, engine, no_checkpoints);
          work(history, keep_going);
        } catch (const Canceled&) {
          *stopped = true;
        }
      },
      [this, stopped, done = std::move(done)](const std::optional<std::string>& failure) {
        jobs_.pop_front();
        if (!*stopped) done(failure);
      });
}

RenderQueue::Job* RenderQueue::shown() const {
  for (const auto& job : jobs_) {
    if (!job->title.empty() && !job->canceled) return job.get();
  }
  return nullptr;
}

std::optional<RenderQueue::Progress> RenderQueue::progress() const {
  const Job* job = shown();
  return job != nullptr ? std::optional(Progress{job->title, job->share}) : std::nullopt;
}

void RenderQueue::cancel() {
  if (Job* job = shown()) job->canceled = true;
}

void RenderQueue::cancel_all() {
  for (const auto& job : jobs_) job->canceled = true;
}

}  // namespace motes
