#include "cli/run_plan.hpp"

#include <algorithm>

#include "cli/console.hpp"
#include "core/text.hpp"
#include "io/particle_csv.hpp"
#include "io/preset.hpp"
#include "io/scenes.hpp"

namespace motes {
namespace {

constexpr auto most_steps = static_cast<double>(max_seed);

double number_from(const std::string& option, const std::string& text, Range limits,
                   Kind kind = Kind::integer) {
  const auto number = parse_number(text);
  return Param{.key = option, .kind = kind, .limits = limits}
      .validated(number ? Value(*number) : Value(text))
      .number();
}

template <class Enum>
Enum choice_from(const std::string& option, const std::string& text,
                 std::span<const char* const> names) {
  const ParamTable table{{.key = option,
                          .kind = Kind::choice,
                          .initial = text,
                          .choices = {names.begin(), names.end()}}};
  return static_cast<Enum>(Params(table).choice(option));
}

Size size_from(const std::string& text) {
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string::npos)
    throw InputError("--size is " + in_quotes(text) + ", but must be like 1280x720");
  const auto side = [](const char* name, const std::string& digits) {
    return static_cast<int>(number_from(name, digits, {1, max_picture_side}));
  };
  return {side("--size's width", text.substr(0, cross)),
          side("--size's height", text.substr(cross + 1))};
}

Scene scene_from(const RunArguments& arguments) {
  Scene scene = open_scene(arguments.scene.empty() ? default_scene : arguments.scene);
  if (arguments.seed)
    scene.seed =
        static_cast<std::uint64_t>(number_from("--seed", *arguments.seed, {0, most_steps}));
  about("--set", [&] {
    std::vector<Change> changes;
    for (const std::string& setting : arguments.settings)
      changes.push_back(parse_setting(setting, scene.params));
    scene.params.set(scene.model->revise(scene.params, changes, scene.seed));
    scene.check();
  });
  if (arguments.particles) warn(start_from_csv(scene, *arguments.particles));
  return scene;
}

}  // namespace

EngineOptions engine_from(const EngineArguments& arguments) {
  EngineOptions engine;
  if (arguments.backend)
    engine.backend = choice_from<Backend>("--backend", *arguments.backend, backend_names);
  if (arguments.neighbors)
    engine.neighbors = choice_from<Neighbors>("--neighbors", *arguments.neighbors, neighbors_names);
  if (arguments.threads)
    engine.threads = static_cast<int>(number_from("--threads", *arguments.threads, {1, 1024}));
  if (arguments.simd) engine.simd = *arguments.simd;
  return engine;
}

RunPlan::RunPlan(const RunArguments& arguments)
    : scene(scene_from(arguments)), engine(engine_from(arguments.engine)) {
  if (arguments.steps)
    steps = static_cast<std::uint64_t>(number_from("--steps", *arguments.steps, {0, most_steps}));
  if (arguments.every)
    every = static_cast<std::uint64_t>(number_from("--every", *arguments.every, {1, most_steps}));
  if (arguments.size) size = size_from(*arguments.size);
  if (arguments.ui_scale)
    ui_scale =
        static_cast<float>(number_from("--ui-scale", *arguments.ui_scale, {0.5, 4}, Kind::number));
  output_dir = arguments.output_dir;

  std::vector<Path> taken;
  const auto output = [&](const std::optional<std::string>& name) -> std::optional<Path> {
    if (!name) return std::nullopt;
    check_writable(*name);
    const Path full = std::filesystem::absolute(*name).lexically_normal();
    if (std::find(taken.begin(), taken.end(), full) != taken.end())
      throw InputError(*name + ": two outputs have this name");
    taken.push_back(full);
    return *name;
  };
  csv = output(arguments.csv);
  metrics = output(arguments.metrics);
  if (arguments.trajectory && !scene.model->info().trajectory) {
    throw InputError("--trajectory: the " + scene.model->info().name +
                     " model has no trajectory format; --csv writes the final particles");
  }
  trajectory = output(arguments.trajectory);
  png = output(arguments.png);
  save = output(arguments.save);
  if (save) check_scene_ending(*save, *scene.model);
}

}  // namespace motes
