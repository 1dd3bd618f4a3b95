#include "platform/graphics_devices.hpp"

// macOS chooses the GPU by itself, so there is none to offer.
namespace motes {

std::size_t graphics_card_count() { return 1; }

std::vector<GraphicsDevice> graphics_devices() { return {}; }

void prefer_graphics_device(const GraphicsDevice& /*device*/) {}

}  // namespace motes
