#pragma once

#include <atomic>
#include <thread>

#include "io/files.hpp"

namespace motes {

/// Notices when another program saves a file, and wakes the window then.
class FileWatch {
 public:
  explicit FileWatch(Path path);

  const Path& path() const { return path_; }
  /// Whether the file has been saved since the last call.
  bool take_change() { return changed_.exchange(false); }

 private:
  Path path_;
  std::atomic<bool> changed_ = false;
  std::jthread thread_;
};

}  // namespace motes
