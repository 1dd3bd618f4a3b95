#pragma once

#include <atomic>
#include <future>
#include <thread>

#include "io/files.hpp"

namespace motes {

/// Notices when another program saves a file, and wakes the window then.
class FileWatch {
 public:
  explicit FileWatch(Path path);
  ~FileWatch();
  FileWatch(const FileWatch&) = delete;
  FileWatch& operator=(const FileWatch&) = delete;

  const Path& path() const { return path_; }
  /// Whether the file has been saved since the last call.
  bool take_change() { return changed_.exchange(false); }

 private:
  Path path_;
  std::atomic<bool> changed_ = false;
  std::promise<void> stop_;
  std::thread thread_;
};

}  // namespace motes
