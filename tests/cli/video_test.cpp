#include <csignal>
#include <thread>

#include "support/catch.hpp"
#include "support/fake_ffmpeg.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

/// Two steps of a few particles, with empty space in the corners.
std::vector<std::string> short_run_to(const std::string& video) {
  return {"run", "lar/clusters", "--steps", "2", "--size", "64x64", "--video", video};
}

Outcome run_with_encoder(const FakeFfmpeg& ffmpeg, const std::vector<std::string>& arguments) {
  std::vector<std::string> command{"env", ffmpeg.path_setting(), MOTES_PROGRAM};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return Process(command).wait();
}

}  // namespace

TEST_CASE("ffmpeg's exit status decides, and not whether it prints something") {
  const Scratch folder;
  const std::string chatter = "echo 'libfoo: no version information available' >&2\n";
  run_with_encoder(FakeFfmpeg(chatter + "exec ffmpeg \"$@\""), short_run_to(folder / "a.mp4"))
      .summary();
  CHECK(video_facts(folder / "a.mp4") == "64,64,2");

  const Outcome failed = run_with_encoder(FakeFfmpeg(chatter + "echo 'Unknown encoder'; exit 1"),
                                          short_run_to(folder / "b.mp4"));
  CHECK(failed.status == 1);
  CHECK_THAT(failed.errors, mentions("b.mp4: ffmpeg failed") && mentions("Unknown encoder"));
  CHECK(files_in(folder) == 1);
}

TEST_CASE("A second request to stop gives up a stuck ffmpeg, and keeps the other outputs") {
  // A large frame gets stuck on its way in. With a small one, it is the wait for ffmpeg's end.
  const std::string size = GENERATE("800x600", "8x8");
  const Scratch folder;
  const FakeFfmpeg ffmpeg = FakeFfmpeg::stuck();
  Process run({"env", ffmpeg.path_setting(), MOTES_PROGRAM, "run", "lar", "--steps", "1", "--size",
               size, "--video", folder.write("a.mp4", "old"), "--save", folder / "end.motes"});
  while (!ffmpeg.was_fed()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  run.signal(SIGINT);
  run.signal(SIGTERM);
  const Outcome outcome = run.wait();
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, mentions("a.mp4: the video was given up"));
  CHECK(folder.read("a.mp4") == "old");
  CHECK(read_document(folder / "end.motes").moment->world.step == 1);
  CHECK(files_in(folder) == 2);
}

TEST_CASE(
    "A transparent video is transparent where its format can be, and else there is a warning") {
  const Scratch folder;
  const auto film = [&](const std::string& name) {
    std::vector<std::string> arguments = short_run_to(folder / name);
    arguments.emplace_back("--transparent");
    const Outcome outcome = run_motes(arguments);
    CHECK(outcome.status == 0);
    return outcome.errors;
  };
  CHECK_THAT(film("a.png"), !mentions("warning"));
  CHECK_THAT(film("a.webm"), !mentions("warning"));
  // ffmpeg's own decoder for VP9 drops the alpha channel.
  Process({"ffmpeg", "-c:v", "libvpx-vp9", "-i", folder / "a.webm", "-frames:v", "1",
           folder / "decoded.png"})
      .wait();
  for (const char* name : {"a-00001.png", "decoded.png"}) {
    INFO(name);
    const Image frame = read_png(folder / name);
    int max_alpha = 0;
    for (std::size_t i = 3; i < frame.rgba.size(); i += 4)
      max_alpha = std::max<int>(max_alpha, frame.rgba[i]);
    CHECK(frame.pixel(0, 0)[3] < 8);
    CHECK(max_alpha > 64);
  }
  CHECK_THAT(film("a.mp4"), mentions("a.mp4: this format keeps its background"));
  CHECK_THAT(film("a.gif"), mentions("a.gif: this format keeps its background"));
}

TEST_CASE("A video's colors are labeled as BT.709") {
  const Scratch folder;
  const std::string path = folder / GENERATE("a.mp4", "a.webm");
  run_motes(short_run_to(path)).summary();
  CHECK(Process({"ffprobe", "-v", "error", "-show_entries",
                 "stream=color_space,color_transfer,color_primaries", "-of", "csv=p=0", path})
            .wait()
            .out.starts_with("bt709,bt709,bt709"));
}

}  // namespace motes::test
