#include "cli/sweep_plan.hpp"

#include <algorithm>

#include "cli/console.hpp"
#include "core/edit.hpp"
#include "core/key_path.hpp"
#include "core/memory.hpp"
#include "core/param_math.hpp"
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

Value::List range_of(const Param& param, const std::vector<std::string>& parts) {
  const bool logarithmic = parts.size() == 4 && lowercase(trimmed(parts[3])) == "log";
  if (parts.size() != 3 && !logarithmic)
    throw InputError("a range must be like 0:1:5 or 0.01:1:5:log");
  const double first = number_from(param.key, parts[0], param.limits);
  const double last = number_from(param.key, parts[1], param.limits);
  const std::uint64_t count = whole_from("the number of values", parts[2], 1, max_runs);
  if (logarithmic && !(first * last > 0))
    throw InputError("a logarithmic range must not touch or cross 0");
  Value::List values;
  for (std::uint64_t i = 0; i < count; ++i) {
    const double share = count > 1 ? static_cast<double>(i) / static_cast<double>(count - 1) : 0;
    double value =
        logarithmic ? first * std::pow(last / first, share) : std::lerp(first, last, share);
    // So that the fourth from 0 to 1 is 0.3, and the middle of -0.1 to 0.1 is 0.
    if (!logarithmic && std::abs(value) < 1e-14 * std::abs(last - first)) value = 0;
    value = i == 0 ? first : (i + 1 == count ? last : rounded(value, 12));
    values.push_back(param.validated(param.kind == Kind::integer ? std::round(value) : value));
  }
  return values;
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
    return {param.key, range_of(param, pieces_of(values, ':'))};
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

Scene swept_scene(const SceneArguments& arguments) {
  const Document document = document_from(arguments.name);
  if (document.moment) warn({"every run starts the snapshot's scene from step 0"});
  return scene_from(document.scene, arguments);
}

}  // namespace

SweepPlan::SweepPlan(const SweepArguments& arguments)
    : scene(swept_scene(arguments.scene)),
      engine(engine_from(arguments.engine)),
      steps(whole_from("--steps", arguments.steps.value(), 0)),
      folder(arguments.out.value()) {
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
    label = static_cast<std::size_t>(std::find(keys.begin(), keys.end(), *arguments.label) -
                                     keys.begin());
    if (label == keys.size())
      throw InputError("--label: " + unknown("measure", *arguments.label, keys));
  }
  for (std::size_t run = 0; run < runs(); run += repeats)
    about("--vary",
          [&] { largest_count = std::max(largest_count, count_in(scene_of(run).params)); });
  check_memory(*scene.model, largest_count);
  for (const Change& setting : settings_from(arguments.scene, scene))
    warn_of_overriding_event(scene, "--set", setting.key, 0, steps);
  for (const Axis& axis : axes) warn_of_overriding_event(scene, "--vary", axis.key, 0, steps);
}

std::size_t SweepPlan::runs() const {
  std::size_t count = repeats;
  for (const Axis& axis : axes) count *= axis.values.size();
  return count;
}

std::vector<Change> SweepPlan::changes_of(std::size_t run) const {
  std::vector<Change> changes;
  std::size_t stride = runs();
  for (const Axis& axis : axes) {
    stride /= axis.values.size();
    changes.push_back({axis.key, axis.values[run / stride % axis.values.size()]});
  }
  return changes;
}

Scene SweepPlan::scene_of(std::size_t run) const {
  Scene seeded = scene;
  seeded.seed += run % repeats;
  return edited(seeded, changes_of(run));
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
  fields.emplace_back("events", preset_value(scene, scene.params).at("events"));
  if (scene.particles)
    fields.emplace_back("start", std::to_string(scene.start().particles.read().hash()));
  return pretty_json(fields);
}

std::string plain_text(const Value& value) {
  return value.is_text() ? value.text() : compact_json(value);
}

}  // namespace motes
