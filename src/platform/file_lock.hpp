#pragma once

#include "platform/file_system.hpp"

namespace motes {

/// Tells other processes that a file is in use, until it is destroyed or its process ends in any
/// way. The file can still be read, written, renamed and removed.
class FileLock {
 public:
  /// Creates the file if there is none, and never waits.
  explicit FileLock(const Path& path);
  ~FileLock();
  FileLock(FileLock&& other) noexcept;
  FileLock& operator=(FileLock&& other) noexcept;

  /// Both are false if the file cannot be opened, or if its file system has no locks.
  bool acquired() const { return acquired_; }
  bool held_by_another() const { return held_by_another_; }

 private:
  struct Handle;

  std::unique_ptr<Handle> handle_;
  bool acquired_ = false;
  bool held_by_another_ = false;
};

}  // namespace motes
