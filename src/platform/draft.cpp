#include "platform/draft.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <chrono>
#include <random>

#include "platform/machine.hpp"

namespace motes {
namespace {

constexpr std::string_view draft_prefix = ".motes-";
constexpr std::string_view draft_ending = ".part";
/// Some network file systems hide one computer's locks from the others, and Motes 0.1.0 took no
/// locks. Such drafts count as abandoned only after this long without a change.
constexpr std::chrono::weeks foreign_draft_lifetime{1};

/// How the names of this computer's drafts begin.
std::string local_draft_prefix() {
  const auto tag = static_cast<std::uint32_t>(std::hash<std::string>()(computer_name()));
  return fmt::format("{}{:08x}-", draft_prefix, tag);
}

void remove_abandoned_drafts(const Path& folder) {
  const std::string local_prefix = local_draft_prefix();
  const auto long_ago = std::filesystem::file_time_type::clock::now() - foreign_draft_lifetime;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (!name.starts_with(draft_prefix) || !name.ends_with(draft_ending)) continue;
    if (!name.starts_with(local_prefix) && entry->last_write_time(error) >= long_ago) continue;
    const FileLock lock(entry->path());
    if (lock.acquired()) std::filesystem::remove(entry->path(), error);
  }
}

}  // namespace

Draft::Draft(const Path& folder) {
  // Frames and runs go into one folder by the thousand, and listing it for each would be quadratic.
  thread_local Path last_cleaned;
  if (const Path listed = folder.empty() ? "." : folder; listed != last_cleaned) {
    remove_abandoned_drafts(listed);
    last_cleaned = listed;
  }
  // In the instant before the new file is locked, another process may take it for abandoned.
  do {
    path_ = folder /
            fmt::format("{}{:08x}{}", local_draft_prefix(), std::random_device()(), draft_ending);
    if (!open_file(path_, FileMode::create_new))
      throw std::system_error(errno, std::generic_category());
    lock_.emplace(path_);
  } while (lock_->held_by_another() || !std::filesystem::exists(path_));
}

Draft::~Draft() {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

void Draft::replace(const Path& target) {
  replace_file(path_, target);
  lock_.reset();
}

}  // namespace motes
