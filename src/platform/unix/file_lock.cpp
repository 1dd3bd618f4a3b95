#include "platform/file_lock.hpp"

#include <fcntl.h>

#include "platform/unix/descriptor.hpp"

namespace motes {

struct FileLock::Handle {
  Descriptor file;
};

FileLock::FileLock(const Path& path) : handle_(std::make_unique<Handle>()) {
  Descriptor& file = handle_->file;
  file.reset(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666));
  if (file.get() < 0) return;
  // One byte far beyond the content, since on a Windows share a lock keeps out other writers, such
  // as ffmpeg.
  struct flock range = {};
  range.l_type = F_WRLCK;
  range.l_whence = SEEK_SET;
  range.l_start = off_t{1} << 62U;
  range.l_len = 1;
  // Unlike F_SETLK's, this lock also holds against other threads, and when they close the file.
  acquired_ = fcntl(file.get(), F_OFD_SETLK, &range) == 0;
  held_by_another_ = !acquired_ && (errno == EAGAIN || errno == EACCES);
}

FileLock::~FileLock() = default;
FileLock::FileLock(FileLock&& other) noexcept = default;
FileLock& FileLock::operator=(FileLock&& other) noexcept = default;

}  // namespace motes
