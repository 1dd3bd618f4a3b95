#include "io/draft.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <random>

namespace motes {
namespace {

constexpr std::string_view draft_prefix = ".motes-";
constexpr std::string_view draft_ending = ".part";
/// Some network file systems keep locks to one computer, and Motes 0.1.0 took none. Such drafts
/// count as abandoned only after this long without a change.
constexpr std::chrono::weeks foreign_draft_lifetime{1};

/// How the names of this computer's drafts begin.
std::string local_draft_prefix() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  const auto tag = static_cast<std::uint32_t>(std::hash<std::string_view>()(host.data()));
  return fmt::format("{}{:08x}-", draft_prefix, tag);
}

/// Locks one byte far beyond the content, since on a Windows share a lock keeps out other writers,
/// such as ffmpeg.
bool lock_draft(int descriptor, int command, short type) {
  struct flock range = {};
  range.l_type = type;
  range.l_whence = SEEK_SET;
  range.l_start = off_t{1} << 62U;
  range.l_len = 1;
  return fcntl(descriptor, command, &range) == 0;
}

void remove_unless_locked(const std::filesystem::path& draft) {
  const int descriptor = open(draft.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  if (descriptor < 0) return;
  if (lock_draft(descriptor, F_OFD_SETLK, F_RDLCK)) unlink(draft.c_str());
  close(descriptor);
}

void clear_abandoned_drafts(const std::filesystem::path& folder) {
  const std::string local = local_draft_prefix();
  const auto long_ago = std::filesystem::file_time_type::clock::now() - foreign_draft_lifetime;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (!name.starts_with(draft_prefix) || !name.ends_with(draft_ending)) continue;
    if (name.starts_with(local) || entry->last_write_time(error) < long_ago)
      remove_unless_locked(entry->path());
  }
}

}  // namespace

Draft::Draft(const std::filesystem::path& folder) {
  // Frames and runs go into one folder by the thousand, and listing it for each would be quadratic.
  thread_local std::filesystem::path cleared;
  if (const auto listed = folder.empty() ? "." : folder; listed != cleared) {
    clear_abandoned_drafts(listed);
    cleared = listed;
  }
  while (true) {
    path_ = folder /
            fmt::format("{}{:08x}{}", local_draft_prefix(), std::random_device()(), draft_ending);
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0) throw std::system_error(errno, std::generic_category());
    // Where the file system has no locks, this fails, and so does every attempt to clear the draft.
    lock_draft(descriptor_, F_OFD_SETLKW, F_WRLCK);
    // Another process may have cleared it in the instant before it was locked.
    if (access(path_.c_str(), F_OK) == 0 || errno != ENOENT) return;
    close(descriptor_);
  }
}

Draft::~Draft() {
  unlink(path_.c_str());
  close(descriptor_);
}

}  // namespace motes
