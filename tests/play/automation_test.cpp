#include "io/snapshot.hpp"
#include "io/track_fields.hpp"
#include "support/catch.hpp"
#include "support/performances.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

constexpr HistoryLimits checkpoint_every_step{.checkpoint_seconds = 0};

Scene few_particles() { return scene_of("lar", {"count=40"}); }

void step_history(History& history, int steps) {
  history.catch_up();
  for (int step = 0; step < steps; ++step) history.step();
}

std::uint64_t state_at(History& history, std::uint64_t step) {
  history.seek(step);
  history.catch_up();
  return state_of(history.world());
}

/// Where the take's file leads from its start, with no checkpoint and no live input.
std::uint64_t state_of_replay(History& history) {
  std::vector<std::string> warnings;
  Document take = parse_snapshot(snapshot_bytes(whole_document(history), warnings));
  const std::uint64_t step = std::exchange(take.moment, nullptr)->world.step;
  History replay(take, {}, no_checkpoints);
  return state_at(replay, step);
}

/// Something that a user might do to the tracks, or at a controller.
void automate_at_random(History& history, Random& random) {
  const std::string key = std::array{"swirl", "count", "view.glow"}.at(random.bits() % 3);
  const double value = key == "count" ? 20 + random.below(30) : random.unit();
  const bool either = random.below(2) == 0;
  Track track{.key = key};
  if (const Track* old = find_track(history.scene().tracks, key)) track = *old;
  switch (random.below(5)) {
    case 0: return history.set_keyframes(std::vector<Change>{{key, value}}, either);
    case 1: track.formula = "base + 9 * midi(1) + bass * " + std::to_string(value); break;
    case 2: track = {.key = key}; break;
    case 3:
      track.loop = either;
      track.ease = static_cast<Ease>(random.below(3));
      return history.edit_tracks({{track}}, "");
    default:
      if (!track.keys.empty())
        track.keys.erase(track.keys.begin() + random.below(2) % std::ssize(track.keys));
  }
  history.edit_tracks({{track}, either}, "");
}

}  // namespace

TEST_CASE("After any edits of tracks, seeks and undos, the world is what its file replays to") {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    INFO("seed " << seed);
    Random random(seed, "automation");
    History history(few_particles(), {.threads = 1}, checkpoint_every_step);
    for (int round = 0; round < 60; ++round) {
      const auto byte = static_cast<std::uint8_t>(random.below(128));
      history.set_live_inputs({.sound = SoundLevels{0, byte}, .controllers = Controllers{0, byte}});
      switch (random.below(9)) {
        case 0: history.undo(); break;
        case 1: history.redo(); break;
        case 2: history.seek(random.bits() % (history.outline().end + 1)); break;
        case 3: history.apply(SetParams{{{"swirl", random.unit()}, {"count", 30 + round}}}); break;
        case 4:
        case 5: step_history(history, 1 + random.below(8)); break;
        default: automate_at_random(history, random);
      }
      history.catch_up();
      if (round % 6 == 5) REQUIRE(state_of(history.world()) == state_of_replay(history));
    }
  }
}

TEST_CASE("A key changes the take from the key before it, keeps the strokes, and is undone") {
  const Dab stroke{{.tool = "repel", .radius = 300, .strength = 3}};
  const auto play = [&](History& history, bool sets_key) {
    step_history(history, 10);
    if (sets_key) history.set_keyframes(std::vector<Change>{{"swirl", 0}}, true);
    step_history(history, 5);
    history.apply(stroke);
    step_history(history, 5);
  };
  History history(few_particles(), {}, checkpoint_every_step);
  play(history, true);
  const std::uint64_t before = state_of(history.world());
  const std::uint64_t steps = history.simulation().steps_taken();
  history.set_keyframes(std::vector<Change>{{"swirl", 2}}, true);
  history.catch_up();
  CHECK(history.simulation().steps_taken() == steps + 10);

  Scene keyed = few_particles();
  keyed.tracks = {parse_track("swirl=[[10, 0], [20, 2]]")};
  CHECK(history.scene().tracks == keyed.tracks);
  History expected(keyed, {});
  play(expected, false);
  CHECK(state_of(history.world()) == state_of(expected.world()));
  CHECK(state_of(history.world()) != before);

  history.undo();
  CHECK(state_at(history, 20) == before);
  history.redo();
  CHECK(state_at(history, 20) == state_of(expected.world()));
}

