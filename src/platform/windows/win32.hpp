#pragma once

// CMake defines UNICODE, NOMINMAX and WIN32_LEAN_AND_MEAN for the files that include this.
#include <windows.h>

#include <memory>
#include <string>
#include <string_view>

/// What the files in this folder share to call Windows.
namespace motes {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};

using OwnedHandle = std::unique_ptr<void, HandleCloser>;

/// Null on failure, which some functions report as null and others as INVALID_HANDLE_VALUE.
inline OwnedHandle owned(HANDLE handle) {
  return OwnedHandle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

/// Opens a file without the right to read or write it, so that nobody else is kept from using it.
OwnedHandle open_for_queries(const wchar_t* path, DWORD disposition);

/// Motes keeps all text in UTF-8, and Windows in UTF-16.
std::wstring to_utf16(std::string_view text);
std::string to_utf8(std::wstring_view text);

/// Calls a function that fills a buffer with text, and returns the size it needs if that is too
/// small. The result is empty on failure.
template <class Fill>
std::wstring text_from(const Fill& fill) {
  std::wstring text(MAX_PATH, L'\0');
  while (true) {
    const DWORD length = fill(text.data(), static_cast<DWORD>(text.size()));
    const bool fits = length < text.size();
    text.resize(fits ? length : 2 * std::size_t{length});
    if (fits) return text;
  }
}

[[noreturn]] void throw_windows_error(DWORD code = GetLastError());

}  // namespace motes
