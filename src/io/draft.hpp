#pragma once

#include <filesystem>

namespace motes {

/// A hidden file that is to take another's place once it is whole. It stays locked for as long as
/// its process lives, which tells it from the drafts that a crash has left behind.
class Draft {
 public:
  /// Makes an empty file, after clearing the folder of abandoned drafts. Throws std::system_error.
  explicit Draft(const std::filesystem::path& folder);
  /// Removes the file, unless it has been renamed.
  ~Draft();
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace motes
