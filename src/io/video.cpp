#include "io/video.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <optional>

#include "core/memory.hpp"
#include "core/text.hpp"
#include "io/folders.hpp"
#include "io/image_mixer.hpp"
#include "io/png.hpp"
#include "io/video_sound.hpp"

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

class EncodedVideo final : public VideoWriter {
 public:
  EncodedVideo(const VideoPlan& plan, GiveUp give_up)
      : plan_(plan), give_up_(std::move(give_up)), file_(plan.path) {
    if (plan.sound && holds_sound(plan.path)) silent_.emplace(file_.draft().parent_path());
    const std::string ending = ending_of(plan.path);
    const int fps = ending == ".gif" ? std::min(plan.fps, max_gif_fps) : plan.fps;
    // With -xerror, a failure to write shows in the exit status.
    std::vector<std::string> arguments{"-xerror",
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
      arguments.push_back(std::move(option));
    arguments.push_back(Ffmpeg::file(silent_ ? silent_->path() : file_.draft()));
    naming_file([&] { ffmpeg_.emplace(arguments, give_up_); });
  }

  void add(const Image& image, double seconds) override {
    naming_file([&] { ffmpeg_.value().write(image.rgba); });
    if (silent_) times_.push_back(seconds);
  }

  void finish() override {
    naming_file([&] {
      ffmpeg_.value().wait();
      if (silent_) add_sound(plan_, times_, silent_->path(), file_.draft(), give_up_);
    });
    file_.commit();
  }

 private:
  void naming_file(const std::function<void()>& work) const {
    const std::string name = plan_.path.string();
    try {
      work();
    } catch (const NoEncoder& cause) {
      throw NoEncoder(
          fmt::format("{}: needs the program ffmpeg, which cannot be started: {}. {}, or write "
                      "numbered PNGs",
                      name, cause.what(), how_to_install("ffmpeg")));
    } catch (const ChildProcess::GivenUp&) {
      throw std::runtime_error(name + ": the video was given up before ffmpeg had finished");
    } catch (const Ffmpeg::Failure& failure) {
      throw std::runtime_error(name + ": " + failure.what());
    }
  }

  VideoPlan plan_;
  GiveUp give_up_;
  OutputFile file_;
  std::optional<Draft> silent_;  ///< The sound is added once the number of frames is known.
  std::vector<double> times_;
  std::optional<Ffmpeg> ffmpeg_;
};

class NumberedPictures final : public VideoWriter {
 public:
  explicit NumberedPictures(Path path) : path_(std::move(path)) {}

  void add(const Image& image, double /*seconds*/) override {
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

/// Holds back the first frames, and the newest ones, since any frame may turn out to be the last.
class LoopedVideo final : public VideoWriter {
 public:
  LoopedVideo(std::unique_ptr<VideoWriter> output, std::size_t overlap)
      : output_(std::move(output)), overlap_(overlap) {}

  void add(const Image& image, double seconds) override {
    held_.push_back({image, seconds});
    if (held_.size() > 2 * overlap_) write_frame_after_first(overlap_);
  }

  void finish() override {
    const std::size_t overlap = std::min(overlap_, held_.size() / 2);
    if (held_.size() > 2 * overlap) write_frame_after_first(overlap);
    ImageMixer mixer;
    for (std::size_t i = 0; i < overlap; ++i) {
      const float progress = static_cast<float>(i + 1) / static_cast<float>(overlap + 1);
      const float share = progress * progress * (3 - 2 * progress);
      mixer.add(held_[i].image, share);
      mixer.add(held_[overlap + i].image, 1 - share);
      output_->add(mixer.take_mean(), held_[overlap + i].seconds);
    }
    output_->finish();
  }

 private:
  struct HeldFrame {
    Image image;
    double seconds;
  };

  void write_frame_after_first(std::size_t count) {
    output_->add(held_[count].image, held_[count].seconds);
    held_.erase(held_.begin() + static_cast<std::ptrdiff_t>(count));
  }

  std::unique_ptr<VideoWriter> output_;
  std::size_t overlap_;
  std::deque<HeldFrame> held_;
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

bool holds_sound(const Path& path) {
  return ending_of(path) == ".mp4" || ending_of(path) == ".webm";
}

void check_loop(const VideoPlan& plan, std::uint64_t steps) {
  const std::uint64_t frames = steps * plan.slow / plan.every;
  if (plan.loop <= frames / 2) return;
  throw InputError(
      fmt::format("a loop that blends {} frames needs at least {} of them, but the video has {}",
                  with_commas(plan.loop), with_commas(2 * plan.loop), with_commas(frames)));
}

std::unique_ptr<VideoWriter> VideoWriter::open(const VideoPlan& plan, GiveUp give_up) {
  check_video_ending(plan.path);
  const std::size_t max_loop = available_memory() / 2 / (plan.size.area() * 2 * 4 + 1);
  if (plan.loop > max_loop) {
    throw InputError(fmt::format("at this size, there is memory for a loop that blends {} frames",
                                 with_commas(max_loop)));
  }
  std::unique_ptr<VideoWriter> writer;
  if (ending_of(plan.path) == ".png") {
    writer = std::make_unique<NumberedPictures>(plan.path);
  } else {
    writer = std::make_unique<EncodedVideo>(plan, std::move(give_up));
  }
  if (plan.loop == 0) return writer;
  return std::make_unique<LoopedVideo>(std::move(writer), plan.loop);
}

}  // namespace motes
