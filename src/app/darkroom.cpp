#include "app/darkroom.hpp"

#include "core/cancellation.hpp"
#include "gpu/gpu.hpp"

namespace motes {

void Darkroom::post(std::string title, Document document, EngineOptions engine, Work work,
                    Worker::Done done) {
  const auto order = orders_.emplace_back(std::make_shared<Order>());
  order->title = std::move(title);
  const auto stopped = std::make_shared<bool>();
  worker_.post(
      [this, order, stopped, document = std::move(document), engine = std::move(engine),
       work = std::move(work)]() mutable {
        const KeepGoing keep_going = [&](double share) {
          order->share = share;
          *stopped = order->canceled;
          return !*stopped;
        };
        if (!keep_going(0)) return;
        const CurrentContext current(&context_);
        Gpu gpu([] {});
        engine.gpu = &gpu;
        const Cancellation canceled([&] { return order->canceled.load(); });
        const CancellationScope scope(&canceled);
        try {
          History history(document, engine, no_checkpoints);
          work(history, keep_going);
        } catch (const Canceled&) {
          *stopped = true;
        }
      },
      [this, stopped, done = std::move(done)](const std::optional<std::string>& failure) {
        orders_.pop_front();
        if (!*stopped) done(failure);
      });
}

Darkroom::Order* Darkroom::shown() const {
  for (const auto& order : orders_) {
    if (!order->title.empty() && !order->canceled) return order.get();
  }
  return nullptr;
}

std::optional<Darkroom::Progress> Darkroom::progress() const {
  const Order* order = shown();
  return order != nullptr ? std::optional(Progress{order->title, order->share}) : std::nullopt;
}

void Darkroom::cancel() {
  if (Order* order = shown()) order->canceled = true;
}

void Darkroom::cancel_all() {
  for (const auto& order : orders_) order->canceled = true;
}

}  // namespace motes
