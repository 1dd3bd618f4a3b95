#pragma once

#include <string>

#include "core/driver.hpp"

namespace motes {

/// How a scene is computed, which is no part of the scene.
struct EngineOptions {
  Backend backend = Backend::automatic;  ///< For new steps; a replay uses the recorded device.
  Neighbors neighbors = Neighbors::automatic;
  int threads = 0;  ///< Zero for every core.
  std::string simd = "auto";
  Accelerator* gpu = nullptr;  ///< Must outlive the simulation.
  /// Whether `automatic` goes by a BackendTrial. Otherwise it goes by the count, and so repeats.
  bool measures_speed = false;
};

/// Throws InputError if the options ask for the GPU and it cannot step such a world.
void require_backend(const EngineOptions& options, const Model& model, const Params& params);

/// Whether there is a real GPU that can step such a world.
bool has_hardware_for(const EngineOptions& options, const Model& model, const Params& params);

/// Whether every particle of such a world meets every other, however many there are.
bool meets_all_pairs(const EngineOptions& options, const Model& model, const Params& params);

/// The backend for a world with these parameters: the recorded device if there is one and it is at
/// hand, otherwise what the options ask for, and the CPU where the GPU cannot be used.
Backend choose_backend(const EngineOptions& options, const Model& model, const Params& params,
                       const std::optional<Device>& recorded = std::nullopt);

}  // namespace motes
