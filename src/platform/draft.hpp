#pragma once

#include <optional>

#include "platform/file_lock.hpp"

namespace motes {

/// A hidden temporary file that replaces another in one step once it is complete. It is locked
/// while it is in use, which tells it from the drafts that a crash has left behind.
class Draft {
 public:
  /// Creates an empty file, after removing the folder's abandoned drafts. Throws std::system_error.
  explicit Draft(const Path& folder);
  /// Removes the file, unless it has replaced another.
  ~Draft();
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  const Path& path() const { return path_; }

  /// Renames the draft to `target`, which is in the same folder and need not exist. Readers see
  /// either the old file or the new. Throws std::system_error.
  void replace(const Path& target);

 private:
  Path path_;
  std::optional<FileLock> lock_;
};

}  // namespace motes
