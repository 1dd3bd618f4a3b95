#include "platform/file_system.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <optional>

#include "platform/windows/win32.hpp"

namespace motes {
namespace {

/// Virus scanners and the search index open each new file for a moment, and until they are done it
/// can be neither renamed nor replaced.
constexpr int max_rename_tries = 20;
constexpr DWORD rename_pause_ms = 50;

int flags_for(FileMode mode) {
  switch (mode) {
    case FileMode::read: return _O_RDONLY;
    case FileMode::overwrite: return _O_WRONLY | _O_CREAT | _O_TRUNC;
    case FileMode::create_new: return _O_WRONLY | _O_CREAT | _O_EXCL;
    case FileMode::append: return _O_WRONLY | _O_CREAT | _O_APPEND;
  }
  return _O_RDONLY;
}

/// NUL, CON, COM1 and the like stand for devices in every folder, and in any case of letters.
bool is_device_name(std::string name) {
  for (char& letter : name)
    letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  if (name.size() == 4 && (name.starts_with("COM") || name.starts_with("LPT")))
    return name[3] >= '1' && name[3] <= '9';
  return name == "NUL" || name == "CON" || name == "PRN" || name == "AUX";
}

/// The volume, and the file's number on it. Empty for anything but a file on a disk.
std::optional<std::array<DWORD, 3>> identity_of(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, &facts) == 0)
    return std::nullopt;
  return {{facts.dwVolumeSerialNumber, facts.nFileIndexHigh, facts.nFileIndexLow}};
}

}  // namespace

File open_file(const Path& path, FileMode mode) {
  const int descriptor =
      _wopen(path.c_str(), flags_for(mode) | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
  if (descriptor >= 0)
    return {_fdopen(descriptor, mode == FileMode::read ? "rb" : "wb"), std::fclose};
  // Windows says only that access to a folder is denied.
  const int cause = errno;
  std::error_code ignored;
  errno = std::filesystem::is_directory(path, ignored) ? EISDIR : cause;
  return {nullptr, std::fclose};
}

bool is_writable(const Path& path) { return _waccess(path.c_str(), W_OK) == 0; }

bool flush_to_disk(std::FILE* file) {
  return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

void replace_file(const Path& source, const Path& target) {
  for (int tries = 1; MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) == 0;
       ++tries) {
    const DWORD error = GetLastError();
    if (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION)
      throw_windows_error(error);
    if (tries == max_rename_tries) throw_windows_error(ERROR_SHARING_VIOLATION);
    Sleep(rename_pause_ms);
  }
}

Path full_path(const Path& path) {
  return text_from([&](wchar_t* buffer, DWORD size) {
    return GetFullPathNameW(path.empty() ? L"." : path.c_str(), size, buffer, nullptr);
  });
}

std::optional<std::string> file_name_problem(const std::string& name) {
  const auto is_reserved = [](unsigned char letter) {
    return letter < ' ' || std::string_view(R"(<>:"/\|?*)").find(static_cast<char>(letter)) !=
                               std::string_view::npos;
  };
  if (std::ranges::any_of(name, is_reserved))
    return R"(on Windows, a file's name cannot have any of < > : " / \ | ? *)";
  if (name.ends_with('.') || name.ends_with(' '))
    return "on Windows, a file's name cannot end in a period or a space";
  if (const std::string start = name.substr(0, name.find('.')); is_device_name(start))
    return "Windows keeps the name " + start + " for a device";
  return std::nullopt;
}

bool is_pipe_or_device(const Path& path) {
  return path.native().starts_with(LR"(\\.\)") || is_device_name(path.string());
}

std::FILE* standard_stream_at(const Path& path) {
  // Windows has no such files, but the same commands should work on every system.
  if (path == "/dev/stdout") return stdout;
  if (path == "/dev/stderr") return stderr;
  if (is_pipe_or_device(path)) return nullptr;  // Opening a named pipe would use up its connection.
  const OwnedHandle file = open_for_queries(path.c_str(), OPEN_EXISTING);
  const auto identity = file ? identity_of(file.get()) : std::nullopt;
  if (!identity) return nullptr;
  if (identity == identity_of(GetStdHandle(STD_OUTPUT_HANDLE))) return stdout;
  if (identity == identity_of(GetStdHandle(STD_ERROR_HANDLE))) return stderr;
  return nullptr;
}

}  // namespace motes
