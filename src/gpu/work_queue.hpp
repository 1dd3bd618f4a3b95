#pragma once

#include "gpu/gl.hpp"
#include "gpu/slices.hpp"

namespace motes {

/// The storage bindings of the compute shaders. OpenGL promises eight.
enum class Binding : GLuint { source, target, table, sums, starts, slots, members, survey };

void bind(Binding binding, gl::Buffer& buffer);

/// Hands work to the GPU in submissions of bounded cost, since a graphics driver resets a card that
/// is busy with one for too long. The host is never more than one submission ahead, so nothing
/// waits for more than two.
class WorkQueue {
 public:
  /// `budget` is the cost of one submission, in the unit of slices.hpp.
  explicit WorkQueue(double budget) : budget_(budget) {}

  /// Runs the program that is in use. It may throw Canceled between two dispatches.
  void run(const gl::Program& program, const Workload& work);
  void copy(const gl::Buffer& from, std::size_t from_offset, const gl::Buffer& to,
            std::size_t to_offset, std::size_t bytes);
  void zero(const gl::Buffer& buffer, std::size_t bytes);

  /// Sends off what has gathered, and waits for the submission before that.
  void submit();
  /// Waits for all work. Throws DeviceFailure if any of it has failed.
  void finish();

  /// Reads through a staging buffer, since a driver may move a buffer that is read to main memory.
  void read(const gl::Buffer& from, std::size_t offset, std::size_t bytes, void* data);
  /// Reads a few bytes in two halves, so that the GPU has the work in between to do meanwhile.
  void begin_reading(const gl::Buffer& from, std::size_t bytes);
  void end_reading(std::size_t bytes, void* data);

 private:
  void spend(double cost);

  double budget_;
  double gathered_ = 0;  ///< The cost of what has not been submitted.
  gl::Fence running_;
  gl::Buffer staging_;
};

}  // namespace motes
