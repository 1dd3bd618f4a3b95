#pragma once

#include <memory>

#include "core/image.hpp"
#include "io/files.hpp"
#include "platform/child_process.hpp"

namespace motes {

/// Viewers show GIF frames that are shorter than a fiftieth of a second for a tenth instead.
inline constexpr int max_gif_fps = 50;

struct VideoPlan {
  /// Ending in .mp4, .webm or .gif; `name.png` stands for name-00001.png and so on.
  Path path;
  Size size{};
  int fps = 60;
  std::uint64_t every = 1;   ///< Steps from one frame to the next.
  bool transparent = false;  ///< Only where the format `keeps_transparency`.

  /// The file, or the folder of the numbered pictures, for messages.
  Path place() const { return ending_of(path) == ".png" ? path.parent_path() : path; }
};

/// Throws InputError unless the file's ending is that of a video format.
void check_video_ending(const Path& path);

/// Whether a video of this name can be partly transparent: WebM and numbered pictures can.
bool keeps_transparency(const Path& path);

/// The ffmpeg program cannot be started.
class NoEncoder : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Writes frames of one size, and throws on failure. An unfinished video leaves no file behind,
/// but numbered pictures stay.
class VideoWriter {
 public:
  /// The video fails if `give_up` returns true during a wait for the encoder.
  static std::unique_ptr<VideoWriter> open(const VideoPlan& plan, GiveUp give_up = {});
  virtual ~VideoWriter() = default;

  virtual void add(const Image& image) = 0;
  virtual void finish() = 0;
};

}  // namespace motes
