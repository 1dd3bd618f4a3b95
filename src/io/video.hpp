#pragma once

#include <memory>

#include "core/image.hpp"
#include "core/sound.hpp"
#include "io/ffmpeg.hpp"
#include "io/files.hpp"

namespace motes {

/// Viewers show GIF frames that are shorter than a fiftieth of a second for a tenth instead.
inline constexpr int max_gif_fps = 50;

inline constexpr std::uint64_t max_slow_motion = 32;

struct VideoPlan {
  /// Ending in .mp4, .webm or .gif; `name.png` stands for name-00001.png and so on.
  Path path;
  Size size{};
  int fps = 60;
  std::uint64_t every = 1;   ///< Steps from one frame to the next.
  bool transparent = false;  ///< Only where the format `keeps_transparency`.
  /// The last so many frames fade into the first so many, which are left out, so that it loops.
  std::uint64_t loop = 0;
  std::uint64_t slow = 1;    ///< Each step is divided into so many, before `every` counts them.
  bool motion_blur = false;  ///< Whether a frame shows the whole time since the one before.
  std::shared_ptr<const Sound> sound{};  ///< Only where the format `holds_sound`.
  int steps_per_second = 60;             ///< The scene's, by which it keeps time with the sound.

  double scene_seconds_per_frame() const {
    return static_cast<double>(every) / static_cast<double>(slow) / steps_per_second;
  }
  /// The file, or the folder of the numbered pictures, for messages.
  Path place() const { return ending_of(path) == ".png" ? path.parent_path() : path; }
};

/// Throws InputError unless the file's ending is that of a video format.
void check_video_ending(const Path& path);

/// Whether a video of this name can be partly transparent: WebM and numbered pictures can.
bool keeps_transparency(const Path& path);

/// Whether a video of this name can have sound: MP4 and WebM can.
bool holds_sound(const Path& path);

/// Throws InputError if a video of so many steps is too short for its loop.
void check_loop(const VideoPlan& plan, std::uint64_t steps);

/// Writes frames of one size, and throws on failure. An unfinished video leaves no file behind,
/// but numbered pictures stay.
class VideoWriter {
 public:
  /// The video fails if `give_up` returns true during a wait for the encoder.
  static std::unique_ptr<VideoWriter> open(const VideoPlan& plan, GiveUp give_up = {});
  virtual ~VideoWriter() = default;

  /// `seconds` is the scene's time in the picture.
  virtual void add(const Image& image, double seconds) = 0;
  virtual void finish() = 0;
};

}  // namespace motes
