#include "gpu/gpu_particles.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/driver.hpp"

namespace motes {
namespace {

using gl::word;

/// Of pushing a particle with one image of the brush, which takes a root and two long divisions.
constexpr double cost_per_brush_image = 8;

/// The least number whose rounded root is at least `radius`. Comparing a squared distance with it
/// decides as the CPU does, which compares the root.
float square_of(float radius) {
  if (!(radius > 0)) return 0;
  float square = radius * radius;
  while (std::sqrt(square) < radius) square = std::nextafter(square, INFINITY);
  while (std::sqrt(std::nextafter(square, 0.0f)) >= radius) square = std::nextafter(square, 0.0f);
  return square;
}

void describe(const gl::Program& program, const ColumnEquals& equal) {
  program.set("column", equal.column);
  glUniform1f(program["value"], equal.value);
}

void describe(const gl::Program& program, const WithinBrush& brush) {
  const auto centers = static_cast<GLint>(brush.centers.size());
  glUniform3fv(program["centers"], centers, &brush.centers.front().x);
  glUniform1i(program["center_count"], centers);
  glUniform3fv(program["ray"], 1, &brush.ray.x);
  glUniform1f(program["radius2"], square_of(brush.radius));
}

void describe(const gl::Program& program, const OutsideBox& outside) {
  glUniform3fv(program["box_min"], 1, &outside.box.min.x);
  glUniform3fv(program["box_max"], 1, &outside.box.max.x);
}

void select(const gl::Program& program, const Selection& selection, bool inverted) {
  glUniform1i(program["selection"], static_cast<GLint>(selection.index()));
  program.set("inverted", inverted);
  std::visit([&](const auto& each) { describe(program, each); }, selection);
}

/// Where a column begins. The one after the last is that of the ids.
template <class AnyParticles>
auto* words_of(AnyParticles& particles, std::size_t column) {
  using Word = std::conditional_t<std::is_const_v<AnyParticles>, const std::byte, std::byte>;
  return column < particles.column_count() ? reinterpret_cast<Word*>(particles[column].data())
                                           : reinterpret_cast<Word*>(particles.ids().data());
}

}  // namespace

GpuParticles::GpuParticles(const Model& model, ComputeShaders& shaders, WorkQueue& queue,
                           FrameBuffers frames)
    : shaders_(shaders),
      queue_(queue),
      no_particles_(model.info().dimensions, model.info().columns),
      scratch_columns_(model.info().law->scratch_columns),
      frames_(std::move(frames)) {}

std::size_t GpuParticles::state_bytes(std::size_t stride) const {
  return word * stride * (words() + scratch_columns_);
}

std::size_t GpuParticles::memory_bytes() const {
  return state_.size() + spare_.size() + backup_.size() + tally_.size();
}

gl::Buffer& GpuParticles::spare() {
  spare_.reserve(state_bytes(stride_));
  return spare_;
}

void GpuParticles::reserve_rows(std::size_t rows) {
  const std::size_t stride =
      rows <= stride_ ? stride_
                      : divide_up(rows + std::min(rows, max_spare_rows), group_size) * group_size;
  if (stride == stride_ && state_.size() >= state_bytes(stride)) return;
  gl::Buffer larger;
  larger.reserve(state_bytes(stride));
  copy_rows(larger, stride);
  state_ = std::move(larger);
  stride_ = stride;
}

void GpuParticles::reserve_scratch_columns(std::size_t columns) {
  scratch_columns_ = std::max(scratch_columns_, columns);
  reserve_rows(count_);
}

void GpuParticles::copy_rows(const gl::Buffer& to, std::size_t to_stride) {
  for (std::size_t c = 0; c < words() && count_ > 0; ++c)
    queue_.copy(state_, word * stride_ * c, to, word * to_stride * c, word * count_);
}

void GpuParticles::upload(const Particles& particles, std::size_t first) {
  count_ = first;
  // Columns that have become far too long would be a waste in every buffer that is like them.
  if (first == 0 && stride_ > 2 * (particles.size() + max_spare_rows)) {
    stride_ = 0;
    spare_ = {};
    backup_ = {};
  }
  reserve_rows(particles.size());
  for (std::size_t c = 0; c < words(); ++c) {
    state_.write(word * (stride_ * c + first), word * (particles.size() - first),
                 words_of(particles, c) + word * first);
  }
  count_ = particles.size();
}

void GpuParticles::read_rows(const gl::Buffer& from, std::size_t stride, std::size_t rows,
                             Particles& into) {
  for (std::size_t c = 0; c < words(); ++c)
    queue_.read(from, word * stride * c, word * rows, words_of(into, c));
}

void GpuParticles::download(Particles& particles) { read_rows(state_, stride_, count_, particles); }

/// The columns lie end to end, so one round trip gets them all.
Particles GpuParticles::read_spare(std::size_t rows) {
  std::vector<std::byte> bytes(word * rows * words());
  queue_.read(spare_, 0, bytes.size(), bytes.data());
  Particles particles = no_particles_;
  particles.resize(rows);
  for (std::size_t c = 0; c < words(); ++c)
    std::memcpy(words_of(particles, c), &bytes[word * rows * c], word * rows);
  return particles;
}

std::function<Particles()> GpuParticles::back_up() {
  backup_.reserve(word * stride_ * words());
  copy_rows(backup_, stride_);
  return [this, rows = count_, stride = stride_] {
    Particles particles = no_particles_;
    particles.resize(rows);
    read_rows(backup_, stride, rows, particles);
    return particles;
  };
}

std::shared_ptr<const DeviceColumns> GpuParticles::share(const std::set<std::size_t>& columns) {
  return frames_.copy(queue_, state_, columns, stride_, count_);
}

/// Binds the state as the source, and the spare buffer as the target.
const gl::Program& GpuParticles::use(const char* shader, std::size_t other_stride) {
  const gl::Program& program = shaders_.use(shader);
  program.set("count", count_);
  program.set("stride", stride_);
  program.set("other_stride", other_stride);
  bind(Binding::source, state_);
  bind(Binding::target, spare_);
  bind(Binding::starts, tally_);
  return program;
}

Workload GpuParticles::for_each_row(const Selection& selection) const {
  const auto* brush = std::get_if<WithinBrush>(&selection);
  const auto images = static_cast<double>(brush != nullptr ? brush->centers.size() : 1);
  return {.rows = count_, .row_cost = static_cast<double>(words()) + images * cost_per_brush_image};
}

GpuParticles::Tally GpuParticles::tally(const Selection& selection, bool inverted) {
  tally_.reserve(sizeof(Tally) + word * stride_ / group_size);
  queue_.zero(tally_, sizeof(Tally));
  const gl::Program& program = use("rows_count");
  select(program, selection, inverted);
  queue_.run(program, for_each_row(selection));
  Tally tally;
  queue_.read(tally_, 0, sizeof tally, &tally);
  return tally;
}

/// After `tally`, fills the spare buffer with the rows that it has counted.
void GpuParticles::compact(const Selection& selection, bool inverted, std::size_t to_stride) {
  queue_.run(use("rows_scan"),
             {.rows = group_size, .row_cost = static_cast<double>(count_) / group_size});
  const gl::Program& program = use("rows_compact", to_stride);
  select(program, selection, inverted);
  program.set("notes_rows", !inverted);
  queue_.run(program, for_each_row(selection));
}

std::uint32_t GpuParticles::highest_id() { return tally(ColumnEquals{0, NAN}, false).highest_id; }

std::size_t GpuParticles::count(const Selection& selection) {
  return tally(selection, false).selected;
}

void GpuParticles::erase(const Selection& selection) {
  const std::size_t kept = tally(selection, true).selected;
  if (kept == count_) return;
  spare();
  compact(selection, true, stride_);
  std::swap(state_, spare_);
  count_ = kept;
}

void GpuParticles::push(const WithinBrush& brush, float strength) {
  const gl::Program& program = use("rows_push");
  bind(Binding::target, state_);
  describe(program, brush);
  glUniform1f(program["radius"], brush.radius);
  glUniform1f(program["strength"], strength);
  queue_.run(program, for_each_row(brush));
}

Particles GpuParticles::fetch(const Selection& selection) {
  const std::size_t rows = count(selection);
  if (rows == 0) return no_particles_;
  spare_.reserve(word * rows * (words() + 1));
  compact(selection, false, rows);
  return read_spare(rows);
}

void GpuParticles::put_back(const Particles& fetched) {
  const std::size_t rows = fetched.size();
  for (std::size_t c = 0; c < words(); ++c)
    spare_.write(word * rows * c, word * rows, words_of(fetched, c));
  const gl::Program& program = use("rows_put_back", rows);
  bind(Binding::source, spare_);
  bind(Binding::target, state_);
  queue_.run(program, {.rows = rows, .row_cost = static_cast<double>(words())});
}

Particles GpuParticles::sample(std::size_t count) {
  spare_.reserve(word * count * words());
  queue_.run(use("rows_sample", count), {.rows = count, .row_cost = static_cast<double>(words())});
  return read_spare(count);
}

}  // namespace motes
