#include "io/file_lock.hpp"

#include <sys/file.h>

#include <cerrno>

namespace motes {

// With "e", a program that we start does not inherit the lock.
FileLock::FileLock(const Path& path)
    : file_(std::fopen(path.string().c_str(), "ae"), std::fclose),
      held_by_another_(file_ && flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0 &&
                       errno == EWOULDBLOCK) {}

}  // namespace motes
