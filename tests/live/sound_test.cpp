#include <cstdlib>
#include <thread>

#include "live/microphone.hpp"
#include "live/playhead.hpp"
#include "live/sound_file.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/sounds.hpp"

namespace motes::test {
namespace {

enum HeardLevel : std::size_t { loudness, bass, mid, treble, beat };

std::vector<SoundLevels> levels_of(const Wave& wave, double seconds, double sensitivity = 1) {
  return MeasuredSound(sound_of(wave, seconds)).soundtrack(sensitivity)->levels;
}

std::vector<double> beats_in(const std::vector<SoundLevels>& levels) {
  std::vector<double> times;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (levels[i][beat] == 255) times.push_back(static_cast<double>(i) / 120);
  }
  return times;
}

/// SDL's disk driver reads what it captures from a file.
struct SimulatedInput {
  explicit SimulatedInput(const char* driver, const std::string& file = "") {
    setenv("SDL_AUDIODRIVER", driver, 1);
    setenv("SDL_DISKAUDIOFILEIN", file.c_str(), 1);
  }
  ~SimulatedInput() { unsetenv("SDL_AUDIODRIVER"); }
};

}  // namespace

TEST_CASE("Each band hears its own tone") {
  const auto [band, hertz] = GENERATE(table<HeardLevel, double>(
      {{bass, 50}, {bass, 150}, {mid, 440}, {mid, 3000}, {treble, 5000}, {treble, 12'000}}));
  INFO(hertz << " Hz");
  const std::vector<SoundLevels> levels = levels_of(tone(hertz), 0.8);
  const SoundLevels heard = levels[84];
  CHECK(heard[loudness] > 240);
  for (const HeardLevel each : {bass, mid, treble})
    CHECK((each == band ? heard[each] > 240 : heard[each] < 10));
  CHECK(heard[beat] < 10);
}

TEST_CASE("The level is the loudness beside the sound's loudest, times the sensitivity") {
  const Wave fading = [](double seconds) { return tone(440, seconds < 0.2 ? 0.8 : 0.2)(seconds); };
  CHECK_THAT(levels_of(fading, 0.8)[84][loudness], near(255.0 / 4, 2));
  CHECK_THAT(levels_of(fading, 0.8, 2)[84][loudness], near(255.0 / 2, 2));
  CHECK(levels_of(tone(440, 0.0002), 0.5)[40][loudness] < 10);
}

TEST_CASE("The beat hears each click of a click track, over a chord too, and nothing else") {
  const double chord = GENERATE(0.0, 0.04);
  const Wave wave = [=](double seconds) {
    double sample = clicks(0.9, 0.3)(seconds);
    for (const double hertz : {174.6, 220.0, 261.6}) sample += tone(hertz, chord)(seconds);
    return sample;
  };
  std::vector<double> beats = beats_in(levels_of(wave, 2.35));
  // The chord's own start and end are onsets too.
  std::erase_if(beats, [&](double time) { return chord > 0 && (time < 0.1 || time > 2.3); });
  REQUIRE(beats.size() == 5);
  for (std::size_t i = 0; i < beats.size(); ++i)
    CHECK_THAT(beats[i], near(0.9 + 0.3 * static_cast<double>(i), 1.0 / 60));
}

TEST_CASE(
    "A sound file keeps its time at any rate and in any format, or is refused with the cause") {
  const Scratch folder;
  const std::string wav = folder.write("-a b.wav", wav_of(clicks(0.25, 1), 3.5, 11'025));
  Process({"ffmpeg", "-i", wav, folder / "a.flac"}).wait();
  for (const std::string& file : {wav, folder / "a.flac"}) {
    const Sound sound = read_sound(file);
    CHECK_THAT(sound.seconds(), near(3.5, 0.001));
    REQUIRE(onsets_in(sound).size() == 4);
    CHECK_THAT(onsets_in(sound).back(), near(3.25, 0.001));
  }
  CHECK_THROWS_WITH(read_sound(folder.write("b.wav", wav_of(tone(440), 1).substr(0, 30))),
                    mentions("b.wav: is damaged, or holds no sound"));
  CHECK_THROWS_WITH(read_sound(folder.write("c.wav", wav_of(tone(1), 3601, 4))),
                    mentions("longer than the limit"));
  const std::string whole = wav_of(tone(440), 0.1);
  const std::string piped = std::string(whole).replace(whole.find("data") + 4, 4, 4, '\xFF');
  CHECK(parse_wav(piped).value().samples == parse_wav(whole).value().samples);
  CHECK(!parse_wav(wav_of(tone(1), 2, 4)));
  CHECK_THROWS_WITH(read_sound(folder / "none.mp3"), mentions("no such file"));
}

TEST_CASE("The sound stays with the scene, though the device's clock is off") {
  Playhead playhead(std::make_shared<Sound>());
  // A thousandth too few for a tenth of a second.
  std::vector<std::int16_t> buffer(std::size_t{2} * 4795);
  double worst = 0;
  // Left alone, it would be 30 ms behind at the end.
  for (int tenth = 0; tenth < 300; ++tenth) {
    playhead.follow(tenth / 10.0, 1);
    worst = std::max(worst, std::abs(playhead.seconds() - tenth / 10.0));
    playhead.fill(buffer);
  }
  CHECK(worst < 0.01);
  playhead.follow(5, 1);
  CHECK(playhead.seconds() == 5);
  playhead.follow(5, 0);
  playhead.fill(buffer);
  CHECK(playhead.seconds() == 5);
}

TEST_CASE("A microphone hears its input, and its absence is an error with a cause") {
  const Scratch folder;
  const Sound sound = sound_of(tone(80), 1);
  folder.write("in.raw",
               {reinterpret_cast<const char*>(sound.samples.data()), 2 * sound.samples.size()});
  {
    const SimulatedInput input("disk", folder / "in.raw");
    Microphone microphone("");
    SoundLevels heard{};
    for (int tries = 0; tries < 1000 && (heard[bass] < 200 || heard[mid] > 50); ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      heard = microphone.take_levels(1);
    }
    CHECK(heard[bass] >= 200);
    CHECK(heard[mid] <= 50);
  }
  const SimulatedInput input("none");
  CHECK_THROWS_WITH(Microphone(""), mentions("there is no sound system"));
}

}  // namespace motes::test
