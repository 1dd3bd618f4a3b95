#include "io/preset.hpp"
#include "io/track_fields.hpp"
#include "motes/engine.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"
#include "tracks/camera_path.hpp"
#include "tracks/morph.hpp"

namespace motes::test {
namespace {

Scene tracked(Scene scene, const std::vector<std::string>& tracks) {
  for (const std::string& track : tracks) scene.tracks.push_back(parse_track(track));
  return scene;
}

Value track_value_at(const std::string& track, std::uint64_t step, const Signals& signals = {}) {
  const Scene scene = scene_of("lar", {"swirl=0.25", "view.background=#204060"});
  const CompiledTrack compiled = checked_track(parse_track(track), *scene.model, scene.params);
  return compiled.value_at(step, scene.params[compiled.track().key], signals);
}

}  // namespace

TEST_CASE("Keys ease, hold, loop, and rest beyond their ends") {
  const auto at = [](const std::string& rest, std::uint64_t step) {
    return track_value_at(R"(swirl={"keys": [[100, 1], [200, 3], [400, 1]])" + rest + "}", step)
        .number();
  };
  CHECK(at("", 0) == 1);
  CHECK(at("", 125) == 1 + 2 * 0.15625);  // 3/16 - 2/64
  CHECK(at("", 200) == 3);
  CHECK(at("", 425) == 1);
  CHECK(at(R"(, "ease": "Linear")", 125) == 1.5);
  CHECK(at(R"(, "ease": "hold")", 199) == 1);
  CHECK(at(R"(, "ease": "linear", "loop": true)", 425) == 1.5);
  CHECK(track_value_at(R"(swirl=[[10, 2], [0, 1, "hold"]])", 9) == Value(1));
  CHECK(track_value_at(R"(count={"keys": [[0, 10], [3, 20]], "ease": "linear"})", 2) == Value(17));
  CHECK(track_value_at("view.center=[[0, [0, 8]], [10, [4, 0]]]", 5) == Value(Value::List{2, 4}));
  // Halfway in Oklab's lightness is an eighth of white's light, which sRGB writes as 99.
  CHECK(track_value_at(R"(view.background=[[0, "#000000"], [2, "#FFFFFF"]])", 1) ==
        Value("#636363"));
}

TEST_CASE("A formula reads the time, its base, the sound and the controllers") {
  CHECK(track_value_at("swirl=base + step / 8 + seconds", 30) == Value(0.25 + 3.75 + 0.5));
  CHECK(track_value_at(R"(swirl={"keys": [[0, 3]], "formula": "2 * base"})", 9) == Value(6));
  CHECK(track_value_at("view.trail=step", 5) == Value(0.9999));
  CHECK(track_value_at("swirl=sqrt(-1 - step)", 0).is_number());
  Signals signals;
  signals.sound.append(3, {0, 255, 0, 51, 0});
  Controllers knobs{};
  knobs[7] = 127;
  signals.controllers.append(4, knobs);
  const std::string sum = "swirl=bass + 10 * treble + 4 * midi(7) + mid + midi(8)";
  CHECK(track_value_at(sum, 2, signals) == Value(0));
  CHECK(track_value_at(sum, 3, signals) == Value(3));
  CHECK(track_value_at(sum, 900, signals) == Value(7));
  CHECK(track_value_at("view.background=base", 0) == Value("#204060"));
  CHECK(track_value_at(R"(view.background={"formula": "bass", "colors": ["#000000", "#FF0000"]})",
                       3, signals) == Value("#FF0000"));
}

TEST_CASE("Keys, a formula and the same changes as events give one hash") {
  struct Case {
    Scene scene;
    std::string key;
    double from;
    double to;
  };
  // Their values are exact in single precision too. Each takes another way into the world.
  const std::vector<Case> cases{{scene_of("lar", {"count=200"}), "swirl", 0, 1},
                                {scene_of("lar", {"count=200"}), "count", 200, 136},
                                {scene_of("life", {"count=200"}), "matrix[0][1]", -1, 1},
                                {scene_of("rule/vicsek", {"count=200"}), "noise", 0, 0.5},
                                {scene_of("crowd"), "groups[0].inflow", 0.25, 4.25}};
  for (const auto& [scene, key, from, to] : cases) {
    INFO(key);
    Scene keyed = scene;
    keyed.tracks = {{key, {{0, from}, {32, to}}, Ease::linear}};
    Scene calculated = scene;
    calculated.tracks = {
        {.key = key,
         .formula = std::to_string(from) + " + min(step, 32) / 32 * " + std::to_string(to - from)}};
    Scene scripted = scene;
    for (std::uint64_t step = 0; step <= 32; ++step)
      scripted.events.push_back(
          {step, {{key, from + (to - from) * static_cast<double>(step) / 32}}});
    const std::uint64_t expected = hash_after(scripted, 40);
    CHECK(expected != hash_after(scene, 40));
    CHECK(hash_after(keyed, 40) == expected);
    CHECK(hash_after(parse_preset(preset_text(calculated)), 40) == expected);
  }
  const Scene swirled = tracked(scene_of("lar", {"count=200"}), {"swirl=sin(step / 3)"});
  check_same_bits(swirled, 10);
  Simulation on_gpu(swirled, on(Backend::gpu));
  Simulation on_cpu(swirled, on(Backend::cpu));
  advance(on_gpu, 3);
  advance(on_cpu, 3);
  CHECK(largest_difference(rows_of(on_gpu, 4), rows_of(on_cpu, 4)) < 1e-3);
}

TEST_CASE("An event or an edit of a driven key changes its base, and the track has the last word") {
  Scene scene = tracked(scene_of("lar", {"count=50", "swirl=1"}), {"swirl=2 * base", "count=60"});
  scene.events = {{2, {{"swirl", 3}, {"count", 5}}}};
  Engine engine(scene);
  engine.step(2);
  CHECK(engine.world().params["swirl"] == Value(2));
  engine.step(2);
  CHECK(engine.world().params["swirl"] == Value(6));
  const std::uint64_t particles = engine.world().particles.read().hash();
  engine.set("count", 10);
  CHECK(engine.world().particles.read().hash() == particles);
  engine.set("swirl", 6);
  engine.step();
  CHECK(engine.world().params["swirl"] == Value(12));
  CHECK(engine.world().particles.size() == 60);
}

TEST_CASE("A track of the look shows in the frames, over the user's look, and leaves the hash") {
  const Scene plain = scene_of("lar", {"count=50"});
  Simulation simulation(tracked(plain, {"view.glow=base + step"}), {});
  simulation.set_look(Look().with(std::vector<Change>{{"view.glow", 0.5}}));
  advance(simulation, 3);
  CHECK(simulation.frame()->params["view.glow"] == Value(3.5));
  CHECK(simulation.frame()->params["view.glow"] == Value(3.5));
  CHECK(hash_of(simulation) == hash_after(plain, 3));
}

TEST_CASE("A value that the model refuses is skipped, and the other tracks go on") {
  Simulation simulation(
      tracked(scene_of("life", {"count=50"}), {"radii=[[0, [[1]]]]", "jitter=step / 8"}), {});
  advance(simulation, 3);
  CHECK(simulation.world().params["jitter"] == Value(0.25));
  CHECK_THAT(simulation.track_problem().value_or(""), mentions("at step 0, the track \"radii\""));
}

TEST_CASE("A bad track is refused with the cause") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("gian": "1")", "did you mean \"gain\""},
      {R"("gain": {})", R"(needs "keys" or a "formula")"},
      {R"("gain": {"key": []})", "did you mean \"keys\""},
      {R"("gain": [0, 1])", "keys[0]: it is 0, but must be [step, value]"},
      {R"("gain": [[1, 1], [1, 2]])", "two keys at step 1"},
      {R"("gain": [[-1, 1]])", "its step is -1"},
      {R"("gain": [[4, "x"]])", "the key at step 4: gain is \"x\""},
      {R"("gain": [[4, 1, "fast"]])", "one of smooth, linear, hold"},
      {R"("gain": "base * bas")", "column 8: `bas` is not known"},
      {R"x("gain": "midi(128)")x", "from 0 to 127"},
      {R"("matrix": "1")", "a path to one number"},
      {R"("matrix[9][0]": "1")", "does not exist"},
      {R"("layout": [[0, "disc"]])", "cannot change over time"},
      {R"("gain": ")" + std::string(3000, '1') + "\"", "longer than 2,000"}};
  for (const auto& [track, cause] : cases) {
    CHECK_THROWS_WITH(parse_preset(R"({"model": "life", "tracks": {)" + track + "}}"),
                      mentions("the track") && mentions(cause));
  }
}

