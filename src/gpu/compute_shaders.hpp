#pragma once

#include <chrono>
#include <map>
#include <vector>

#include "gpu/gl.hpp"
#include "motes/model.hpp"

namespace motes {

/// The names in the law's `Sum`; none for a law without pairs.
std::vector<std::string> sum_fields(const Law& law);

/// The stepping's compute shaders in shaders/ for one model, each compiled on first use.
class ComputeShaders {
 public:
  explicit ComputeShaders(const Model& model) : model_(model) {}

  /// Begins to use one that needs no law. `layered` says whether the pass's links name species.
  const gl::Program& use(const std::string& name, bool layered = false);
  /// Begins to use one joined to the law of a pass. It stays valid until another law is asked for.
  const gl::Program& use(const std::string& name, const Law& law, const Pass& pass);
  std::chrono::duration<double> compile_time() const { return compile_time_; }

 private:
  struct Key {
    std::string name;
    bool layered;
    int variant;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison's 0 for a pointer.
    auto operator<=>(const Key&) const = default;
  };
  using Programs = std::map<Key, gl::Program>;

  const gl::Program& use(Programs& programs, const Key& key, const Law* law);
  std::string source_of(const Key& key, const Law* law) const;

  const Model& model_;
  Programs without_law_;
  /// By the law's source, since a generated law is made anew whenever a parameter changes.
  std::map<std::string, Programs, std::less<>> by_law_;
  std::chrono::duration<double> compile_time_{};
};

}  // namespace motes
