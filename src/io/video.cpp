#include "io/video.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <sstream>

#include "core/characters.hpp"
#include "core/text.hpp"
#include "io/folders.hpp"
#include "io/png.hpp"

namespace motes {
namespace {

/// Players assume BT.709 colors in a video of this size, so it is converted and labeled as that.
/// Older releases of ffmpeg take the labels from the options, and newer ones from the frames.
std::vector<std::string> yuv_options(const std::string& filter, bool transparent,
                                     std::vector<std::string> options) {
  const std::string filters = fmt::format(
      "{},scale=out_color_matrix=bt709,format={},"
      "setparams=color_primaries=bt709:color_trc=bt709:colorspace=bt709",
      filter, transparent ? "yuva420p" : "yuv420p");
  options.insert(options.end(), {"-vf", filters, "-colorspace", "bt709", "-color_primaries",
                                 "bt709", "-color_trc", "bt709"});
  return options;
}

std::vector<std::string> encoder_options(const std::string& ending, bool transparent) {
  if (ending == ".mp4") {
    // Common players need H.264 video to have an even width and height.
    return yuv_options("vflip,pad=ceil(iw/2)*2:ceil(ih/2)*2", false,
                       {"-f", "mp4", "-c:v", "libx264", "-preset", "veryfast", "-crf", "18",
                        "-movflags", "+faststart"});
  }
  if (ending == ".webm") {
    return yuv_options("vflip", transparent,
                       {"-f", "webm", "-c:v", "libvpx-vp9", "-crf", "28", "-b:v", "0", "-deadline",
                        "realtime", "-cpu-used", "6"});
  }
  // With one palette for the whole video, ffmpeg would hold every frame in memory.
  return {
      "-f", "gif", "-vf",
      "vflip,split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer"};
}

/// The last few lines that a program has printed, joined into one.
std::string last_output_lines(const ChildProcess& program) {
  constexpr std::size_t max_lines = 3;
  constexpr std::size_t max_bytes = 1000;
  std::vector<std::string> lines;
  std::istringstream output(program.output_tail(max_bytes));
  for (std::string line; std::getline(output, line);) {
    if (!trimmed(line).empty()) lines.push_back(printable(trimmed(line)));
    if (lines.size() > max_lines) lines.erase(lines.begin());
  }
  return joined(lines, "; ");
}

class EncodedVideo final : public VideoWriter {
 public:
  EncodedVideo(const VideoPlan& plan, GiveUp give_up)
      : name_(plan.path.string()), file_(plan.path) {
    const std::string ending = ending_of(plan.path);
    const int fps = ending == ".gif" ? std::min(plan.fps, max_gif_fps) : plan.fps;
    std::vector<std::string> command{"ffmpeg",
                                     "-v",
                                     "error",
                                     "-xerror",
                                     "-y",
                                     "-f",
                                     "rawvideo",
                                     "-pixel_format",
                                     plan.transparent ? "rgba" : "rgb0",
                                     "-video_size",
                                     fmt::format("{}x{}", plan.size.width, plan.size.height),
                                     "-framerate",
                                     std::to_string(fps),
                                     "-i",
                                     "pipe:0"};
    for (std::string& option : encoder_options(ending, plan.transparent))
      command.push_back(std::move(option));
    // The prefix keeps any name from being taken for an option or a protocol.
    command.push_back("file:" + file_.draft().string());
    try {
      ffmpeg_.emplace(command, std::move(give_up));
    } catch (const std::system_error& error) {
      throw NoEncoder(
          fmt::format("{}: needs the program ffmpeg, which cannot be started: {}. Install it, or "
                      "write numbered PNGs",
                      name_, lowercase(error.code().message())));
    }
  }

  void add(const Image& image) override {
    throw_unless([&](ChildProcess& ffmpeg) {
      if (ffmpeg.write(image.rgba)) return true;
      ffmpeg.wait();  // So that its error message is complete.
      return false;
    });
  }

  void finish() override {
    // With -xerror, a failure to write shows in the exit status. What it prints may be harmless.
    throw_unless([](ChildProcess& ffmpeg) { return ffmpeg.wait(); });
    file_.commit();
  }

 private:
  void throw_unless(const std::function<bool(ChildProcess&)>& succeeds) {
    try {
      if (succeeds(ffmpeg_.value())) return;
    } catch (const ChildProcess::GivenUp&) {
      throw std::runtime_error(name_ + ": the video was given up before ffmpeg had finished");
    }
    const std::string reason = last_output_lines(ffmpeg_.value());
    throw std::runtime_error(name_ + ": ffmpeg failed" + (reason.empty() ? "" : ": " + reason));
  }

  std::string name_;
  OutputFile file_;
  std::optional<ChildProcess> ffmpeg_;
};

class NumberedPictures final : public VideoWriter {
 public:
  explicit NumberedPictures(Path path) : path_(std::move(path)) {}

  void add(const Image& image) override {
    if (count_ == 0 && path_.has_parent_path()) make_folder(path_.parent_path());
    ++count_;
    write_png(path_.parent_path() / fmt::format("{}-{:05}.png", path_.stem().string(), count_),
              image);
  }
  void finish() override {}

 private:
  Path path_;
  std::uint64_t count_ = 0;
};

}  // namespace

void check_video_ending(const Path& path) {
  const std::string ending = ending_of(path);
  if (ending != ".mp4" && ending != ".webm" && ending != ".gif" && ending != ".png") {
    throw InputError(path.string() +
                     ": a video must end in .mp4, .webm or .gif, or in .png for numbered pictures");
  }
}

bool keeps_transparency(const Path& path) {
  return ending_of(path) == ".webm" || ending_of(path) == ".png";
}

std::unique_ptr<VideoWriter> VideoWriter::open(const VideoPlan& plan, GiveUp give_up) {
  check_video_ending(plan.path);
  if (ending_of(plan.path) == ".png") return std::make_unique<NumberedPictures>(plan.path);
  return std::make_unique<EncodedVideo>(plan, std::move(give_up));
}

}  // namespace motes
