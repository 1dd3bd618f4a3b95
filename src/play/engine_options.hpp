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
};

/// Throws InputError if the options ask for the GPU and it cannot step such a world.
void require_backend(const EngineOptions& options, const Model& model, const Params& params);

/// The backend for a world with these parameters: the recorded device if there is one and it is at
/// hand, otherwise what the options ask for, and the CPU where the GPU cannot be used.
Backend choose_backend(const EngineOptions& options, const Model& model, const Params& params,
                       const std::optional<Device>& recorded = std::nullopt);

}  // namespace motes
