#include <fmt/core.h>

#include "io/track_fields.hpp"
#include "live/sound_analysis.hpp"
#include "live/sound_file.hpp"
#include "play/documents.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"
#include "support/sounds.hpp"

namespace motes::test {
namespace {

/// One white disc on black that moves 8 pixels to the right per step, from x = 16 of 96.
std::vector<std::string> film_of_disc(const Scratch& folder, const std::string& video, int steps) {
  const std::string rule =
      folder.write("disc.rule",
                   "set count = 1\nset world_width = 960\nset world_height = 320\n"
                   "start pos = vec(-32, 0)\nvel = vec(8, 0)\n");
  return {"run",     rule,
          "--size",  "96x32",
          "--set",   "view.span=32",
          "--set",   R"(view.palette=["#FFFFFF"])",
          "--set",   "view.background=#000000",
          "--set",   "view.radius=2",
          "--steps", std::to_string(steps),
          "--video", folder / video};
}

Outcome run_with(std::vector<std::string> arguments, const std::vector<std::string>& more) {
  arguments.insert(arguments.end(), more.begin(), more.end());
  return run_motes(arguments);
}

/// Where the light of a numbered frame is, along x.
struct Light {
  double middle = 0;
  double deviation = 0;
};

Light light_in(const Scratch& folder, int frame) {
  const Image image = read_png(folder / fmt::format("a-{:05}.png", frame));
  std::array<double, 3> moments{};
  for (int x = 0; x < image.size.width; ++x) {
    const double light = std::pow(image.pixel(x, image.size.height / 2)[1], 2);
    for (std::size_t n = 0; n < 3; ++n) moments[n] += light * std::pow(x + 0.5, n);
  }
  const double middle = moments[1] / moments[0];
  return {middle, std::sqrt(moments[2] / moments[0] - middle * middle)};
}

}  // namespace

TEST_CASE("Slow motion shows the places between the steps") {
  const Scratch folder;
  run_with(film_of_disc(folder, "a.png", 2), {"--slow-motion", "4"}).summary();
  CHECK(files_in(folder) == 1 + 8);
  for (int frame = 1; frame <= 8; ++frame)
    CHECK_THAT(light_in(folder, frame).middle, near(16 + 2 * frame, 0.2));
}

TEST_CASE("Motion blur spreads a particle over the steps since the frame before") {
  const Scratch folder;
  run_with(film_of_disc(folder, "a.png", 4), {"--motion-blur", "--every", "2"}).summary();
  CHECK(files_in(folder) == 1 + 2);
  // It is at 36, 40, 44 and 48, whose variance is 20; that of its own width of 4 is 4/3.
  CHECK_THAT(light_in(folder, 2).middle, near(42, 0.2));
  CHECK_THAT(light_in(folder, 2).deviation, near(std::sqrt(20 + 4.0 / 3), 0.2));
}

TEST_CASE("A loop's end fades into the frames that come just before its start") {
  const Scratch folder;
  run_with(film_of_disc(folder, "a.png", 8), {"--loop", "3"}).summary();
  CHECK(files_in(folder) == 1 + 5);
  // Step n is at 16 + 8 n. Steps 6 to 8 give way to 1 to 3, by the smooth steps of 1/4, 1/2, 3/4.
  const std::array<double, 5> steps{4, 5, 6 - 5 * 0.15625, 7 - 5 * 0.5, 8 - 5 * 0.84375};
  for (int frame = 1; frame <= 5; ++frame)
    CHECK_THAT(light_in(folder, frame).middle, near(16 + 8 * steps.at(frame - 1), 0.3));
  const Outcome too_short = run_with(film_of_disc(folder, "b.png", 5), {"--loop", "3"});
  CHECK(too_short.status == 2);
  CHECK_THAT(too_short.errors, mentions("--loop") && mentions("needs at least 6"));
}

TEST_CASE("A video's sound is that of its frames' steps") {
  const auto [name, fps] = GENERATE(table<std::string, int>({{"a.mp4", 6}, {"a.webm", 3}}));
  const Scratch folder;
  const std::string wav = folder.write("a.wav", wav_of(clicks(0.5, 0.5), 1.25, 8000));
  run_with(film_of_disc(folder, name, 120),
           {"--audio", wav, "--every", "10", "--fps", std::to_string(fps)})
      .summary();
  const Sound sound = read_sound(folder / name);
  const double slowness = 6.0 / fps;
  CHECK_THAT(sound.seconds(), near(2 * slowness, 0.03));
  REQUIRE(onsets_in(sound).size() == 2);
  // The first frame shows step 10. Stretching a sound moves each piece of it by up to its window.
  CHECK_THAT(onsets_in(sound)[1], near((1 - 1.0 / 6) * slowness, fps == 6 ? 0.002 : 0.06));
  CHECK(files_in(folder) == 3);
}

TEST_CASE(
    "Without ffmpeg a WAV is still heard, and a sound that cannot be read costs only itself") {
  const Scratch folder;
  const auto run = [&](const std::string& sound) {
    return Process({"env", "PATH=/nowhere", MOTES_PROGRAM, "run", "lar", "--set", "count=50",
                    "--track", "swirl=bass", "--steps", "10", "--audio", sound})
        .wait();
  };
  const Outcome heard = run(folder.write("a.wav", wav_of(tone(60), 0.3)));
  const Outcome unheard = run(folder.write("a.mp3", "ID3"));
  CHECK(heard.errors.empty());
  CHECK_THAT(unheard.errors,
             mentions("a.mp3: needs the program ffmpeg") && mentions("runs without"));
  CHECK(heard.summary().at("hash") != unheard.summary().at("hash"));
  CHECK(run(folder / "typo.wav").status == 2);
  CHECK_THAT(run_motes({"run", "lar", "--steps", "1", "--audio", folder.write("a.mp4", "song"),
                        "--video", folder / "a.mp4"})
                 .errors,
             mentions("would overwrite the sound"));
}

TEST_CASE("A take with sound, a controller and camera moves replays without a window") {
  const Scratch folder;
  History history(scene_of("lar", {"count=60"}), {});
  history.edit_tracks({{parse_track("swirl=bass - midi(7)"), parse_track("lead=beat")}}, "");
  history.set_soundtrack(MeasuredSound(sound_of(clicks(0.05, 0.25), 0.5)).soundtrack(1));
  for (std::uint8_t step = 0; step < 24; ++step) {
    Controllers knobs{};
    knobs[7] = step;
    history.set_live_inputs(
        {.controllers = knobs, .camera = CameraPose{.span = 400.0f + 30.0f * step}});
    history.step();
  }
  write_document(folder / "take.motes", whole_document(history));
  const std::vector<std::string> replay{
      "run", folder / "take.motes", "--replay", "--size", "48x48", "--every", "12"};
  const Value summary = run_with(replay, {"--video", folder / "moving.png"}).summary();
  CHECK(summary.at("hash").text() == hex_hash(history.world().particles.read().hash()));
  CHECK(history.world().particles.read().hash() != hash_after(scene_of("lar", {"count=60"}), 24));

  // The camera's span is 730 at step 12, and 1090 at step 24.
  run_with(replay, {"--video", folder / "still.png", "--set", "view.span=730"}).summary();
  CHECK(folder.read("moving-00001.png") == folder.read("still-00001.png"));
  CHECK(folder.read("moving-00002.png") != folder.read("still-00002.png"));
  CHECK_THAT(run_with(replay, {"--no-tracks"}).errors, mentions("only its look"));
}

TEST_CASE("A sweep varies the base of a formula, and warns if keys override it") {
  const Scratch folder;
  const auto sweep = [&](const std::string& track, const std::string& out) {
    return run_motes({"sweep", "lar", "--set", "count=30", "--track", track, "--vary", "swirl=1,2",
                      "--steps", "5", "--out", folder / out});
  };
  CHECK_THAT(sweep("swirl=[[0, 1]]", "keys").errors, mentions("a track's keys set swirl"));
  sweep("swirl=2 * base", "formula");
  CHECK_THAT(folder.read("formula/results.csv"),
             mentions(hex_hash(hash_after(scene_of("lar", {"count=30", "swirl=4"}), 5))));
}

}  // namespace motes::test
