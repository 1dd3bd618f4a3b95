#include "platform/windows/win32.hpp"

#include <system_error>

namespace motes {

OwnedHandle open_for_queries(const wchar_t* path, DWORD disposition) {
  return owned(CreateFileW(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                           disposition, FILE_ATTRIBUTE_NORMAL, nullptr));
}

std::wstring to_utf16(std::string_view text) {
  const auto size = static_cast<int>(text.size());
  std::wstring wide(text.size(), L'\0');  // A byte never becomes more than one unit.
  wide.resize(static_cast<std::size_t>(
      MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  return wide;
}

std::string to_utf8(std::wstring_view text) {
  const auto size = static_cast<int>(text.size());
  std::string narrow(3 * text.size(), '\0');  // A unit never becomes more than three bytes.
  narrow.resize(static_cast<std::size_t>(WideCharToMultiByte(
      CP_UTF8, 0, text.data(), size, narrow.data(), 3 * size, nullptr, nullptr)));
  return narrow;
}

void throw_windows_error(DWORD code) {
  throw std::system_error(static_cast<int>(code), std::system_category());
}

}  // namespace motes
