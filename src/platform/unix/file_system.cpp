#include "platform/file_system.hpp"

#include <unistd.h>

namespace motes {

File open_file(const Path& path, FileMode mode) {
  const char* letters = "re";  // "e" closes the file in child processes.
  if (mode == FileMode::overwrite) letters = "we";
  if (mode == FileMode::create_new) letters = "wxe";
  if (mode == FileMode::append) letters = "ae";
  return {std::fopen(path.c_str(), letters), std::fclose};
}

bool is_writable(const Path& path) { return access(path.c_str(), W_OK) == 0; }

bool flush_to_disk(std::FILE* file) { return std::fflush(file) == 0 && fsync(fileno(file)) == 0; }

void replace_file(const Path& source, const Path& target) {
  std::filesystem::rename(source, target);
}

Path full_path(const Path& path) {
  std::error_code ignored;  // The working folder may have been removed.
  return std::filesystem::absolute(path.empty() ? "." : path, ignored).lexically_normal();
}

std::optional<std::string> file_name_problem(const std::string& /*name*/) { return std::nullopt; }

bool is_pipe_or_device(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_other(path, ignored);
}

std::FILE* standard_stream_at(const Path& path) {
  std::error_code ignored;
  if (std::filesystem::equivalent(path, "/dev/stdout", ignored)) return stdout;
  if (std::filesystem::equivalent(path, "/dev/stderr", ignored)) return stderr;
  return nullptr;
}

}  // namespace motes