TEST_CASE("A morph leaves the present settings and arrives at those of the other preset") {
  Scene scene = scene_of("life/worms", {"count=100", "view.palette=ember", "keep_density=false"});
  const Scene target = scene_of("life/snakes", {"count=60", "species=3", "layout=ring",
                                                "view.palette=lagoon", "keep_density=false"});
  const Params before = scene.settled_params();
  const Morph morph = morph_to(target, before, {}, 2, 20);
  CHECK(std::ranges::count(morph.left_out, before.declaration("layout").label) == 1);
  scene.tracks = morph.tracks;
  Simulation simulation(parse_preset(preset_text(scene)), {});
  advance(simulation, 2);
  CHECK(simulation.frame()->params == before);
  advance(simulation, 11);
  CHECK(simulation.world().particles.size() == 80);
  CHECK(simulation.frame()->params["view.palette"].is_list());
  advance(simulation, 10);
  for (const Change& left : simulation.frame()->params.changes_since(target.settled_params())) {
    INFO(left.key);
    CHECK((before.declaration(left.key).restarts || left.key.starts_with("view.tool_")));
  }
  CHECK(!simulation.track_problem());
}

TEST_CASE("A series keeps its copies apart, across its chunks too") {
  StepSeries<int> series;
  for (int i = 1; i <= 700; ++i) series.set_from(10 * static_cast<std::uint64_t>(i), i);
  const StepSeries<int> copy = series;
  series.set_from(2570, -1);
  series.set_from(2600, -1);
  CHECK(series.size() == 257);
  CHECK(std::array{series.at(9), series.at(2569), series.at(9000)} == std::array{0, 256, -1});
  CHECK(std::array{copy.at(2570), copy.at(9000)} == std::array{257, 700});
}

