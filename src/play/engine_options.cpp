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

std::optional<std::string> gpu_obstacle(const EngineOptions& options, const Model& model,
                                        std::size_t count) {
  if (model.info().law == nullptr)
    return "the " + model.info().name + " model runs on the CPU only";
  if (options.gpu == nullptr) return "there is no OpenGL context";
  if (auto obstacle = options.gpu->obstacle()) return obstacle;
  if (const std::size_t most = options.gpu->capacity(model); count > most) {
    return fmt::format("count is {}, but its buffers hold {}", with_commas(count),
                       with_commas(most));
  }
  return std::nullopt;
}

}  // namespace

Backend choose_backend(const EngineOptions& options, const Model& model, const Params& params) {
  const std::size_t count = count_in(params);
  if (options.backend == Backend::gpu) {
    if (const auto obstacle = gpu_obstacle(options, model, count)) {
      throw InputError("the gpu backend cannot be used: " + *obstacle);
    }
  }
  if (options.backend != Backend::automatic) return options.backend;
  const auto& condition = model.info().all_pairs_if;
  const bool all_pairs =
      options.neighbors == Neighbors::all_pairs || (condition && holds(*condition, params));
  const bool large = count >= (all_pairs ? worth_a_gpu_for_all_pairs : worth_a_gpu);
  return large && !gpu_obstacle(options, model, count) && options.gpu->is_hardware() ? Backend::gpu
                                                                                     : Backend::cpu;
}

}  // namespace motes
