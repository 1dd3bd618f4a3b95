#pragma once

#include "io/files.hpp"
#include "motes/model.hpp"

namespace motes {

/// Writes the particles' positions over time. The format is extended XYZ if the file ends in .xyz
/// or the model has no format of its own.
class TrajectoryFile {
 public:
  /// `every` is the number of steps from one frame to the next.
  TrajectoryFile(const Path& path, const Model& model, const Params& params, std::uint64_t every);

  void add(const World& world);
  void commit() { file_.commit(); }

 private:
  OutputFile file_;
  const Model& model_;
  std::optional<TrajectoryFormat> format_;
  std::uint64_t every_;
};

}  // namespace motes
