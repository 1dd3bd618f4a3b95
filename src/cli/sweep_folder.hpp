#pragma once

#include "cli/sweep_plan.hpp"
#include "core/image.hpp"
#include "play/simulation.hpp"

namespace motes {

/// The files of a sweep. Each run has its own, so any number of threads and shards can add to one
/// folder, and whatever was finished stays finished.
class SweepFolder {
 public:
  /// Throws InputError if the folder cannot be written, or holds another sweep.
  explicit SweepFolder(const SweepPlan& plan);

  bool has(std::size_t run) const;
  void add(std::size_t run, const Simulation& ended, std::span<const double> measures,
           const Image* picture) const;

  /// Writes the tables, the plot and perhaps the contact sheet of the runs that are there.
  /// Returns how many those are.
  std::size_t gather(bool with_sheet) const;

 private:
  void write_sheet(const std::map<std::size_t, double>& labels) const;
  Path file_of(std::size_t run, const char* ending) const;
  std::string header() const;
  std::vector<double> measures_in(const std::string& row) const;

  const SweepPlan& plan_;
};

}  // namespace motes
