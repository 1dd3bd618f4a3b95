#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "core/driver.hpp"
#include "motes/scene.hpp"

/// The parts of `check_model`.
namespace motes::check {

/// Sentences about broken contracts, each of them once.
class Problems {
 public:
  template <class... Arguments>
  void add(fmt::format_string<Arguments...> sentence, Arguments&&... arguments) {
    add_sentence(fmt::format(sentence, std::forward<Arguments>(arguments)...));
  }

  bool empty() const { return sentences_.empty(); }
  const std::vector<std::string>& sentences() const { return sentences_; }

 private:
  void add_sentence(std::string sentence);

  std::vector<std::string> sentences_;
};

/// Everything, and with an accelerator the GPU too.
std::vector<std::string> check_scene(const Scene& scene, Accelerator* gpu);

/// What can be seen without running the model.
void check_declarations(const ModelInfo& info, Problems& problems);

/// Takes steps, and looks at each pass and its law before it runs. Returns the world after them.
World check_passes(const Model& model, const World& start, int steps, Problems& problems);

/// What every world must satisfy: its particles, scalars, measures and drawing.
void check_world(const Model& model, const World& world, Problems& problems);

/// That the same world gives the same next ones, however they are computed.
void check_backends(const Model& model, const World& world, Accelerator* gpu, Problems& problems);

/// That parameters and tools behave as they are declared.
void check_edits(const Model& model, const World& world, Problems& problems);

/// The world after some steps with a new stepper, on the CPU unless a runner is given.
World stepped(const Model& model, World world, int steps, PassRunner* runner = nullptr);

inline std::uint64_t hash_of(const World& world) { return world.particles.read().hash(); }

}  // namespace motes::check
