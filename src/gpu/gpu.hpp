#pragma once

#include <functional>

#include "core/driver.hpp"
#include "gpu/gl_capabilities.hpp"

namespace motes {

/// OpenGL compute as an accelerator. It asks for a context only when first needed, so that runs on
/// the CPU never load a graphics driver.
class Gpu final : public Accelerator {
 public:
  /// `activate` makes a context current on the calling thread, or throws.
  explicit Gpu(std::function<void()> activate) : activate_(std::move(activate)) {}

  std::optional<std::string> unavailable_reason() override;
  bool is_hardware() override { return capabilities_.is_hardware; }
  std::string renderer() override { return capabilities_.renderer; }
  std::size_t capacity(const Model& model) override;
  std::unique_ptr<Driver> make_driver(const Model& model, Neighbors neighbors) override;

 private:
  std::function<void()> activate_;
  std::optional<std::string> unavailable_reason_;
  GlCapabilities capabilities_;
};

}  // namespace motes
