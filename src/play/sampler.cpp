#include "play/sampler.hpp"

#include <utility>

#include "core/parallel.hpp"

namespace motes {
namespace {

constexpr std::chrono::milliseconds min_sample_gap{50};
/// Measuring takes at most 1/8 of one core's time.
constexpr int time_per_measuring = 8;

}  // namespace

Sampler::Sample Sampler::sample_of(const Model& model, const std::vector<double>& values,
                                   std::uint64_t step, std::uint64_t revision) {
  Sample sample{revision, step, {}};
  for (std::size_t i = 0; i < values.size(); ++i)
    sample.values[model.info().measures[i].key] = values[i];
  return sample;
}

Sampler::Sampler(Hooks hooks) : hooks_(std::move(hooks)), thread_([this] { run(); }) {}

Sampler::~Sampler() {
  cancellation_.request();
  {
    const std::lock_guard lock(mutex_);
    quitting_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Sampler::measure(std::shared_ptr<const Moment> moment, std::uint64_t revision) {
  const std::lock_guard lock(mutex_);
  waiting_ = std::move(moment);
  waiting_revision_ = revision;
  changed_.notify_all();
}

bool Sampler::is_rested() const {
  const std::lock_guard lock(mutex_);
  return !waiting_ && !is_measuring_ && Clock::now() >= rested_at_;
}

void Sampler::run() {
  const CancellationScope scope(&cancellation_);
  const ThreadPool this_thread_alone(1);
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return waiting_ || quitting_; });
    if (quitting_) return;
    auto moment = std::exchange(waiting_, nullptr);
    const std::uint64_t revision = waiting_revision_;
    is_measuring_ = true;
    lock.unlock();
    const auto began = Clock::now();
    this_thread_alone.run([&] { take_sample(*moment, revision); });
    moment.reset();
    lock.lock();
    is_measuring_ = false;
    rested_at_ = began + std::max<Clock::duration>(min_sample_gap,
                                                   time_per_measuring * (Clock::now() - began));
  }
}

void Sampler::take_sample(const Moment& moment, std::uint64_t revision) {
  try {
    const Model& model = *moment.scene->model;
    hooks_.on_sample(sample_of(model, model.measure(moment.world), moment.world.step, revision));
  } catch (const Canceled&) {
    return;
  } catch (const std::exception& error) {
    hooks_.on_error(error.what());
  }
}

}  // namespace motes
