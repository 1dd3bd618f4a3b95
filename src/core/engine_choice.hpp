#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>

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

/// What takes the steps. All CPUs round alike, but each kind of GPU rounds in its own way.
struct Device {
  std::optional<std::string> gpu{};  ///< OpenGL's name of the renderer; empty for a CPU.

  bool operator==(const Device&) const = default;
};

/// What decides the order and the rounding of sums, and so the bits of a stretch of steps. Whatever
/// is empty was not recorded, and is left to the user.
struct EngineChoice {
  std::optional<Device> device{};
  std::optional<Neighbors> neighbors{};
};

}  // namespace motes
