#include "play/engine_options.hpp"

#include <fmt/core.h>

#include "core/param_math.hpp"
#include "core/text.hpp"
#include "motes/error.hpp"

namespace motes {
namespace {

/// Below this, the CPU steps in a millisecond or two and repeats itself on every machine.
constexpr std::size_t worth_a_gpu = 30'000;
constexpr std::size_t worth_a_gpu_for_all_pairs = 4'000;

std::optional<std::string> why_no_gpu(const EngineOptions& options, const Model& model,
                                      std::size_t count) {
  if (model.info().law == nullptr)
    return "the " + model.info().name + " model runs on the CPU only";
  if (model.info().law->source.empty()) return "the rule is too long for a shader";
  if (options.gpu == nullptr) return "there is no OpenGL context";
  if (auto reason = options.gpu->unavailable_reason()) return reason;
  if (const std::size_t most = options.gpu->capacity(model); count > most) {
    return fmt::format("count is {}, but its buffers hold {}", with_commas(count),
                       with_commas(most));
  }
  return std::nullopt;
}

}  // namespace

void require_backend(const EngineOptions& options, const Model& model, const Params& params) {
  if (options.backend != Backend::gpu) return;
  if (const auto reason = why_no_gpu(options, model, count_in(params)))
    throw InputError("the gpu backend cannot be used: " + *reason);
}

bool has_hardware_for(const EngineOptions& options, const Model& model, const Params& params) {
  return !why_no_gpu(options, model, count_in(params)) && options.gpu->is_hardware();
}

bool meets_all_pairs(const EngineOptions& options, const Model& model, const Params& params) {
  const auto& condition = model.info().all_pairs_if;
  return options.neighbors == Neighbors::all_pairs || (condition && holds(*condition, params));
}

Backend choose_backend(const EngineOptions& options, const Model& model, const Params& params,
                       const std::optional<Device>& recorded) {
  const std::size_t count = count_in(params);
  const auto gpu_is_able = [&] { return !why_no_gpu(options, model, count); };
  const Backend on_cpu = options.backend == Backend::reference ? Backend::reference : Backend::cpu;
  if (recorded && !recorded->gpu) return on_cpu;
  if (recorded && gpu_is_able() && options.gpu->renderer() == recorded->gpu) return Backend::gpu;
  if (options.backend == Backend::gpu && gpu_is_able()) return Backend::gpu;
  if (options.backend != Backend::automatic) return on_cpu;

  const bool large =
      count >= (meets_all_pairs(options, model, params) ? worth_a_gpu_for_all_pairs : worth_a_gpu);
  return large && has_hardware_for(options, model, params) ? Backend::gpu : Backend::cpu;
}

}  // namespace motes
