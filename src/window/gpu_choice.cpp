#include "window/gpu_choice.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "motes/error.hpp"

namespace motes {

std::vector<std::string> gpu_labels(const std::vector<GraphicsDevice>& devices) {
  std::vector<std::string> labels;
  labels.reserve(devices.size());
  for (const GraphicsDevice& device : devices)
    labels.push_back(fmt::format("{}: {}", labels.size() + 1, device.name));
  return labels;
}

std::vector<std::string> lasting_gpu_labels(const std::vector<GraphicsDevice>& devices) {
  std::vector<std::string> labels = gpu_labels(devices);
  for (std::string& label : labels) label = label.substr(0, label.find(" ("));
  return labels;
}

const GraphicsDevice& gpu_called(const std::string& wanted,
                                 const std::vector<GraphicsDevice>& devices) {
  const std::vector<std::string> labels = gpu_labels(devices);
  const bool is_number = wanted.size() == 1 && wanted[0] >= '0' && wanted[0] <= '9';
  std::vector<std::size_t> matches;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (is_number ? labels[i].starts_with(wanted + ":")
                  : lowercase(labels[i]).find(lowercase(wanted)) != std::string::npos)
      matches.push_back(i);
  }
  if (matches.size() == 1) return devices[matches[0]];
  throw InputError(fmt::format("{} names {}; this computer has {}", in_quotes(wanted),
                               matches.empty() ? "no GPU" : "several GPUs",
                               labels.empty() ? "none" : joined(labels, "; ")));
}

std::string choose_gpu(const std::string& wanted) {
  if (lowercase(wanted) == "auto") return {};
  const std::vector<GraphicsDevice> devices = graphics_devices();
  const GraphicsDevice& device = gpu_called(wanted, devices);
  prefer_graphics_device(device);
  return device.name;
}

}  // namespace motes
