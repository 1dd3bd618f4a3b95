#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/files.hpp"

namespace motes {

/// Checks the files that a command is to write, before any work is done. Each check throws
/// InputError if the file cannot be written, is another output, or would destroy an input. An input
/// may be replaced by a file of its own kind, as when a snapshot is run on and saved again.
class OutputChecks {
 public:
  enum class Content { particles, measures, trajectory, figure, picture, video, scene };

  /// The inputs, as typed: a scene's name or file, and the file of `--particles`.
  explicit OutputChecks(const std::string& scene, const std::optional<std::string>& particles = {});

  /// Returns the output's path, if one is given. Warns if its ending names another format.
  std::optional<Path> checked(Content content, const std::optional<std::string>& name);

  void check_sweep_folder(const Path& folder) const;

 private:
  void check_inputs_survive(Content content, const Path& output) const;

  std::optional<Path> scene_;
  std::optional<Path> particles_;
  std::vector<Path> taken_;
};

}  // namespace motes
