#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

/// What the standard library cannot do with files on every system. A function that fails leaves the
/// cause in `errno`.
namespace motes {

using Path = std::filesystem::path;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

enum class FileMode {
  read,
  overwrite,
  create_new,  ///< Fails if the file exists.
  append,
};

/// Opens a file in binary mode, and keeps child processes from inheriting it. Null on failure.
File open_file(const Path& path, FileMode mode);

/// Whether this user may write to an existing file.
bool is_writable(const Path& path);

/// Waits until all that was written would survive a power cut. Returns false on failure.
bool flush_to_disk(std::FILE* file);

/// Renames a file, in one step also if it takes another's place. Throws std::system_error.
void replace_file(const Path& source, const Path& target);

/// The absolute path, without `.` and `..`. MinGW's std::filesystem::absolute would mistake
/// `\\server\share` for a folder on the current drive.
Path full_path(const Path& path);

/// Why no file can have this name, if the system reserves it or one of its characters.
std::optional<std::string> file_name_problem(const std::string& name);

/// Whether the path names something that can be written to, but not replaced.
bool is_pipe_or_device(const Path& path);

/// `stdout` or `stderr` if the path names it or the file that it is redirected to; otherwise null.
std::FILE* standard_stream_at(const Path& path);

}  // namespace motes
