#include "lab/experiment.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "io/csv.hpp"
#include "io/json.hpp"
#include "motes/error.hpp"
#include "motes/roles.hpp"

namespace motes {

std::size_t Experiment::runs() const {
  std::size_t count = repeats;
  for (const Axis& axis : axes) count *= axis.values.size();
  return count;
}

std::vector<Change> Experiment::changes_of(std::size_t run) const {
  std::vector<Change> changes;
  std::size_t stride = runs();
  for (const Axis& axis : axes) {
    stride /= axis.values.size();
    changes.push_back({axis.key, axis.values[run / stride % axis.values.size()]});
  }
  return changes;
}

Scene Experiment::scene_of(std::size_t run) const {
  Scene seeded = scene;
  seeded.seed += run % repeats;
  return edited(seeded, changes_of(run));
}

std::size_t Experiment::largest_count() const {
  std::size_t largest = 0;
  for (std::size_t run = 0; run < runs(); run += repeats)
    largest = std::max(largest, count_in(scene_of(run).params));
  return largest;
}

Experiment::Axis range_axis(const Param& param, double first, double last, std::size_t count,
                            bool logarithmic) {
  if (logarithmic && !(first * last > 0))
    throw InputError("a logarithmic range must not touch or cross 0");
  Experiment::Axis axis{param.key, {}, logarithmic};
  for (std::size_t i = 0; i < count; ++i) {
    const double share = count > 1 ? static_cast<double>(i) / static_cast<double>(count - 1) : 0;
    double value =
        logarithmic ? first * std::pow(last / first, share) : std::lerp(first, last, share);
    // So that the fourth from 0 to 1 is 0.3, and the middle of -0.1 to 0.1 is 0.
    if (!logarithmic && std::abs(value) < 1e-14 * std::abs(last - first)) value = 0;
    value = i == 0 ? first : (i + 1 == count ? last : rounded(value, 12));
    axis.values.push_back(param.validated(param.kind == Kind::integer ? std::round(value) : value));
  }
  return axis;
}

void RunMeasures::after_step(Simulation& simulation) {
  if (!averaging_ || !averaging_->samples(simulation.world().step)) return;
  simulation.finish();
  const std::vector<double> values = simulation.measure();
  samples_.resize(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) samples_[i].add(values[i]);
}

std::vector<double> RunMeasures::result(const Simulation& finished) const {
  if (!averaging_) return reported_measures(finished);
  std::vector<double> means;
  means.reserve(samples_.size());
  for (const Statistics& measure : samples_) means.push_back(reported(measure.mean()));
  return means;
}

double reported(double value) {
  constexpr int digits = 9;
  // Neither a zero nor a NaN gets a sign.
  return std::isnan(value) ? std::abs(value) : rounded(value, digits) + 0.0;
}

std::vector<double> reported_measures(const Simulation& simulation) {
  std::vector<double> values = simulation.measure();
  for (double& value : values) value = reported(value);
  return values;
}

std::string plain_text(const Value& value) {
  return value.is_text() ? value.text() : compact_json(value);
}

std::string short_text(const Value& value) {
  if (!value.is_number()) return plain_text(value);
  return shortest(rounded(value.number(), value.number() == std::floor(value.number()) ? 12 : 4));
}

std::string csv_cell(const Value& value) {
  return value.is_number() ? plain_text(value) : csv_text(plain_text(value));
}

}  // namespace motes
