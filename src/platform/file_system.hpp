#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

/// What the standard library cannot do with files on every system. A function that fails leaves the
/// cause in `errno`.
namespace motes {

using Path = std::filesystem::path;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

enum class FileMode {
  read,
  overwrite,
  create_new,  ///< Fails if the file exists.
};

/// Opens a file in binary mode, and keeps child processes from inheriting it. Null on failure.
File open_file(const Path& path, FileMode mode);

/// Whether this user may write to an existing file.
bool is_writable(const Path& path);

/// Waits until all that was written would survive a power cut. Returns false on failure.
bool flush_to_disk(std::FILE* file);

/// `stdout` or `stderr` if the path names it or the file that it is redirected to; otherwise null.
std::FILE* standard_stream_at(const Path& path);

}  // namespace motes
