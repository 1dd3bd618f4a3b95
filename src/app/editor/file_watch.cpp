#include "app/editor/file_watch.hpp"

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
  thread_ = std::thread([this, reported = version_of(path_), stop = stop_.get_future()]() mutable {
    FileVersion previous = reported;
    while (stop.wait_for(poll_interval) == std::future_status::timeout) {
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

FileWatch::~FileWatch() {
  stop_.set_value();
  thread_.join();
}

}  // namespace motes
