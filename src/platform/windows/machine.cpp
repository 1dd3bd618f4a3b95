#include "platform/machine.hpp"

#include <array>

#include "platform/windows/win32.hpp"

namespace motes {

std::string computer_name() {
  std::array<wchar_t, 256> name{};
  DWORD size = name.size();
  GetComputerNameExW(ComputerNameDnsHostname, name.data(), &size);
  return to_utf8(name.data());
}

std::string processor_name() {
  std::array<wchar_t, 256> value{};
  DWORD bytes = sizeof value;
  if (RegGetValueW(HKEY_LOCAL_MACHINE, LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
                   L"ProcessorNameString", RRF_RT_REG_SZ, nullptr, value.data(),
                   &bytes) != ERROR_SUCCESS)
    return "unknown";
  std::string name = to_utf8(value.data());
  name.erase(name.find_last_not_of(' ') + 1);
  name.erase(0, name.find_first_not_of(' '));
  return name;
}

}  // namespace motes
