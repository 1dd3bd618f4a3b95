#pragma once

#include <string>
#include <vector>

#include "motes/scene.hpp"

/// Tests of the contracts that a model must keep. Most broken ones raise no error by themselves,
/// and just give other physics on another backend or after going back in time.
namespace motes {

/// Runs the model from its defaults for a few steps on every CPU backend, and returns a sentence
/// for each broken contract that it finds; none if all is well. A broken declaration or pass hides
/// the problems that would follow from it, so call it again after each repair.
std::vector<std::string> check_model(const Model& model);

/// The same with a scene's parameters, which may reach other code. A scene of more than 2,000
/// particles is shrunk by `Model::resized`, and its events are left out.
std::vector<std::string> check_model(const Scene& scene);

/// The same, and it also compares a step on the GPU with one on the CPU. It needs the library
/// `motes::app`, and throws std::runtime_error if there is no OpenGL 4.3.
std::vector<std::string> check_model_on_gpu(const Scene& scene);

}  // namespace motes
