#include "platform/file_lock.hpp"

#include <fmt/core.h>

#include "platform/windows/win32.hpp"

namespace motes {

/// On Windows, a file that is kept open cannot be replaced. So the lock is not on the file, but is
/// an event that is named after it, and that exists as long as somebody has it open. Other
/// computers do not see it.
struct FileLock::Handle {
  OwnedHandle event;
};

FileLock::FileLock(const Path& path) : handle_(std::make_unique<Handle>()) {
  const OwnedHandle file = open_for_queries(path.c_str(), OPEN_ALWAYS);
  if (!file) return;
  // This name is the same however the path was spelled, and needs no drive letter.
  const std::wstring name = text_from([&](wchar_t* buffer, DWORD size) {
    return GetFinalPathNameByHandleW(file.get(), buffer, size, VOLUME_NAME_NT);
  });
  if (name.empty()) return;
  const std::string event_name =
      fmt::format(R"(Global\motes-lock-{:016x})", std::hash<std::wstring>()(name));
  const std::wstring wide_name = to_utf16(event_name);
  SetLastError(ERROR_SUCCESS);
  OwnedHandle event = owned(CreateEventW(nullptr, TRUE, FALSE, wide_name.c_str()));
  const DWORD error = GetLastError();
  // Access is denied to another user's event.
  held_by_another_ = error == ERROR_ALREADY_EXISTS || error == ERROR_ACCESS_DENIED;
  acquired_ = event && !held_by_another_;
  if (acquired_) handle_->event = std::move(event);
}

FileLock::~FileLock() = default;
FileLock::FileLock(FileLock&& other) noexcept = default;
FileLock& FileLock::operator=(FileLock&& other) noexcept = default;

}  // namespace motes
