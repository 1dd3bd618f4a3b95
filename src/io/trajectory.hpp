#pragma once

#include <memory>

#include "io/files.hpp"
#include "motes/model.hpp"

namespace motes {

/// Writes the particles over time, frame by frame.
class TrajectoryFile {
 public:
  /// The format is NumPy's for the ending .npz. Otherwise it is the model's own if it has one, and
  /// extended XYZ if it has none or the ending is .xyz. `every` is the number of steps from one
  /// frame to the next.
  static std::unique_ptr<TrajectoryFile> open(const Path& path, const Model& model,
                                              const Params& params, std::uint64_t every);
  virtual ~TrajectoryFile() = default;

  virtual void add(const World& world) = 0;
  virtual void commit() = 0;
};

}  // namespace motes
