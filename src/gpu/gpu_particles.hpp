#pragma once

#include "core/device_particles.hpp"
#include "gpu/compute_shaders.hpp"
#include "gpu/frame_buffers.hpp"
#include "gpu/work_queue.hpp"

namespace motes {

/// The particles in a buffer: their columns, their ids, and then any scratch columns, each `stride`
/// words long. Whatever runs out of memory throws DeviceFailure before it changes them.
class GpuParticles final : public DeviceParticles {
 public:
  /// A column has room for up to so many more rows, so that adding some seldom needs a new buffer.
  static constexpr std::size_t max_spare_rows = 32'768;

  GpuParticles(const Model& model, ComputeShaders& shaders, WorkQueue& queue, FrameBuffers frames);

  std::size_t size() const override { return count_; }
  void upload(const Particles& particles, std::size_t first) override;
  void download(Particles& particles) override;
  std::uint32_t highest_id() override;
  std::size_t count(const Selection& selection) override;
  void erase(const Selection& selection) override;
  void push(const WithinBrush& brush, float strength) override;
  Particles fetch(const Selection& selection) override;
  void put_back(const Particles& fetched) override;
  Particles sample(std::size_t count) override;
  std::shared_ptr<const DeviceColumns> share(const std::set<std::size_t>& columns) override;

  void reserve_scratch_columns(std::size_t columns);
  /// Copies the particles within the GPU. The result downloads that copy, until the next call.
  std::function<Particles()> back_up();

  gl::Buffer& state() { return state_; }
  /// A second buffer like the state, for the sorted rows. It keeps nothing from step to step.
  gl::Buffer& spare();
  std::size_t stride() const { return stride_; }
  /// Of a row, with its id and without the scratch columns.
  std::size_t words() const { return no_particles_.column_count() + 1; }
  std::size_t memory_bytes() const;

 private:
  /// The start of the buffer `Tally` of shaders/rows.glsl.
  struct Tally {
    std::uint32_t selected = 0;
    std::uint32_t highest_id = 0;
  };

  std::size_t state_bytes(std::size_t stride) const;
  void reserve_rows(std::size_t rows);
  void copy_rows(const gl::Buffer& to, std::size_t to_stride);
  void read_rows(const gl::Buffer& from, std::size_t stride, std::size_t rows, Particles& into);
  Particles read_spare(std::size_t rows);

  const gl::Program& use(const char* shader, std::size_t other_stride = 0);
  Workload for_each_row(const Selection& selection) const;
  Tally tally(const Selection& selection, bool inverted);
  void compact(const Selection& selection, bool inverted, std::size_t to_stride);

  ComputeShaders& shaders_;
  WorkQueue& queue_;
  Particles no_particles_;
  std::size_t count_ = 0;
  std::size_t stride_ = 0;
  std::size_t scratch_columns_;
  gl::Buffer state_, spare_, backup_, tally_;
  FrameBuffers frames_;
};

}  // namespace motes
