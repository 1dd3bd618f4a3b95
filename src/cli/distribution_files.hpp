#pragma once

#include "io/files.hpp"
#include "lab/distribution.hpp"
#include "lab/experiment.hpp"

/// The option `--distribution`, and those that go with it.
namespace motes {

class OutputChecks;

struct DistributionArguments {
  std::vector<std::string> outputs;  ///< Each is KIND=OUT.
  std::optional<std::string> burn_in, link_distance, radial_range;
};

/// The same, understood and checked.
struct DistributionPlan {
  struct Output {
    Distribution::Kind kind;
    Path path;
  };

  DistributionPlan() = default;
  /// Throws InputError, naming the option.
  DistributionPlan(const DistributionArguments& arguments, OutputChecks& checks);

  /// Throws InputError if a run of these steps would have no sample after the burn-in.
  void check_steps(std::uint64_t first, std::uint64_t last, std::uint64_t every) const;

  std::vector<Output> outputs;
  std::optional<std::uint64_t> burn_in;  ///< Without one, the last step alone is sampled.
  Distribution::Options options;
};

/// Gathers the distributions of a run, and writes them.
class DistributionFiles {
 public:
  explicit DistributionFiles(const DistributionPlan& plan);

  /// To be called at the start and after each step. `is_due` says whether `--every` picks it.
  void record(Simulation& simulation, bool is_due);
  /// To be called once, before `write`.
  void finish(const Simulation& simulation);
  void write(const DistributionPlan::Output& output, const Scene& scene) const;

 private:
  const DistributionPlan& plan_;
  std::map<Distribution::Kind, std::unique_ptr<Distribution>> distributions_;
  bool has_samples_ = false;
};

}  // namespace motes
