#pragma once

#include <string>

#include "core/driver.hpp"

namespace motes {

/// How a scene is computed, which is no part of the scene.
struct EngineOptions {
  Backend backend = Backend::automatic;
  Neighbors neighbors = Neighbors::automatic;
  int threads = 0;  ///< Zero for every core.
  std::string simd = "auto";
  Accelerator* gpu = nullptr;  ///< Must outlive the simulation.
};

/// The backend that will run a world with these parameters. Throws InputError if the one asked for
/// cannot.
Backend choose_backend(const EngineOptions& options, const Model& model, const Params& params);

}  // namespace motes
