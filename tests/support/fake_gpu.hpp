#pragma once

#include "cpu/cpu_driver.hpp"

namespace motes::test {

/// Whatever kind of GPU a test needs, on any machine. It steps like the reference backend.
struct FakeGpu : Accelerator {
  std::string name = "Fake GPU";
  bool hardware = true;
  std::size_t max_count = max_particles;

  std::optional<std::string> unavailable_reason() override { return std::nullopt; }
  bool is_hardware() override { return hardware; }
  std::string renderer() override { return name; }
  std::size_t capacity(const Model& /*model*/) override { return max_count; }
  std::unique_ptr<Driver> make_driver(const Model& model, Neighbors neighbors) override {
    return make_reference_driver(model, neighbors);
  }
};

}  // namespace motes::test
