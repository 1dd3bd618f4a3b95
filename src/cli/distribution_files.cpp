#include "cli/distribution_files.hpp"

#include <fmt/core.h>

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "cli/output_checks.hpp"
#include "core/text.hpp"
#include "io/fields.hpp"
#include "lab/svg.hpp"

namespace motes {
namespace {

Distribution::Kind distribution_named(std::string_view name) {
  std::vector<const char*> names;
  names.reserve(distribution_infos.size());
  for (const DistributionInfo& info : distribution_infos) names.push_back(info.name);
  return static_cast<Distribution::Kind>(
      choice_among("--distribution's KIND", std::string(trimmed(name)), names));
}

std::optional<float> length_from(const char* option, const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  return static_cast<float>(number_from(option, *text, {1e-9, 1e9}));
}

}  // namespace

DistributionPlan::DistributionPlan(const DistributionArguments& arguments, OutputChecks& checks)
    : options{length_from("--link-distance", arguments.link_distance),
              length_from("--rdf-range", arguments.radial_range)} {
  if (arguments.burn_in) burn_in = whole_from("--burn-in", *arguments.burn_in, 0);
  for (const std::string& text : arguments.outputs) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals + 1 == text.size()) {
      throw InputError("--distribution is " + in_quotes(text) +
                       ", but must be like rdf=OUT.csv or speed=OUT.svg");
    }
    const Distribution::Kind kind = distribution_named(text.substr(0, equals));
    const Path path = text.substr(equals + 1);
    checks.checked(OutputChecks::Content::figure, path.string());
    outputs.push_back({kind, path});
  }
  if (outputs.empty() && (burn_in || options.link_distance || options.radial_range))
    warn({"--burn-in, --link-distance and --rdf-range have no effect without --distribution"});
}

void DistributionPlan::check_steps(std::uint64_t first, std::uint64_t last,
                                   std::uint64_t every) const {
  const std::uint64_t last_sample = last - (last - first) % every;
  if (outputs.empty() || !burn_in || last_sample > *burn_in) return;
  throw InputError(fmt::format("--burn-in is {}, but the last sample is that of step {}", *burn_in,
                               last_sample));
}

DistributionFiles::DistributionFiles(const DistributionPlan& plan) : plan_(plan) {
  for (const DistributionPlan::Output& output : plan.outputs)
    distributions_[output.kind] = make_distribution(output.kind, plan.options);
}

void DistributionFiles::record(Simulation& simulation, bool is_due) {
  const World& world = simulation.world();
  if (world.step < plan_.burn_in.value_or(0)) return;
  const bool is_averaged = is_due && plan_.burn_in && world.step > *plan_.burn_in;
  has_samples_ = has_samples_ || is_averaged;
  for (const auto& [kind, distribution] : distributions_) {
    distribution->follow(simulation.model(), world);
    // The displacement is a curve over time, and no mean.
    if (is_averaged || (is_due && kind == Distribution::Kind::displacement))
      distribution->sample(simulation.model(), world);
  }
}

void DistributionFiles::finish(const Simulation& simulation) {
  if (has_samples_ || distributions_.empty()) return;
  if (plan_.burn_in) warn({"the run ended within --burn-in, so the distributions are of its end"});
  for (const auto& [kind, distribution] : distributions_)
    distribution->sample(simulation.model(), simulation.world());
}

void DistributionFiles::write(const DistributionPlan::Output& output, const Scene& scene) const {
  Figure figure = distributions_.at(output.kind)->figure();
  figure.title = figure_title(scene);
  write_file(output.path,
             ending_of(output.path) == ".svg" ? figure_svg(figure) : figure_csv(figure));
  if (figure.series.front().points.empty()) warn({output.path.string() + ": " + figure.caption});
}

}  // namespace motes
