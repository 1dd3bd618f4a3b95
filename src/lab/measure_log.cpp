#include "lab/measure_log.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "lab/experiment.hpp"

namespace motes {
namespace {

constexpr std::size_t max_logged_samples = 1500;
/// A gap shows if it is this share of the timeline, and more than live samples are apart.
constexpr std::uint64_t visible_gaps_in_timeline = 150;
constexpr std::uint64_t min_gap_steps = 12;

}  // namespace

bool MeasureLog::follow(const History::Outline& timeline) {
  const bool replaced = timeline.revision != revision_;
  const bool changed = replaced || timeline.end < end_;
  revision_ = timeline.revision;
  first_ = timeline.first;
  end_ = timeline.end;
  if (!changed) return false;
  std::erase_if(samples_, [&](const Sample& sample) { return replaced || sample.step > end_; });
  targets_.clear();
  return true;
}

void MeasureLog::add(const Sample& sample) {
  if (sample.revision != revision_ || sample.step > end_) return;
  const auto place = std::ranges::lower_bound(samples_, sample.step, {}, &Sample::step);
  if (place != samples_.end() && place->step == sample.step) {
    *place = sample;
    return;
  }
  samples_.insert(place, sample);
  if (samples_.size() > max_logged_samples) thin_out();
}

/// A sample goes where they are densest, so that the log keeps the whole run.
void MeasureLog::thin_out() {
  const auto gap = [&](std::size_t i) { return samples_[i + 1].step - samples_[i - 1].step; };
  std::size_t densest = 1;
  for (std::size_t i = 2; i + 1 < samples_.size(); ++i) {
    if (gap(i) < gap(densest)) densest = i;
  }
  samples_.erase(samples_.begin() + static_cast<std::ptrdiff_t>(densest));
}

std::optional<MeasureLog::Gap> MeasureLog::take_gap() {
  // Without a live sample, the scene may be too slow to measure at all.
  if (samples_.empty()) return std::nullopt;
  const std::uint64_t visible = std::max(min_gap_steps, (end_ - first_) / visible_gaps_in_timeline);
  const std::uint64_t spacing = visible / 3;
  std::optional<Gap> widest;
  if (samples_.front().step > first_ && targets_.insert(first_).second)
    return Gap{first_, first_, spacing};
  std::uint64_t widest_steps = visible;
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    const std::uint64_t from = samples_[i].step;
    const std::uint64_t to = i + 1 < samples_.size() ? samples_[i + 1].step : end_;
    // Halving the gaps shows the whole curve early, and refines it from then on.
    const std::uint64_t target = from + (to - from) / 2;
    if (to - from <= widest_steps || targets_.contains(target)) continue;
    widest_steps = to - from;
    widest = Gap{from + 1, target, spacing};
  }
  if (widest) targets_.insert(widest->target);
  return widest;
}

Figure::Series MeasureLog::series(const std::string& measure) const {
  Figure::Series series;
  for (const Sample& sample : samples_) {
    if (const auto found = sample.values.find(measure); found != sample.values.end())
      series.points.push_back({static_cast<double>(sample.step), found->second});
  }
  return series;
}

std::string MeasureLog::csv(std::span<const Measure> measures) const {
  std::string table = "step";
  for (const Measure& measure : measures) table += "," + measure.key;
  for (const Sample& sample : samples_) {
    table += "\n" + std::to_string(sample.step);
    for (const Measure& measure : measures) {
      table += ",";
      if (const auto found = sample.values.find(measure.key); found != sample.values.end())
        table += shortest(reported(found->second));
    }
  }
  return table + "\n";
}

std::vector<MeasureLog::Sample> measure_gap(const Document& excerpt, const MeasureLog::Gap& gap,
                                            std::uint64_t revision) {
  const bool used_gpu = std::ranges::any_of(excerpt.recording->commands, [](const auto& each) {
    return each.engine.device && each.engine.device->gpu;
  });
  History history(excerpt, {.backend = Backend::cpu, .threads = 1}, no_checkpoints);
  const std::uint64_t start = history.world().step;
  const std::uint64_t last = used_gpu ? start : std::min(gap.target, history.outline().end);
  std::vector<MeasureLog::Sample> samples;
  for (std::uint64_t step = start;; ++step) {
    throw_if_canceled();
    if (step >= gap.first && (step == last || step % gap.spacing == 0)) {
      Simulation& simulation = history.simulation();
      samples.push_back(
          Sampler::sample_of(simulation.model(), simulation.measure(), step, revision));
    }
    if (step >= last) return samples;
    history.step();
  }
}

}  // namespace motes
