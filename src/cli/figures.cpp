#include "cli/figures.hpp"

#include <fmt/core.h>

namespace motes {

std::string hash_text(const World& world) {
  return fmt::format("{:016x}", world.particles.read().hash());
}

}  // namespace motes
