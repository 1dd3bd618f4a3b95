#pragma once

#include <set>

#include "lab/figure.hpp"
#include "play/history.hpp"
#include "play/sampler.hpp"

namespace motes {

/// The measures along a timeline, at as many steps as a plot can show.
class MeasureLog {
 public:
  using Sample = Sampler::Sample;

  /// A stretch of the timeline that lacks samples.
  struct Gap {
    std::uint64_t first;    ///< The first step that may get one.
    std::uint64_t target;   ///< The step up to which it should be replayed.
    std::uint64_t spacing;  ///< How many steps should lie between samples.
  };

  /// Drops the samples that are no longer on the timeline. Returns whether its past has changed.
  bool follow(const History::Outline& timeline);
  /// Ignores a sample of another timeline.
  void add(const Sample& sample);
  /// The widest gap that would show in a plot. None is handed out twice.
  std::optional<Gap> take_gap();

  const std::vector<Sample>& samples() const { return samples_; }
  Figure::Series series(const std::string& measure) const;
  /// With the columns of `--metrics`. A cell is empty where a rule did not yet have that measure.
  std::string csv(std::span<const Measure> measures) const;

 private:
  void thin_out();

  std::uint64_t revision_ = 0;
  std::uint64_t first_ = 0;
  std::uint64_t end_ = 0;
  std::vector<Sample> samples_;      ///< In order of their steps.
  std::set<std::uint64_t> targets_;  ///< Of the gaps that were handed out.
};

/// Replays an excerpt that leads to the gap's target on one thread, and measures it on the way. It
/// stops at steps that a GPU took, since the CPU would arrive elsewhere. It may throw Canceled.
std::vector<MeasureLog::Sample> measure_gap(const Document& excerpt, const MeasureLog::Gap& gap,
                                            std::uint64_t revision);

}  // namespace motes
