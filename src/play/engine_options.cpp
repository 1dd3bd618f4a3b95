#include "play/engine_options.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include "core/text.hpp"
#include "motes/error.hpp"

namespace motes {
namespace {

/// Below this, the CPU steps in a millisecond or two and repeats itself on every machine.
constexpr std::size_t worth_a_gpu = 30'000;
constexpr std::size_t worth_a_gpu_for_all_pairs = 4'000;

void check_memory(const Model& model, std::size_t count) {
  // Two copies of the columns, the sort's indices, and the measures' tree.
  const std::size_t needed = count * (8 * model.info().columns.size() + 64);
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &limit);
  const auto installed = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  const std::size_t available = std::min<std::size_t>(installed, limit.rlim_cur / 4 * 3);
  if (needed > available) {
    throw InputError(
        fmt::format("count is {}, which needs about {} MiB of memory; there are {} MiB",
                    with_commas(count), with_commas(needed >> 20U), with_commas(available >> 20U)));
  }
}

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

Backend choose_backend(const EngineOptions& options, const Model& model, std::size_t count) {
  check_memory(model, count);
  if (options.backend == Backend::gpu) {
    if (const auto obstacle = gpu_obstacle(options, model, count)) {
      throw InputError("the gpu backend cannot be used: " + *obstacle);
    }
  }
  if (options.backend != Backend::automatic) return options.backend;
  const bool large = count >= (options.neighbors == Neighbors::all_pairs ? worth_a_gpu_for_all_pairs
                                                                         : worth_a_gpu);
  return large && !gpu_obstacle(options, model, count) && options.gpu->is_hardware() ? Backend::gpu
                                                                                     : Backend::cpu;
}

}  // namespace motes