TEST_CASE("During a performance, tracks come and go without a step being taken again") {
  History history(few_particles(), {});
  step_history(history, 5);
  history.edit_tracks({{parse_track("swirl=base + 1")}, true}, "");
  step_history(history, 5);
  CHECK(history.world().params["swirl"] == Value(1));
  history.edit_tracks({{{.key = "swirl"}}, true}, "");
  history.edit_tracks({{parse_track("view.glow=step")}}, "");
  for (const double lead : {0.25, 0.5}) {
    history.set_keyframes(std::vector<Change>{{"lead", lead}}, false);
    step_history(history, 5);
  }
  CHECK(history.world().params["swirl"] == Value(0));
  CHECK(history.simulation().steps_taken() == 20);
  state_at(history, 7);
  CHECK(history.world().params["swirl"] == Value(1));
  CHECK(history.simulation().frame()->params["view.glow"] == Value(7));
}

TEST_CASE("A sound file is heard in step, after a restart too, and a new one changes the past") {
  Scene scene = few_particles();
  scene.tracks = {parse_track("swirl=beat")};
  Soundtrack sound{std::vector<SoundLevels>(24)};
  sound.levels[11].back() = 255;  // Between steps 5 and 6.
  History history(scene, {});
  step_history(history, 7);
  const std::uint64_t silent = state_of(history.world());
  history.set_soundtrack(std::make_shared<Soundtrack>(sound));
  CHECK(state_of_replay(history) == silent);
  history.hear_from_start();
  // The silence at its end is part of it, so that a video can be as long as the sound.
  CHECK(history.simulation().automation().signals.sound.back().step == 12);
  const std::uint64_t heard = state_at(history, 7);
  CHECK(history.world().params["swirl"] == Value(1));
  CHECK(heard != silent);
  history.apply(Restart{scene.seed});
  step_history(history, 7);
  CHECK(state_of(history.world()) == heard);
}

TEST_CASE("The camera is recorded at the end of the take, and replaced only on request") {
  History history(few_particles(), {});
  const auto span_at = [&](std::uint64_t step) {
    state_at(history, step);
    return history.simulation().frame()->params["view.span"].number();
  };
  step_history(history, 20);
  history.set_live_inputs({.camera = CameraPose{.span = 50}});
  step_history(history, 5);
  CHECK(std::array{span_at(20), span_at(21), span_at(0)} == std::array{0.0, 50.0, 0.0});
  history.set_live_inputs({.camera = CameraPose{.span = 70}});
  step_history(history, 25);
  CHECK(std::array{span_at(25), span_at(10)} == std::array{50.0, 0.0});
  history.set_live_inputs({.camera = CameraPose{.span = 70}, .replaces_camera = true});
  step_history(history, 2);
  CHECK(std::array{span_at(5), span_at(25)} == std::array{0.0, 70.0});
  history.set_camera_path({}, "Clear");
  CHECK(span_at(25) == 0);
  history.undo();
  CHECK(span_at(25) == 70);
}

TEST_CASE("A lesson holds through seeks and restarts") {
  History history(few_particles(), {}, checkpoint_every_step);
  step_history(history, 5);
  const Lesson lesson{{"spin"}, "Look closely.", {"swirl"}};
  history.set_lesson(lesson);
  state_at(history, 2);
  history.apply(Restart{2});
  CHECK(Lesson::of(whole_document(history).scene) == lesson);
}

}  // namespace motes::test
