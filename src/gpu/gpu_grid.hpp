#pragma once

#include "gpu/gpu_particles.hpp"
#include "gpu/pass_block.hpp"

namespace motes {

/// Sorts the particles into the bins of shaders/grid.glsl, and finds out how much work their pairs
/// will be. That survey is all that a step reads back.
class GpuGrid {
 public:
  GpuGrid(ComputeShaders& shaders, WorkQueue& queue, std::size_t loop_length)
      : shaders_(shaders), queue_(queue), loop_length_(loop_length) {}

  /// Fills the particles' spare buffer. The block must be bound.
  void sort(GpuParticles& particles, const PassBlock& block, bool layered);
  /// Binds what grid_pairs.comp needs of the last sort.
  void bind_for_pairs();
  /// The work of that shader, for a law with these costs.
  Workload pair_work(const PassBlock& block, double particle_cost, std::size_t pair_cost) const;
  /// Of all particles in the last sort, if its block asked for counting.
  std::uint64_t candidates() const {
    return std::uint64_t{survey_.candidates_high} << 32U | survey_.candidates_low;
  }
  std::size_t memory_bytes() const { return starts_.size() + slots_.size() + members_.size(); }

 private:
  /// The buffer `Survey` of shaders/grid.glsl.
  struct Survey {
    std::array<std::uint32_t, survey_chunks> largest_bin;
    std::array<std::uint32_t, survey_chunks> most_candidates;
    std::uint32_t candidates_low;
    std::uint32_t candidates_high;
  };

  void gather(GpuParticles& particles, const PassBlock& block);

  ComputeShaders& shaders_;
  WorkQueue& queue_;
  std::size_t loop_length_;
  gl::Buffer starts_, slots_, members_, survey_buffer_;
  Survey survey_{};
};

}  // namespace motes
