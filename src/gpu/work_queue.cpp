#include "gpu/work_queue.hpp"

#include <algorithm>

#include "motes/cancel.hpp"

namespace motes {
namespace {

constexpr std::size_t staging_bytes = std::size_t{8} << 20U;

double cost_of_moving(std::size_t bytes) { return static_cast<double>(bytes) / gl::word; }

}  // namespace

void bind(Binding binding, gl::Buffer& buffer) {
  buffer.reserve(0);
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, static_cast<GLuint>(binding), buffer.name());
}

void WorkQueue::spend(double cost) {
  if (gathered_ + cost > budget_) submit();
  gathered_ += cost;
}

void WorkQueue::run(const gl::Program& program, const Workload& work) {
  for_each_slice(work, budget_, [&](const Slice& slice) {
    spend(slice.cost);
    throw_if_canceled();
    program.set("first_group", slice.first_group);
    program.set("first_turn", slice.first_turn);
    program.set("end_turn", slice.end_turn);
    glDispatchCompute(static_cast<GLuint>(slice.groups), 1, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT |
                    GL_UNIFORM_BARRIER_BIT);
  });
}

void WorkQueue::copy(const gl::Buffer& from, std::size_t from_offset, const gl::Buffer& to,
                     std::size_t to_offset, std::size_t bytes) {
  spend(cost_of_moving(bytes));
  glBindBuffer(GL_COPY_READ_BUFFER, from.name());
  glBindBuffer(GL_COPY_WRITE_BUFFER, to.name());
  glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(from_offset),
                      static_cast<GLintptr>(to_offset), static_cast<GLsizeiptr>(bytes));
}

void WorkQueue::zero(const gl::Buffer& buffer, std::size_t bytes) {
  spend(cost_of_moving(bytes));
  buffer.zero(bytes);
}

void WorkQueue::submit() {
  if (gathered_ == 0) return;
  gathered_ = 0;
  std::exchange(running_, gl::Fence::place()).wait();
}

void WorkQueue::finish() {
  submit();
  std::exchange(running_, {}).wait();
  gl::check("stepping");
}

void WorkQueue::read(const gl::Buffer& from, std::size_t offset, std::size_t bytes, void* data) {
  for (std::size_t done = 0; done < bytes; done += staging_bytes) {
    const std::size_t piece = std::min(bytes - done, staging_bytes);
    staging_.reserve(piece, GL_STREAM_READ);
    copy(from, offset + done, staging_, 0, piece);
    finish();
    staging_.read(0, piece, static_cast<std::byte*>(data) + done);
  }
}

void WorkQueue::begin_reading(const gl::Buffer& from, std::size_t bytes) {
  staging_.reserve(bytes, GL_STREAM_READ);
  copy(from, 0, staging_, 0, bytes);
  submit();
}

void WorkQueue::end_reading(std::size_t bytes, void* data) {
  submit();  // It waits for the copy, and not for the work since.
  staging_.read(0, bytes, data);
}

}  // namespace motes
