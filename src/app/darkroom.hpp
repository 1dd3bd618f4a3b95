#pragma once

#include <atomic>

#include "app/worker.hpp"
#include "gpu/context.hpp"
#include "studio/filming.hpp"

namespace motes {

/// Runs scenes again and draws them, out of sight: on a thread and an OpenGL context of its own.
class Darkroom {
 public:
  /// The work's own simulation, opened at the start of a document.
  using Work = std::function<void(History& history, const KeepGoing& keep_going)>;

  struct Progress {
    std::string title;
    double share = 0;
  };

  explicit Darkroom(const GlContext& context) : context_(context) {}
  ~Darkroom() { cancel_all(); }

  /// Work without a title shows no progress. `done` is not called if it was canceled.
  void post(std::string title, Document document, EngineOptions engine, Work work,
            Worker::Done done);
  void update() { worker_.poll(); }

  /// Of the first work with a title.
  std::optional<Progress> progress() const;
  void cancel();
  void cancel_all();
  bool idle() const { return orders_.empty(); }

 private:
  struct Order {
    std::string title;
    std::atomic<double> share = 0;
    std::atomic<bool> canceled = false;
  };

  Order* shown() const;

  const GlContext& context_;
  std::deque<std::shared_ptr<Order>> orders_;
  Worker worker_;
};

}  // namespace motes
