#pragma once

#include "lab/experiment.hpp"
#include "lab/figure.hpp"

namespace motes {

/// The finished runs of an experiment, gathered over the seeds. The experiment must outlive it.
class Summary {
 public:
  explicit Summary(const Experiment& experiment);

  /// Adding the runs in order gives the same bits, whichever finished first.
  void add(std::size_t run, std::span<const double> measures);
  /// Of one measure, over the runs of one combination of values.
  const Statistics& at(std::size_t combination, std::size_t measure) const;

  /// A row for each combination that has a run.
  std::string csv() const;
  /// A measure against one key, with error bars. No other key may have several values.
  Figure curve(std::size_t measure) const;
  /// That curve, or a heat map if several keys vary.
  std::string svg(std::size_t measure) const;

 private:
  HeatMap heat_map(std::size_t measure) const;
  std::string caption(bool with_error_bars) const;
  /// The axes that have several values, or else the first.
  std::vector<std::size_t> varying_axes() const;
  Figure::Axis figure_axis(std::size_t axis) const;

  const Experiment& experiment_;
  std::size_t measure_count_;
  std::vector<std::size_t> runs_;       ///< By combination.
  std::vector<Statistics> statistics_;  ///< By combination, and then by measure.
};

}  // namespace motes
