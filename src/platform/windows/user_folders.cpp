#include "platform/user_folders.hpp"

#include <shlobj.h>

#include "platform/windows/win32.hpp"

namespace motes {
namespace {

/// Windows knows where the user, OneDrive or an administrator has moved a folder.
Path known_folder(const KNOWNFOLDERID& id) {
  wchar_t* name = nullptr;
  const HRESULT result = SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &name);
  const std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)> owner(name, CoTaskMemFree);
  return SUCCEEDED(result) ? name : L".";
}

}  // namespace

Path home_folder() { return known_folder(FOLDERID_Profile); }

Path pictures_folder() { return known_folder(FOLDERID_Pictures); }

std::vector<Path> drives() {
  std::vector<Path> roots;
  const DWORD present = GetLogicalDrives();
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    if ((present >> (letter - 'A') & 1U) != 0) roots.emplace_back(letter + std::string(":\\"));
  }
  return roots;
}

// In a school or an office, the first two follow the user from computer to computer.
Path user_data_folder() { return known_folder(FOLDERID_RoamingAppData); }

Path user_config_folder() { return known_folder(FOLDERID_RoamingAppData); }

Path user_state_folder() { return known_folder(FOLDERID_LocalAppData); }

Path user_cache_folder() { return known_folder(FOLDERID_LocalAppData); }

}  // namespace motes
