#pragma once

#include <string>
#include <utility>
#include <vector>

/// The GPUs that OpenGL can run on. OpenGL itself has no way to choose one. Like display.hpp, this
/// is in the library `motes_display`.
namespace motes {

struct GraphicsDevice {
  std::string name;  ///< OpenGL's name of the renderer.
  /// The variables that make the graphics drivers take this device.
  std::vector<std::pair<std::string, std::string>> environment;
};

/// How many graphics cards there are, built-in ones included. It loads no driver.
std::size_t graphics_card_count();

/// The devices that work, software among them. It loads all their drivers.
std::vector<GraphicsDevice> graphics_devices();

/// Asks for all later OpenGL contexts to be on this device. Call it before the first is made.
void prefer_graphics_device(const GraphicsDevice& device);

}  // namespace motes
