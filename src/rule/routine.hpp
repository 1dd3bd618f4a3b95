#pragma once

#include <memory>

#include "motes/law.hpp"
#include "rule/stages.hpp"

namespace motes::rule {

struct StageLaw;

/// Some goals of a form, compiled for every backend. It has no state, so threads may share it.
class Routine {
 public:
  Routine() = default;
  Routine(const Form& form, const Goals& goals, Layout layout);

  /// Whether it needs a pass with links.
  bool has_pairs() const;
  /// The one with the largest `Sum`, and so the greatest need of memory.
  const Law& widest_law() const;

  /// Takes the GLSL from its laws if they are beyond `max_shader_cost`.
  void drop_oversized_shaders();

  /// Runs the stages on a backend. `pass` says where the particles are, and gives the table and the
  /// random key.
  void run(std::span<const float> inputs, Pass pass, PassRunner& runner,
           ParticleStore& store) const;
  /// The mean of the tally, right after `run`. On the GPU this waits for the work to end.
  double tally(PassRunner& runner) const;

  /// For a routine without neighbors and averages: runs it on the CPU for the rows from `first` on,
  /// and returns the mean of its tally.
  double run_rows(std::span<const float> inputs, std::uint64_t random_key, Particles& particles,
                  std::size_t first) const;
  /// For a routine without neighbors that changes no particle: its results, computed on the CPU.
  std::vector<float> results(std::span<const float> inputs, const Particles& particles) const;

 private:
  /// Calls `take(law, constants)` for each stage, which returns the means that the stage asks for.
  /// Returns the values of the uniform nodes.
  template <class Take>
  std::vector<float> for_each_stage(std::span<const float> inputs, const Take& take) const;

  std::vector<Node> uniforms_;
  std::vector<NodeId> results_;
  std::vector<std::shared_ptr<StageLaw>> laws_;
  std::size_t tally_column_ = 0;
};

}  // namespace motes::rule
