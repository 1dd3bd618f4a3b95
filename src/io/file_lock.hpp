#pragma once

#include "io/files.hpp"

namespace motes {

/// Tells other processes that something is in use, until this goes or its process ends in any way.
class FileLock {
 public:
  /// Creates the file if need be, and never waits.
  explicit FileLock(const Path& path);

  /// Whether another had it first. Where files cannot be made or locked, nobody has.
  bool held_by_another() const { return held_by_another_; }

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  bool held_by_another_;
};

}  // namespace motes
