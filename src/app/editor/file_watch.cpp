#include "app/editor/file_watch.hpp"

#include <condition_variable>
#include <mutex>

#include "platform/display.hpp"

namespace motes {
namespace {

constexpr std::chrono::milliseconds poll_interval{80};

struct FileVersion {
  bool exists;  ///< It may not while an editor is about to rename its copy into place.
  std::filesystem::file_time_type written;
  std::uintmax_t size;

  bool operator==(const FileVersion&) const = default;
};

FileVersion version_of(const Path& path) {
  std::error_code error;
  const auto written = std::filesystem::last_write_time(path, error);
  const auto size = std::filesystem::file_size(path, error);
  return {!error, written, size};
}

}  // namespace

FileWatch::FileWatch(Path path) : path_(std::move(path)) {
  thread_ = std::jthread([this, reported = version_of(path_)](const std::stop_token& stop) mutable {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    FileVersion previous = reported;
    while (!std::condition_variable_any().wait_for(lock, stop, poll_interval,
                                                   [&] { return stop.stop_requested(); })) {
      // A version must be seen twice, so that a file that is half written is not taken.
      const FileVersion current = version_of(path_);
      if (current.exists && current == previous && current != reported) {
        reported = current;
        changed_ = true;
        wake_window();
      }
      previous = current;
    }
  });
}

}  // namespace motes
