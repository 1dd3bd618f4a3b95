#include "app/open_window.hpp"
#include "io/json.hpp"
#include "live/osc.hpp"
#include "support/sounds.hpp"
#include "tracks/compiled_track.hpp"

namespace motes::test {
namespace {

/// Talks to a window that was started with `--osc` and this port, which was free a moment before.
struct OscSender {
  std::string port = std::to_string(OscServer({}, {}).port());

  void send(std::vector<std::string> message) const {
    message.insert(message.begin(), {"oscsend", "127.0.0.1", port});
    output_of(message);
  }
};

}  // namespace

TEST_CASE("A take with keys, sound, a knob, OSC and a zoom in the window replays without one") {
  const Scratch folder;
  const OscSender osc;
  const std::string other = folder.write("other.json", R"({"model": "silk"})");
  OpenWindow window({"life", "--paused", "--osc", osc.port, "--save", folder / "take.motes",
                     "--audio", folder.write("a.wav", wav_of(clicks(0, 0.25), 5, 8000))},
                    nullptr, "1366x768", {"SDL_AUDIODRIVER=dummy"});
  osc.send({"/motes/preset", "s", "lar/clusters"});
  osc.send({"/motes/set/lead", "f", "0.25"});
  REQUIRE(eventually([&] { return window.world().params.has("lead"); }));
  osc.send({"/motes/preset", "s", other});
  // A key for Swirl, "Follow the bass" for Repulsion, and a knob to be learned for Attraction.
  xdotool(
      "mousemove 997 452 sleep 0.1 click 1 mousemove 1040 336 sleep 0.1 click 1 sleep 0.1 "
      "mousemove 1110 483 sleep 0.1 click 1 mousemove 900 540 sleep 0.1 click 1 "
      "mousemove 1230 307 sleep 0.1 click 1 mousemove 400 200");
  window.world();
  osc.send({"/motes/midi/21", "f", "0.25"});
  osc.send({"/motes/pause", "i", "0"});
  REQUIRE(eventually([&] { return window.world().step > 3; }));
  xdotool("click 4");
  const std::uint64_t zoomed_at = window.world().step;
  REQUIRE(eventually([&] { return window.world().step > zoomed_at + 3; }));
  const Value summary = window.close();

  const Document take = read_document(folder / "take.motes");
  REQUIRE(take.scene.model->info().name == "lar");
  CHECK(take.scene.params["lead"] == Value(0.25));
  CHECK(take.scene.params["attraction"].number() < 25);
  REQUIRE(take.scene.tracks.size() == 2);
  CHECK(take.scene.tracks[0].keys == std::vector<Keyframe>{{0, 0}});
  CHECK_THAT(take.scene.tracks[1].formula, mentions("bass"));
  const Signals& signals = take.automation.value().signals;
  CHECK(signals.controllers.back().value[21] == 32);
  CHECK(signals.camera[0].value.span == 0);
  CHECK(signals.camera.back().value.span > 0);
  CHECK(!signals.sound.empty());
  CHECK(run_motes({"run", folder / "take.motes", "--replay"}).summary().at("hash") ==
        summary.at("hash"));
  CHECK(parse_json(window.home.read(".config/motes/settings.json")).at("midi") ==
        parse_json(R"([{"controller": 21, "key": "attraction", "model": "lar"}])"));
}

TEST_CASE("What the microphone hears in the window is kept in the take") {
  const Scratch folder;
  const Sound hum = sound_of(tone(80), 1);
  std::string minute;
  for (int second = 0; second < 60; ++second)
    minute.append(reinterpret_cast<const char*>(hum.samples.data()), 2 * hum.samples.size());
  const std::string input = folder.write("in.raw", minute);
  OpenWindow window({"lar", "--set", "count=20", "--track", "swirl=bass", "--microphone", "--save",
                     folder / "take.motes"},
                    nullptr, "320x240", {"SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILEIN=" + input});
  REQUIRE(eventually([&] { return window.world().params["swirl"].number() > 0.5; }));
  const Value summary = window.close();
  CHECK(run_motes({"run", folder / "take.motes", "--replay"}).summary().at("hash") ==
        summary.at("hash"));
}

TEST_CASE(
    "A show skips a file that fails, restarts a scene that has died down, and needs no sound") {
  const Scratch home;
  const Scratch scenes;
  scenes.write("a.json", R"({"model": "lra"})");
  scenes.write("b.rule", "set count = 5\nvel = vec(0, 0)\n");
  scenes.write("c.rule", "set count = 50\nvel = vec(0.5, 0)\n");
  const auto show = [&](const std::string& names) {
    return Process({"env", "HOME=" + home / "", "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=none",
                    MOTES_PROGRAM, "--show", names, "--size", "64x64", "--speed", "40", "--steps",
                    "2400", "--show-seconds", "18", "--microphone"})
        .wait();
  };
  const Outcome outcome = show(scenes / "");
  CHECK(outcome.summary().at("scenes").number() >= 2);
  CHECK(outcome.summary().at("restarts") == Value(1));
  CHECK_THAT(outcome.errors, mentions("skipping") && mentions("a.json: unknown model") &&
                                 mentions("The microphone cannot be used"));
  const Outcome empty = show(scenes / "a.json");
  CHECK(empty.status == 2);
  CHECK_THAT(empty.errors, mentions("there is no scene that can be shown"));
}

}  // namespace motes::test
