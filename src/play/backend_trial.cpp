#include "play/backend_trial.hpp"

#include <algorithm>

#include "core/cancellation.hpp"
#include "core/memory.hpp"
#include "cpu/cpu_driver.hpp"

namespace motes {
namespace {

using Seconds = BackendTrial::Seconds;

/// How long a backend is tried at most, not counting compiling and uploading. Some graphics drivers
/// finish compiling only in the first step.
constexpr Seconds cpu_patience{0.25};
constexpr Seconds gpu_patience{1};
constexpr int trial_steps = 3;
/// The CPU keeps a step this quick, since its recordings replay on every machine.
constexpr Seconds quick_enough{0.002};
/// For the same reason, the GPU must be this much faster.
constexpr double clear_lead = 1.25;

/// The quickest of a few steps, or nothing if not even one ends in time.
std::optional<Seconds> time_of_a_step(Driver& driver, const Model& model, World world,
                                      Seconds patience) {
  const auto began = std::chrono::steady_clock::now();
  const Cancellation* outer = CancellationScope::current();
  const Cancellation overdue([&] {
    return std::chrono::steady_clock::now() - began - driver.set_up_time() > patience ||
           (outer != nullptr && outer->requested());
  });
  const Stepper step = model.stepper(world.params);
  std::optional<Seconds> quickest;
  try {
    const CancellationScope scope(&overdue);
    for (int i = 0; i < trial_steps; ++i, ++world.step) {
      const Seconds taken(driver.time([&] { step(world, driver); }));
      quickest = std::min(taken, quickest.value_or(taken));
    }
  } catch (const Canceled&) {
    throw_if_canceled();  // Only if the caller's work is canceled too.
  }
  return quickest;
}

/// A GPU that fails has no time. If the count then chooses it, it fails again and says why.
std::optional<Seconds> time_on_gpu(const EngineOptions& options, const Model& model,
                                   const World& world) try {
  return time_of_a_step(*options.gpu->make_driver(model, options.neighbors), model, world,
                        gpu_patience);
} catch (const DeviceFailure&) {
  return std::nullopt;
}

}  // namespace

bool BackendTrial::is_due(const Subject& subject, Seconds last_step) const {
  // Clumps or a larger reach slow the steps at the same count.
  const bool has_slowed =
      winner_ == Backend::cpu && cpu_step_ && last_step > std::max(4 * *cpu_step_, quick_enough);
  return has_slowed || subject.model != tried_.model || subject.all_pairs != tried_.all_pairs ||
         subject.count > 2 * tried_.count || 2 * subject.count < tried_.count;
}

bool BackendTrial::run_if_due(const EngineOptions& options, const Model& model, const World& world,
                              Seconds last_step) {
  if (options.backend != Backend::automatic || !options.measures_speed) return false;
  const Subject subject{&model, world.particles.size(),
                        meets_all_pairs(options, model, world.params)};
  if (!is_due(subject, last_step)) return false;

  Backend winner = Backend::automatic;
  std::optional<Seconds> cpu;
  if (has_hardware_for(options, model, world.params) && has_memory_for_copy(model, subject.count)) {
    cpu = time_of_a_step(*make_cpu_driver(model, options.neighbors, instruction_set(options.simd)),
                         model, world, cpu_patience);
    const auto gpu = cpu && *cpu < quick_enough ? std::nullopt : time_on_gpu(options, model, world);
    if (cpu) winner = Backend::cpu;
    if (gpu && *gpu < cpu.value_or(cpu_patience) / clear_lead) winner = Backend::gpu;
  }
  tried_ = subject;
  cpu_step_ = cpu;
  winner_ = winner;
  return true;
}

}  // namespace motes
