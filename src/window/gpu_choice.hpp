#pragma once

#include <string>
#include <vector>

#include "platform/graphics_devices.hpp"

namespace motes {

/// What the user knows each device by: its number and its name, as in "2: NVIDIA ...".
std::vector<std::string> gpu_labels(const std::vector<GraphicsDevice>& devices);

/// The labels without the details in parentheses, where Mesa puts versions. They still call their
/// devices after an update of the system, so they are the ones to save.
std::vector<std::string> lasting_gpu_labels(const std::vector<GraphicsDevice>& devices);

/// The device with this number, or else the only one with this text in its label. Throws
/// InputError, which lists the devices, if there is no such one.
const GraphicsDevice& gpu_called(const std::string& wanted,
                                 const std::vector<GraphicsDevice>& devices);

/// Asks for all later contexts to be on that device, and returns its name. `auto` leaves the choice
/// to the system, and gives no name.
std::string choose_gpu(const std::string& wanted);

}  // namespace motes
