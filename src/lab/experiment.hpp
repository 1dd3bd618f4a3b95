#pragma once

#include "lab/statistics.hpp"
#include "play/simulation.hpp"

namespace motes {

/// Which steps of a run are measured: the multiples of `every` that come after `burn_in`.
struct Averaging {
  std::uint64_t burn_in = 0;
  std::uint64_t every = 1;

  bool samples(std::uint64_t step) const { return step > burn_in && step % every == 0; }
  std::uint64_t first_sample() const { return (burn_in / every + 1) * every; }
};

/// A scene to be run with every combination of some parameters' values, and with several seeds.
/// Runs are numbered from 0, with the seeds changing fastest and the first key slowest.
struct Experiment {
  struct Axis {
    std::string key;
    Value::List values;
    bool logarithmic = false;
  };

  Scene scene;
  std::vector<Axis> axes{};
  std::size_t repeats = 1;
  std::uint64_t steps = 0;
  std::optional<Averaging> averaging{};  ///< Without it, a run is measured at its end.
  std::size_t plotted_measure = 0;

  std::size_t runs() const;
  std::vector<Change> changes_of(std::size_t run) const;
  /// Throws InputError if the run's values are not allowed together.
  Scene scene_of(std::size_t run) const;
  /// The most particles that any run starts with. Throws InputError as `scene_of` does.
  std::size_t largest_count() const;
};

/// `count` values from one end to the other, in equal steps or equal ratios. Throws InputError if
/// the parameter does not allow one of them.
Experiment::Axis range_axis(const Param& param, double first, double last, std::size_t count,
                            bool logarithmic);

/// The measures of one run of an experiment.
class RunMeasures {
 public:
  explicit RunMeasures(std::optional<Averaging> averaging) : averaging_(averaging) {}

  void after_step(Simulation& simulation);
  /// Their means, or without averaging their values in the finished run.
  std::vector<double> result(const Simulation& finished) const;

 private:
  std::optional<Averaging> averaging_;
  std::vector<Statistics> samples_;
};

/// With the digits that every file and summary gives a measure.
double reported(double value);
std::vector<double> reported_measures(const Simulation& simulation);

/// A value as a table cell or a label shows it: text without quotes, and anything else as JSON.
std::string plain_text(const Value& value);
/// The same, with a number cut to four digits unless it is whole.
std::string short_text(const Value& value);
/// The same as `plain_text`, quoted for a CSV.
std::string csv_cell(const Value& value);

}  // namespace motes
