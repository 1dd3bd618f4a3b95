#include "platform/memory_limit.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>

#include "platform/unix/control_groups.hpp"

namespace motes {

std::optional<std::size_t> control_group_limit(const std::filesystem::path& membership,
                                               const std::filesystem::path& root) {
  std::optional<std::size_t> lowest;
  std::ifstream lines(membership);
  std::string number;
  std::string controllers;
  std::string group;
  while (std::getline(lines, number, ':') && std::getline(lines, controllers, ':') &&
         std::getline(lines, group)) {
    // Version 2 names no controller, and version 1 mounts each in a folder of its own.
    if (!controllers.empty() && controllers != "memory") continue;
    const char* file = controllers.empty() ? "memory.max" : "memory.limit_in_bytes";
    std::filesystem::path folder = std::filesystem::path(group).relative_path();
    while (true) {
      if (std::size_t limit = 0; std::ifstream(root / controllers / folder / file) >> limit)
        lowest = std::min(limit, lowest.value_or(limit));
      if (folder.empty()) break;
      folder = folder.parent_path();
    }
  }
  return lowest;
}

std::size_t available_memory() {
  static const auto group_limit = control_group_limit("/proc/self/cgroup", "/sys/fs/cgroup");
  rlimit process_limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &process_limit);
  const std::size_t limit =
      std::min<std::size_t>(process_limit.rlim_cur, group_limit.value_or(RLIM_INFINITY));
  const auto installed = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min(installed, limit / 4 * 3);
}

}  // namespace motes
