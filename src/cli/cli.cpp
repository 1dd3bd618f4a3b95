#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/bench.hpp"
#include "cli/console.hpp"
#include "cli/inspect.hpp"
#include "cli/run.hpp"
#include "cli/sweep.hpp"
#include "core/about.hpp"
#include "core/text.hpp"
#include "io/scenes.hpp"
#include "motes/engine.hpp"
#include "platform/signals.hpp"
#include "platform/terminal.hpp"
#include "window/gpu_choice.hpp"

namespace motes {
namespace {

constexpr int bad_input = 2;

/// Options are kept as typed, and checked later with the same words as any other input.
CLI::Option* add_text_option(CLI::App& command, const std::string& group, const char* name,
                             const char* type, std::optional<std::string>& target,
                             const char* help) {
  const auto store = [&target](const std::string& value) { target = value; };
  return command.add_option_function<std::string>(name, store, help)
      ->type_name(type)
      ->group(group)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

void add_engine_options(CLI::App& command, EngineArguments& into) {
  add_text_option(command, "Engine", "--backend", "NAME", into.backend,
                  "auto, cpu, gpu or reference");
  add_text_option(command, "Engine", "--gpu", "NAME", into.gpu,
                  "A number from `motes info`, or part of a name; default: auto");
  add_text_option(command, "Engine", "--neighbors", "NAME", into.neighbors,
                  "auto, grid or all-pairs");
  add_text_option(command, "Engine", "--threads", "N", into.threads, "Default: every core");
  add_text_option(command, "Engine", "--simd", "NAME", into.simd,
                  "Default: the best instruction set; see `motes info`");
}

CLI::Option* add_list_option(CLI::App& command, const std::string& group, const char* name,
                             const char* type, std::vector<std::string>& target, const char* help) {
  return command
      .add_option_function<std::string>(
          name, [](const std::string&) {}, help)
      ->type_name(type)
      ->group(group)
      ->multi_option_policy(CLI::MultiOptionPolicy::Join)
      ->each([&target](const std::string& each) { target.push_back(each); });
}

void add_scene_options(CLI::App& command, SceneArguments& into, bool required) {
  command.add_option("scene", into.name, "A built-in preset, a model's name or a file")
      ->type_name("")
      ->required(required);
  add_list_option(command, "Scene", "--set", "KEY=VALUE", into.settings,
                  "Override a parameter, view.KEY or a path like matrix[0][2]; repeatable");
  add_text_option(command, "Scene", "--look", "LOOK", into.look,
                  "A look's name or file, or a picture to take the colors from");
  add_text_option(command, "Scene", "--shape", "IMAGE", into.shape,
                  "A PNG or JPEG whose opaque or dark part the particles start in");
  add_text_option(command, "Scene", "--seed", "N", into.seed, "Override the seed");
  command.add_flag("--no-events", into.no_events, std::string("Drop the scene's events"))
      ->group("Scene");
  add_list_option(command, "Scene", "--track", "KEY=TRACK", into.tracks,
                  "Let a key follow a formula, or keys like [[0,1],[300,2]]; repeatable");
  command.add_flag("--no-tracks", into.no_tracks, std::string("Drop the scene's tracks"))
      ->group("Scene");
}

void add_run_options(CLI::App& command, RunArguments& into, bool in_window) {
  std::string group = "Scene";
  const auto option = [&](const char* name, const char* type, std::optional<std::string>& target,
                          const char* help) {
    add_text_option(command, group, name, type, target, help);
  };
  const auto flag = [&](const char* name, bool& target, const char* help) {
    command.add_flag(name, target, std::string(help))->group(group);
  };
  add_scene_options(command, into.scene, !in_window);
  option("--particles", "IN.csv", into.particles, "Start from these particles");
  option("--steps", "N", into.steps, "Stop after N more steps");
  flag("--replay", into.replay, "Play a snapshot's recording from its start");
  flag("--fixed-camera", into.fixed_camera, "Leave out a snapshot's recorded camera moves");
  option("--audio", "FILE", into.audio,
         "Sound for the tracks to hear, and for an MP4 or WebM video");
  option("--sensitivity", "X", into.sensitivity, "Multiplies what the tracks hear; default: 1");
  add_engine_options(command, into.engine);
  group = "Output";
  option("--csv", "OUT.csv", into.csv, "The final particles");
  option("--metrics", "OUT.csv", into.metrics, "A row of measures every --every steps");
  option("--trajectory", "OUT.npz", into.trajectory,
         "All particles every --every steps, for NumPy; also .xyz");
  option("--video", "OUT.mp4", into.video, "A frame every --every steps; also .webm, .gif or .png");
  option("--every", "N", into.every, "Default: 1");
  option("--fps", "N", into.fps, "Of the video; default: the model's steps per second");
  option("--loop", "N", into.loop, "Blend the video's last N frames into its start");
  option("--slow-motion", "N", into.slow_motion, "Draw N frames for each step");
  flag("--motion-blur", into.motion_blur, "Let each frame show all the time since the one before");
  option("--png", "OUT.png", into.png, "The final picture, which reopens as the scene");
  flag("--transparent", into.transparent,
       "No background in the picture, or in a WebM or PNG video");
  flag("--no-snapshot", into.no_snapshot, "Let the picture carry its preset alone");
  option("--size", "WxH", into.size, "Of pictures and the window; default: 1280x720");
  option("--save", "OUT", into.save, "The preset (.json) or a snapshot (.motes)");
  group = "Distributions";
  DistributionArguments& distributions = into.distributions;
  add_list_option(command, group, "--distribution", "KIND=OUT", distributions.outputs,
                  "speed, cluster-size, rdf or msd, as .csv or .svg; repeatable");
  option("--burn-in", "B", distributions.burn_in,
         "Average over a sample every --every steps after step B");
  option("--link-distance", "D", distributions.link_distance, "Particles within D form a cluster");
  option("--rdf-range", "R", distributions.radial_range, "The largest distance of the rdf");
  group = in_window ? "Window" : "";  // Without a window they are accepted, and do nothing.
  option("--output-dir", "DIR", into.output_dir,
         "For screenshots and videos; default: Motes in your pictures folder");
  option("--ui-scale", "X", into.ui_scale, "The size of the panels; default: to suit the display");
  flag("--paused", into.paused, "Start paused");
  option("--speed", "X", into.speed, "A multiple of the model's own rate, or max");
  flag("--fullscreen", into.full_screen, "Fill the screen");
  option("--display", "N", into.display, "Fill this screen, counted from 1");
  flag("--microphone", into.microphone, "Let the tracks hear the default sound input");
  option("--osc", "[HOST:]PORT", into.osc, "Listen for OSC; default host: 127.0.0.1");
  if (!in_window) return;
  command
      .add_option_function<std::vector<std::string>>(
          "--show", [&into](const std::vector<std::string>& scenes) { into.show = scenes; },
          "An unattended show of these scenes and folders; default: the featured ones")
      ->type_name("[SCENE...]")
      ->expected(0, -1)
      ->allow_extra_args()
      ->group(group);
  option("--show-seconds", "N", into.show_seconds,
         "How long the show stays with each; default: 60");
}

void add_sweep_options(CLI::App& command, SweepArguments& into) {
  add_scene_options(command, into.scene, true);
  add_list_option(command, "Sweep", "--vary", "KEY=A:B:N", into.varied,
                  "N values from A to B; also A:B:N:log and A,B,C; repeatable")
      ->required();
  add_text_option(command, "Sweep", "--steps", "S", into.steps, "The length of each run")
      ->required();
  add_text_option(command, "Sweep", "--out", "DIR", into.out, "The folder for the results")
      ->required();
  add_text_option(command, "Sweep", "--repeats", "R", into.repeats,
                  "Seeds for each combination; default: 1");
  add_text_option(command, "Sweep", "--shard", "K/N", into.shard, "Do only the Kth of N shares");
  add_text_option(command, "Sweep", "--label", "MEASURE", into.label,
                  "What the plot and the contact sheet show; default: the first");
  add_text_option(command, "Sweep", "--burn-in", "B", into.burn_in,
                  "Average the measures over the steps after B");
  add_text_option(command, "Sweep", "--every", "N", into.every,
                  "Average over every Nth step; default: 1");
  command.add_flag("--no-pictures", into.no_pictures, std::string("Skip the runs' pictures"))
      ->group("Sweep");
  add_engine_options(command, into.engine);
}

/// CLI11 lists what it did not expect, without a hint.
void refuse_extras(const CLI::App& command) {
  const std::vector<std::string> extras = command.remaining();
  if (extras.empty()) return;
  if (!extras[0].starts_with("-"))
    throw InputError("unexpected argument " + in_quotes(extras[0]) + "; see `motes --help`");
  std::vector<std::string> names;
  for (const CLI::Option* option : command.get_options()) names.push_back(option->get_name());
  throw InputError(unknown("option", extras[0], names));
}

/// A first word that is not a subcommand would otherwise be taken for a scene to open.
void refuse_mistyped_subcommand(const CLI::App& app, const std::string& word) {
  std::error_code ignored;
  if (word.find_first_of("-./\\") != std::string::npos || is_built_in(word) ||
      std::filesystem::exists(word, ignored))
    return;
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  const bool is_known = std::count(names.begin(), names.end(), word) > 0;
  if (!is_known && !nearest(word, names).empty())
    throw InputError(unknown("subcommand", word, names));
}

int dispatch(std::vector<std::string> arguments) {
  CLI::App app(
      "Motes: a sandbox for emergent particle systems. Without a subcommand it opens a window.",
      "motes");
  app.set_version_flag("--version", "motes " MOTES_VERSION);
  app.allow_extras()->require_subcommand(0, 1);
  RunArguments run_arguments;
  BenchArguments bench_arguments;
  SweepArguments sweep_arguments;
  std::vector<std::string> files;
  std::string input;
  std::string output;
  bool as_json = false;

  CLI::App* run = app.add_subcommand("run", "Step a scene without a window");
  add_run_options(*run, run_arguments, false);
  const CLI::App* list = app.add_subcommand("list", "List the built-in presets");
  CLI::App* describe = app.add_subcommand("describe", "List the parameters of a model or scene");
  describe->add_option("scene", input, "A built-in preset, a model's name or a file")->required();
  describe->add_flag("--json", as_json, "As JSON");
  CLI::App* check = app.add_subcommand("check", "Validate files, and run nothing");
  check->add_option("files", files, "The files")->required();
  CLI::App* convert =
      app.add_subcommand("convert", "Write a scene in the format that OUT's ending names");
  convert->add_option("in", input, "Any scene")->required();
  convert->add_option("out", output, "The file to write")->required();
  const CLI::App* info = app.add_subcommand("info", "Show the version, the processor and OpenGL");
  CLI::App* bench = app.add_subcommand("bench", "Time every model on every backend");
  bench->add_option("scenes", bench_arguments.scenes,
                    "Only these: names from its table, or any scenes");
  bench->add_flag("--json", bench_arguments.as_json, "As JSON");
  add_engine_options(*bench, bench_arguments.engine);
  CLI::App* sweep = app.add_subcommand("sweep", "Run every combination of some parameters' values");
  add_sweep_options(*sweep, sweep_arguments);
  add_run_options(app, run_arguments, true);

  if (!arguments.empty()) refuse_mistyped_subcommand(app, arguments.front());
  try {
    std::reverse(arguments.begin(), arguments.end());
    app.parse(arguments);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    for (const CLI::App* command : app.get_subcommands()) refuse_extras(*command);
    throw InputError(std::string(error.what()) + "; see `motes --help`");
  }
  refuse_extras(app);
  for (const CLI::App* command : app.get_subcommands()) refuse_extras(*command);

  for (const auto* engine :
       {&run_arguments.engine, &sweep_arguments.engine, &bench_arguments.engine}) {
    // The window chooses by itself, since it also has a setting.
    if (engine->gpu && !app.get_subcommands().empty())
      about("--gpu", [&] { choose_gpu(*engine->gpu); });
  }
  if (check->parsed()) return check_files(files) ? 0 : bad_input;
  if (run->parsed()) return run_headless(run_arguments);
  if (sweep->parsed()) return run_sweep(sweep_arguments);
  if (list->parsed()) list_presets();
  if (describe->parsed()) describe_scene(input, as_json);
  if (convert->parsed()) convert_scene(input, output);
  if (info->parsed()) print_info();
  if (bench->parsed()) run_bench(bench_arguments);
  if (!app.get_subcommands().empty()) return 0;
  leave_own_terminal();
  return run_arguments.show ? run_as_show(run_arguments) : run_in_window(run_arguments);
}

void report_failure(const std::string& message) {
  complain(message);
  show_error_if_unseen(message);
}

}  // namespace

int run_program(int argc, const char* const* argv) {
  prepare_standard_streams();
  treat_file_size_limit_as_error();
  try {
    return dispatch({argv + std::min(argc, 1), argv + argc});
  } catch (const InputError& error) {
    report_failure(error.what());
    return bad_input;
  } catch (const std::bad_alloc&) {
    report_failure("there is not enough memory");
  } catch (const std::exception& error) {
    report_failure(error.what());
  }
  return 1;
}

}  // namespace motes