TEST_CASE("A recorded camera rests, glides between reports, and is smoothed without its cuts") {
  CameraPath path;
  record_pose(path, 0, {.span = 100, .yaw = 170});
  record_pose(path, 100, {.center = {10, 0, 0}, .span = 100, .yaw = 170});
  record_pose(path, 104, {.center = {18, 0, 0}, .span = 400, .yaw = -170});
  record_pose(path, 200, {.center = {1018, 0, 0}, .span = 400, .yaw = -170});
  CHECK(pose_at(path, 99).center[0] == 0);
  CHECK(pose_at(path, 101).center[0] == 12);
  CHECK_THAT(pose_at(path, 101).yaw, near(175, 1e-4));
  CHECK_THAT(pose_at(path, 102).span, near(200, 1e-3));

  const CameraPath smooth = smoothed(path, 10);
  float fastest = 0;
  for (std::uint64_t step = 1; step < 200; ++step) {
    const float move = pose_at(smooth, step).center[0] - pose_at(smooth, step - 1).center[0];
    CHECK(move > -1e-4f);
    fastest = std::max(fastest, move);
  }
  // A move of 18 under a Gaussian peaks at 18 / (10 sqrt(2 pi)).
  CHECK_THAT(fastest, near(0.718, 0.02));
  CHECK(pose_at(smooth, 0) == pose_at(path, 0));
  CHECK(pose_at(smooth, 199).center[0] == 18);
  CHECK(pose_at(smooth, 200).center[0] == 1018);
}

}  // namespace motes::test
