#include "platform/machine.hpp"

#include <unistd.h>

#include <array>
#include <fstream>

namespace motes {

std::string computer_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

std::string processor_name() {
  std::ifstream cpu_info("/proc/cpuinfo");
  for (std::string line; std::getline(cpu_info, line);) {
    if (!line.starts_with("model name")) continue;
    line.erase(line.find_last_not_of(' ') + 1);
    line.erase(0, line.find_first_not_of(' ', line.find(':') + 1));
    return line;
  }
  return "unknown";
}

}  // namespace motes
