#pragma once

#include <chrono>
#include <map>

#include "gpu/gl.hpp"
#include "motes/model.hpp"

namespace motes {

/// Invocations in a work group of any compute shader, and particles in a tile.
inline constexpr std::size_t group_size = 256;

/// The names in the law's `Sum`; none for a law without pairs.
std::vector<std::string> sum_fields(const Law& law);

/// The compute shaders of shaders/, each joined to one of a model's laws and compiled on first use.
class LawShaders {
 public:
  explicit LawShaders(const Model& model) : model_(model) {}

  /// The program stays valid until another law is asked for.
  const gl::Program& get(const Law& law, const std::string& name, int variant, bool layered);
  std::chrono::duration<double> compile_time() const { return compile_time_; }

 private:
  using Programs = std::map<std::tuple<std::string, int, bool>, gl::Program>;

  const Model& model_;
  /// By the law's source, since a generated law is made anew whenever a parameter changes.
  std::map<std::string, Programs, std::less<>> programs_;
  std::chrono::duration<double> compile_time_{};
};

}  // namespace motes
