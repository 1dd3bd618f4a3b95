#pragma once

#include "io/files.hpp"
#include "lab/experiment.hpp"

namespace motes {

/// A scene, and the words that give just that scene on the command line.
struct NamedScene {
  Scene scene;
  std::vector<std::string> arguments;
};

/// Names a scene as a built-in preset with a few settings, if it is one. Any other is written to a
/// file in `folder`, whose name depends on its content. Throws if that fails.
NamedScene name_for_command_line(const Scene& scene, const Path& folder);

/// The `motes sweep` that gives the same results, as a shell takes it. Each axis must come from
/// `range_axis`.
std::string sweep_command(const Experiment& experiment, std::vector<std::string> scene_arguments,
                          Neighbors neighbors);

}  // namespace motes
