#include "lab/summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/key_path.hpp"
#include "core/text.hpp"
#include "lab/svg.hpp"

namespace motes {
namespace {

std::vector<std::string> value_labels(const Value::List& values) {
  std::vector<std::string> labels;
  for (const Value& value : values) labels.push_back(short_text(value));
  return labels;
}

}  // namespace

Summary::Summary(const Experiment& experiment)
    : experiment_(experiment),
      measure_count_(experiment.scene.model->info().measures.size()),
      runs_(experiment.runs() / experiment.repeats),
      statistics_(runs_.size() * measure_count_) {}

void Summary::add(std::size_t run, std::span<const double> measures) {
  const std::size_t combination = run / experiment_.repeats;
  ++runs_.at(combination);
  for (std::size_t i = 0; i < std::min(measure_count_, measures.size()); ++i)
    statistics_[combination * measure_count_ + i].add(measures[i]);
}

const Statistics& Summary::at(std::size_t combination, std::size_t measure) const {
  return statistics_.at(combination * measure_count_ + measure);
}

std::string Summary::csv() const {
  std::vector<std::string> names;
  for (const Experiment::Axis& axis : experiment_.axes) names.push_back(axis.key);
  const auto add_column = [&](std::string name) {
    while (std::ranges::count(names, name) > 0) name += "_measured";
    names.push_back(name);
  };
  for (const Measure& measure : experiment_.scene.model->info().measures) {
    add_column(measure.key + "_mean");
    add_column(measure.key + "_sd");
  }
  add_column("runs");
  std::string table = joined(names, ",") + "\n";
  for (std::size_t combination = 0; combination < runs_.size(); ++combination) {
    if (runs_[combination] == 0) continue;
    for (const Change& change : experiment_.changes_of(combination * experiment_.repeats))
      table += csv_cell(change.value) + ",";
    for (std::size_t measure = 0; measure < measure_count_; ++measure) {
      const Statistics& seeds = at(combination, measure);
      table += fmt::format("{},{},", shortest(reported(seeds.mean())),
                           shortest(reported(seeds.standard_deviation())));
    }
    table += fmt::format("{}\n", runs_[combination]);
  }
  return table;
}

std::vector<std::size_t> Summary::varying_axes() const {
  std::vector<std::size_t> varying;
  for (std::size_t axis = 0; axis < experiment_.axes.size(); ++axis) {
    if (experiment_.axes[axis].values.size() > 1) varying.push_back(axis);
  }
  if (varying.empty()) varying.push_back(0);
  return varying;
}

Figure::Axis Summary::figure_axis(std::size_t axis) const {
  const std::string& key = experiment_.axes.at(axis).key;
  return axis_of(part_at(experiment_.scene.params.declaration(key), key));
}

std::string Summary::caption(bool with_error_bars) const {
  const auto& averaging = experiment_.averaging;
  std::string words =
      averaging ? fmt::format("Mean of steps {} to {}", with_commas(averaging->first_sample()),
                              with_commas(experiment_.steps))
                : "At step " + with_commas(experiment_.steps);
  words += experiment_.repeats == 1 ? ", with one seed."
                                    : ", over " + with_commas(experiment_.repeats) + " seeds.";
  if (with_error_bars && experiment_.repeats > 1)
    words += " Error bars: ±1 standard deviation of the seeds.";
  std::size_t done = 0;
  for (const std::size_t runs : runs_) done += runs;
  if (done == experiment_.runs()) return words;
  return fmt::format("{} of {} runs. {}", with_commas(done), with_commas(experiment_.runs()),
                     words);
}

Figure Summary::curve(std::size_t measure) const {
  const std::size_t across = varying_axes().front();
  const Value::List& values = experiment_.axes[across].values;
  Figure figure{.title = figure_title(experiment_.scene),
                .caption = caption(true),
                .x = figure_axis(across),
                .y = axis_of(experiment_.scene.model->info().measures.at(measure))};
  const bool numeric = std::ranges::all_of(values, &Value::is_number);
  if (numeric) {
    const auto [least, most] = std::ranges::minmax_element(values, {}, &Value::number);
    figure.x.includes = Range{least->number(), most->number()};
    figure.x.logarithmic = experiment_.axes[across].logarithmic;
  } else {
    figure.x.categories = value_labels(values);
  }
  Figure::Series means{.style = Figure::Series::Style::means};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Statistics& seeds = at(i, measure);
    if (seeds.count() == 0) continue;
    means.points.push_back({numeric ? values[i].number() : static_cast<double>(i), seeds.mean(),
                            seeds.count() > 1 ? seeds.standard_deviation() : 0});
  }
  std::ranges::stable_sort(means.points, {}, &Figure::Point::x);
  figure.series.push_back(std::move(means));
  return figure;
}

HeatMap Summary::heat_map(std::size_t measure) const {
  const std::vector<std::size_t> varying = varying_axes();
  HeatMap map{.title = figure_title(experiment_.scene),
              .caption = caption(false),
              .x = figure_axis(varying.front()),
              .value_label = axis_of(experiment_.scene.model->info().measures.at(measure)).label};
  map.x.categories = value_labels(experiment_.axes[varying.front()].values);
  // As on the contact sheet, a row is a combination of all the other keys.
  const auto of_other_keys = [&](const auto& text_of) {
    std::vector<std::string> parts;
    for (std::size_t i = 1; i < varying.size(); ++i) parts.push_back(text_of(varying[i]));
    return joined(parts);
  };
  map.y.label = of_other_keys([&](std::size_t axis) { return figure_axis(axis).label; });
  for (std::size_t row = 0; row < runs_.size() / map.x.categories.size(); ++row) {
    const std::vector<Change> changes = experiment_.changes_of(row * experiment_.repeats);
    map.y.categories.push_back(
        of_other_keys([&](std::size_t axis) { return short_text(changes[axis].value); }));
  }
  for (std::size_t combination = 0; combination < runs_.size(); ++combination)
    map.values.push_back(at(combination, measure).mean());
  return map;
}

std::string Summary::svg(std::size_t measure) const {
  return varying_axes().size() == 1 ? figure_svg(curve(measure)) : heat_map_svg(heat_map(measure));
}

}  // namespace motes
