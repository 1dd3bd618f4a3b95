#pragma once

#include <chrono>
#include <map>

#include "gpu/gl.hpp"
#include "motes/model.hpp"

namespace motes {

/// Invocations in a work group of any compute shader, and particles in a tile.
inline constexpr std::size_t group_size = 256;

/// The names in the law's `Sum`; none for a law without pairs.
std::vector<std::string> sum_fields(const Model& model);

/// The compute shaders of shaders/, each joined to a model's law and compiled on first use.
class LawShaders {
 public:
  explicit LawShaders(const Model& model) : model_(model) {}

  const gl::Program& get(const std::string& name, int variant, bool layered);
  std::chrono::duration<double> compile_time() const { return compile_time_; }

 private:
  const Model& model_;
  std::map<std::tuple<std::string, int, bool>, gl::Program> programs_;
  std::chrono::duration<double> compile_time_{};
};

}  // namespace motes
