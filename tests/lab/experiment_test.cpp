#include <fmt/core.h>

#include "core/text.hpp"
#include "lab/experiment_runner.hpp"
#include "lab/summary.hpp"
#include "lab/sweep_command.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

Summary summary_when_done(const ExperimentRunner& runner) {
  while (runner.progress().running) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  Summary summary(runner.experiment());
  for (const auto& [run, measures] : runner.progress().results) summary.add(run, measures);
  return summary;
}

}  // namespace

TEST_CASE("A summary has the mean and the sample's standard deviation of each combination") {
  const Experiment experiment{
      .scene = scene_of("rule/vicsek"), .axes = {{"noise", {0.5, 0.1, 0.9}}}, .repeats = 3};
  Summary summary(experiment);
  for (const auto& [run, order] : std::map<std::size_t, double>{{0, 1}, {1, 3}, {2, 5}, {4, 7}})
    summary.add(run, std::array{order});
  CHECK(summary.csv() == "noise,order_mean,order_sd,runs\n0.5,3,2,3\n0.1,7,nan,1\n");
  const Figure curve = summary.curve(0);
  CHECK_THAT(curve.caption, mentions("4 of 9 runs"));
  const auto& points = curve.series.at(0).points;
  REQUIRE(points.size() == 2);
  CHECK((points[0].x == 0.1 && points[0].y == 7 && points[0].error == 0));
  CHECK((points[1].x == 0.5 && points[1].y == 3 && points[1].error == 2));
}

TEST_CASE("An experiment's command gives the same summary, for a preset and for any other scene") {
  const Scratch folder;
  const Scene preset = scene_of("lar/vortex", {"count=30", "view.glow=0"}, 7);
  Scene with_event = preset;
  with_event.name = "It's $mine";
  with_event.events = {{4, {{"swirl", 0.4}}}};
  for (const Scene& scene : {preset, with_event, with_particles(preset, {{0, 0}, {9, 0}})}) {
    const NamedScene named = name_for_command_line(scene, folder / "my scenes");
    const bool is_preset = scene.events.empty() && !scene.particles;
    CHECK(is_preset == (joined(named.arguments, " ") == "lar/vortex --seed 7 --set count=30"));
    CHECK(hash_after(named.scene, 8) == hash_after(scene, 8));

    const ExperimentRunner runner(
        {.scene = named.scene,
         .axes = {range_axis(scene.params.declaration("lead"), 0.1, 0.7, 3, true)},
         .repeats = 2,
         .steps = 12,
         .averaging = Averaging{4, 3}},
        Neighbors::automatic, 2, [] {});
    const std::string script = fmt::format(
        "motes() {{ '{}' \"$@\"; }}; {} --out '{}'", MOTES_PROGRAM,
        sweep_command(runner.experiment(), named.arguments, Neighbors::automatic), folder / "out");
    Process({"sh", "-c", script}).wait().summary();
    CHECK(summary_when_done(runner).csv() == folder.read("out/summary.csv"));
    std::filesystem::remove_all(folder / "out");
  }
}

TEST_CASE("An endless experiment can be stopped") {
  ExperimentRunner runner(
      {.scene = scene_of("lar", {"count=30"}), .axes = {{"lead", {0, 1}}}, .steps = max_seed},
      Neighbors::automatic, 2, [] {});
  runner.stop();
  CHECK(summary_when_done(runner).at(0, 0).count() == 0);
  CHECK(runner.progress().failure.empty());
}

}  // namespace motes::test
