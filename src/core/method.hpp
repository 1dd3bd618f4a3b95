#pragma once

#include <array>
#include <cstddef>
#include <optional>

namespace motes {

enum class Backend { automatic, cpu, gpu, reference };
enum class Neighbors { automatic, grid, all_pairs };

inline constexpr std::array<const char*, 4> backend_names{"auto", "cpu", "gpu", "reference"};
inline constexpr std::array<const char*, 3> neighbors_names{"auto", "grid", "all-pairs"};

inline const char* name_of(Backend backend) {
  return backend_names.at(static_cast<std::size_t>(backend));
}
inline const char* name_of(Neighbors neighbors) {
  return neighbors_names.at(static_cast<std::size_t>(neighbors));
}

/// The choices that decide the order of sums, and so the bits. What is empty is left to the user.
struct Method {
  std::optional<Backend> backend{};
  std::optional<Neighbors> neighbors{};
};

}  // namespace motes
