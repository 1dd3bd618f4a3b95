#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace motes {

/// The lowest memory limit of the control groups that `membership` lists, in the layout of
/// /proc/self/cgroup, and of their parents. `root` is where the groups are mounted.
std::optional<std::size_t> control_group_limit(const std::filesystem::path& membership,
                                               const std::filesystem::path& root);

}  // namespace motes
