#pragma once

#include "io/files.hpp"
#include "motes/model.hpp"

namespace motes {

/// Positions over time: in the model's own format if it has one, unless the file ends in .xyz, and
/// otherwise as extended XYZ.
class TrajectoryFile {
 public:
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
