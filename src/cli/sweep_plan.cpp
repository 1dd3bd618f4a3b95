#include "cli/sweep_plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/console.hpp"
#include "core/edit.hpp"
#include "core/key_path.hpp"
#include "core/memory.hpp"
#include "core/text.hpp"
#include "io/json.hpp"
#include "io/preset.hpp"

namespace motes {
namespace {

constexpr std::size_t max_runs = 1'000'000;

std::vector<std::string> pieces_of(std::string_view text, char separator) {
  std::vector<std::string> pieces(1);
  for (const char letter : text) {
    if (letter == separator) {
      pieces.emplace_back();
    } else {
      pieces.back() += letter;
    }
  }
  return pieces;
}

SweepPlan::Axis range_of(const Param& param, const std::vector<std::string>& parts) {
  const bool logarithmic = parts.size() == 4 && lowercase(trimmed(parts[3])) == "log";
  if (parts.size() != 3 && !logarithmic)
    throw InputError("a range must be like 0:1:5 or 0.01:1:5:log");
  const double first = number_from(param.key, parts[0], param.limits);
  const double last = number_from(param.key, parts[1], param.limits);
  const std::uint64_t count = whole_from("the number of values", parts[2], 1, max_runs);
  return range_axis(param, first, last, count, logarithmic);
}

SweepPlan::Axis axis_from(const std::string& text, const Params& params) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos)
    throw InputError(in_quotes(text) + " must be like KEY=A:B:N, KEY=A:B:N:log or KEY=A,B,C");
  const std::string_view path = trimmed(std::string_view(text).substr(0, equals));
  const Param param = part_at(params.declaration(path), path);
  const std::string_view values = trimmed(std::string_view(text).substr(equals + 1));
  const bool numeric = param.kind == Kind::number || param.kind == Kind::integer;
  if (numeric && values.find(':') != std::string_view::npos)
    return range_of(param, pieces_of(values, ':'));
  SweepPlan::Axis axis{param.key, {}};
  if (values.starts_with('[')) {
    const Value list = about(param.key, [&] { return parse_json(values); });
    for (const Value& value : list.list()) axis.values.push_back(param.validated(value));
    if (axis.values.empty()) throw InputError(param.key + " has no values");
    return axis;
  }
  for (const std::string& value : pieces_of(values, ','))
    axis.values.push_back(parse_setting(param.key + "=" + value, params).value);
  return axis;
}

std::optional<Averaging> averaging_from(const SweepArguments& arguments, std::uint64_t steps) {
  if (!arguments.burn_in && !arguments.every) return std::nullopt;
  const Averaging averaging{whole_from("--burn-in", arguments.burn_in.value_or("0"), 0),
                            whole_from("--every", arguments.every.value_or("1"), 1)};
  if (averaging.first_sample() <= steps) return averaging;
  throw InputError(fmt::format(
      "with --burn-in {} and --every {}, the first sample is that of step {}, but --steps is {}",
      averaging.burn_in, averaging.every, averaging.first_sample(), steps));
}

Scene swept_scene(const SceneArguments& arguments) {
  const Document document = document_from(arguments.name);
  if (document.moment) warn({"every run starts the snapshot's scene from step 0"});
  return scene_from(document.scene, arguments);
}

}  // namespace

SweepPlan::SweepPlan(const SweepArguments& arguments)
    : Experiment{.scene = swept_scene(arguments.scene),
                 .steps = whole_from("--steps", arguments.steps.value(), 0)},
      engine(engine_from(arguments.engine)),
      folder(arguments.out.value()) {
  averaging = averaging_from(arguments, steps);
  if (arguments.repeats) repeats = whole_from("--repeats", *arguments.repeats, 1, max_runs);
  if (scene.seed + repeats - 1 > max_seed)
    throw InputError("--repeats would count past the largest seed");
  for (const std::string& text : arguments.varied) {
    Axis axis = about("--vary", [&] { return axis_from(text, scene.params); });
    if (std::any_of(axes.begin(), axes.end(),
                    [&](const Axis& each) { return each.key == axis.key; }))
      throw InputError("--vary: " + axis.key + " is varied twice");
    axes.push_back(std::move(axis));
    if (runs() > max_runs) throw InputError("the sweep has more than the limit of 1,000,000 runs");
  }
  if (arguments.shard) {
    const std::vector<std::string> parts = pieces_of(*arguments.shard, '/');
    if (parts.size() != 2)
      throw InputError("--shard is " + in_quotes(*arguments.shard) + ", but must be like 2/8");
    shards = whole_from("--shard's N", parts[1], 1, max_runs);
    shard = whole_from("--shard's K", parts[0], 1, shards);
  }
  if (arguments.label) {
    std::vector<std::string> keys;
    for (const Measure& measure : scene.model->info().measures) keys.push_back(measure.key);
    plotted_measure =
        static_cast<std::size_t>(std::ranges::find(keys, *arguments.label) - keys.begin());
    if (plotted_measure == keys.size())
      throw InputError("--label: " + unknown("measure", *arguments.label, keys));
  }
  max_count = about("--vary", [&] { return largest_count(); });
  check_memory(*scene.model, max_count);
  for (const Change& setting : settings_from(arguments.scene, scene))
    warn_of_overriding_event(scene, "--set", setting.key, 0, steps);
  for (const Axis& axis : axes) warn_of_overriding_event(scene, "--vary", axis.key, 0, steps);
}

std::string SweepPlan::identity() const {
  Value::Record varied;
  for (const Axis& axis : axes) varied.emplace_back(axis.key, axis.values);
  Value::Record fields{{"vary", varied},
                       {"repeats", static_cast<double>(repeats)},
                       {"steps", static_cast<double>(steps)},
                       {"on_gpu", engine.backend == Backend::gpu},
                       {"neighbors", name_of(engine.neighbors)},
                       {"model", scene.model->info().name},
                       {"seed", static_cast<double>(scene.seed)}};
  // Only what differs from the defaults, which a later release with more parameters writes alike.
  Value::Record settings;
  for (const Change& change : scene.params.changes_since(Params(scene.params.table())))
    settings.emplace_back(change.key, change.value);
  fields.emplace_back("set", settings);
  const Value preset = preset_value(scene, scene.params);
  fields.emplace_back("events", preset.at("events"));
  if (const Value* tracks = preset.find("tracks")) fields.emplace_back("tracks", *tracks);
  if (scene.particles)
    fields.emplace_back("start", std::to_string(scene.start().particles.read().hash()));
  if (averaging) {
    fields.emplace_back("burn_in", static_cast<double>(averaging->burn_in));
    fields.emplace_back("every", static_cast<double>(averaging->every));
  }
  return pretty_json(fields);
}

}  // namespace motes
