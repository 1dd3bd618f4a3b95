#include "gpu/gpu_driver.hpp"

#include <algorithm>
#include <deque>

#include "gpu/law_shaders.hpp"
#include "gpu/pass_block.hpp"

namespace motes {
namespace {

/// The storage bindings of the shaders. OpenGL promises eight.
enum Binding : GLuint {
  source_at,
  target_at,
  table_at,
  sums_at,
  starts_at,
  slots_at,
  members_at,
  report_at
};

constexpr std::size_t word = 4;
constexpr std::size_t bins_per_scan_group = 4 * group_size;
/// Drivers need allow no more than 65,535 groups along an axis.
constexpr std::size_t groups_per_line = 32'768;
/// Fewer neighbors per dispatch would spend most of the time on finding them again.
constexpr std::size_t min_slice_size = 64;
constexpr std::size_t max_passes_in_flight = 32;
constexpr GLuint64 nanoseconds_between_cancel_checks = 10'000'000;

/// The buffer `Report` of shaders/grid.glsl.
struct GridReport {
  std::uint32_t unfinished;
  std::uint32_t candidates_low;
  std::uint32_t candidates_high;
};

std::size_t divide_up(std::size_t amount, std::size_t piece) {
  return (amount + piece - 1) / piece;
}

using Fence = std::unique_ptr<std::remove_pointer_t<GLsync>, PFNGLDELETESYNCPROC>;

Fence place_fence() { return {glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), glDeleteSync}; }

/// Unlike glFinish, it can be canceled.
void wait_for(const Fence& fence) {
  do {
    throw_if_canceled();
  } while (glClientWaitSync(fence.get(), GL_SYNC_FLUSH_COMMANDS_BIT,
                            nanoseconds_between_cancel_checks) == GL_TIMEOUT_EXPIRED);
}

struct SharedColumns final : DeviceColumns {
  void await() const override { glWaitSync(copied.get(), 0, GL_TIMEOUT_IGNORED); }

  gl::Buffer storage;
  Fence copied{nullptr, glDeleteSync};
};

class GpuDriver final : public Driver {
 public:
  GpuDriver(const Model& model, Neighbors neighbors, GpuBudget budget)
      : Driver(model),
        neighbors_(neighbors),
        budget_(budget),
        dimensions_(model.info().dimensions),
        columns_(model.info().columns.size()),
        no_particles_(dimensions_, model.info().columns),
        shaders_(model) {}

  void run_checked(const Pass& pass, const Law& law, ParticleStore& particles) override {
    // A buffer loses its content when it grows.
    if (particles.on_device() && state_.size() < state_bytes(law.scratch_columns))
      particles.write();
    if (!particles.on_device() && law.begins_chain) upload(particles.read(), law.scratch_columns);
    write_constants_and_table(pass);
    Work work{pass, law, PassBlock(pass, count_, stride_)};
    const bool uses_grid =
        !pass.links.empty() &&
        std::isfinite(grid_reach(pass, neighbors_, count_, budget_.all_pairs_limit));
    last_written_ = uses_grid && !law.ends_chain ? &sorted_ : &state_;
    if (uses_grid) {
      run_grid(work);
    } else if (law.has_pairs()) {
      run_all_pairs(work);
    } else {
      bind_all(work.block);
      dispatch(use("advance", work), count_);
    }
    moved_on_device(particles, [this](Particles& home) { download(state_, home); });
    limit_passes_in_flight();
  }

  std::vector<double> scratch_means(std::size_t first, std::size_t count) override {
    if (!totals_shader_) {
      const std::string source = "#version 430\n#define GROUP_SIZE " + std::to_string(group_size) +
                                 "u\n" + gl::shader_text("column_totals.comp");
      totals_shader_.emplace(
          std::initializer_list<gl::Program::Stage>{{GL_COMPUTE_SHADER, source}});
    }
    const gl::Program& program = *totals_shader_;
    std::vector<float> totals(stride_ / group_size);
    sums_.reserve(word * totals.size());
    bind(source_at, *last_written_);
    bind(sums_at, sums_);
    program.use();
    glUniform1ui(program["count"], static_cast<GLuint>(count_));
    std::vector<double> means;
    for (std::size_t column = first; column < first + count; ++column) {
      glUniform1ui(program["first_word"], static_cast<GLuint>(state_bytes(column) / word));
      dispatch(program, count_);
      wait_for(place_fence());
      sums_.read(0, word * totals.size(), totals.data());
      means.push_back(total_of(totals) / static_cast<double>(count_));
    }
    return means;
  }

  void finish() override {
    glFinish();
    in_flight_.clear();
    gl::check("stepping");
  }

  std::chrono::duration<double> set_up_time() const override {
    return shaders_.compile_time() + upload_time_;
  }

  std::shared_ptr<const DeviceColumns> share(const ParticleStore& particles) override {
    if (!particles.on_device()) return nullptr;
    auto copy = std::make_shared<SharedColumns>();
    copy->storage.allocate(state_bytes(), nullptr, GL_STREAM_COPY);
    copy_state_to(copy->storage);
    copy->copied = place_fence();
    glFlush();  // Another context waits for the fence, and cannot send it off itself.
    copy->buffer = copy->storage.name();
    copy->stride = stride_;
    return copy;
  }

  Restore back_up(const ParticleStore& particles) override {
    if (!particles.on_device()) return Driver::back_up(particles);
    backup_.reserve(state_bytes());
    copy_state_to(backup_);
    return [this, count = count_](ParticleStore& into) {
      Particles restored = no_particles_;
      restored.resize(count);
      download(backup_, restored);
      into = ParticleStore(std::move(restored));
    };
  }

  double time(const std::function<void()>& work) override {
    const gl::Query query;
    finish();
    glBeginQuery(GL_TIME_ELAPSED, query.name());
    work();
    glEndQuery(GL_TIME_ELAPSED);
    GLuint64 nanoseconds = 0;
    glGetQueryObjectui64v(query.name(), GL_QUERY_RESULT, &nanoseconds);
    return static_cast<double>(nanoseconds) * 1e-9;
  }

  std::size_t memory_bytes() const override {
    std::size_t bytes = 0;
    for (const gl::Buffer* buffer :
         {&table_, &state_, &backup_, &sums_, &sorted_, &starts_, &slots_, &members_})
      bytes += buffer->size();
    return bytes;
  }

 private:
  /// One pass on its way through the shaders.
  struct Work {
    const Pass& pass;
    const Law& law;
    PassBlock block;

    std::size_t sum_bytes() const { return word * sum_fields(law).size(); }
  };

  /// A buffer of particles holds their columns, their ids, and then any scratch columns.
  std::size_t state_bytes(std::size_t scratch_columns = 0) const {
    return word * stride_ * (columns_ + 1 + scratch_columns);
  }

  static std::size_t stride_for(std::size_t count) {
    return divide_up(count, group_size) * group_size;
  }

  void copy_state_to(const gl::Buffer& target) const {
    glBindBuffer(GL_COPY_READ_BUFFER, state_.name());
    glBindBuffer(GL_COPY_WRITE_BUFFER, target.name());
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0,
                        static_cast<GLsizeiptr>(state_bytes()));
  }

  void upload(const Particles& particles, std::size_t scratch_columns) {
    const auto began = std::chrono::steady_clock::now();
    count_ = particles.size();
    stride_ = stride_for(count_);
    state_.reserve(state_bytes(scratch_columns));
    for (std::size_t c = 0; c < columns_; ++c)
      state_.write(word * stride_ * c, word * count_, particles[c].data());
    state_.write(word * stride_ * columns_, word * count_, particles.ids().data());
    upload_time_ += std::chrono::steady_clock::now() - began;
  }

  void download(const gl::Buffer& from, Particles& particles) const {
    const std::size_t column_bytes = word * stride_for(particles.size());
    for (std::size_t c = 0; c < columns_; ++c)
      from.read(column_bytes * c, word * particles.size(), particles[c].data());
    from.read(column_bytes * columns_, word * particles.size(), particles.ids().data());
  }

  void write_constants_and_table(const Pass& pass) {
    constants_.reserve(pass.constants.size() + 16);
    constants_.write(0, pass.constants.size(), pass.constants.data());
    table_.reserve(pass.table ? word * pass.table->values.size() : 0);
    if (pass.table && pass.table != uploaded_table_) {
      table_.write(0, word * pass.table->values.size(), pass.table->values.data());
    }
    uploaded_table_ = pass.table;
  }

  /// Binds everything, with the state as both source and target.
  void bind_all(const PassBlock& block) {
    block_.reserve(sizeof block);
    block_.write(0, sizeof block, &block);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, block_.name());
    glBindBufferBase(GL_UNIFORM_BUFFER, 1, constants_.name());
    bind(source_at, state_);
    bind(target_at, state_);
    bind(table_at, table_);
    bind(sums_at, sums_);
  }

  static void bind(Binding binding, gl::Buffer& buffer) {
    buffer.reserve(0);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer.name());
  }

  const gl::Program& use(const std::string& shader, const Work& work) {
    const bool layered = Layers(work.pass.links).count() > 1;
    const gl::Program& program = shaders_.get(work.law, shader, work.pass.variant, layered);
    program.use();
    return program;
  }

  static void barrier() {
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
  }

  static void dispatch(const gl::Program& program, std::size_t invocations, std::size_t slice = 0,
                       std::size_t splits = 1) {
    throw_if_canceled();
    const std::size_t groups = divide_up(invocations, group_size);
    glUniform1ui(program["slice"], static_cast<GLuint>(slice));
    glDispatchCompute(static_cast<GLuint>(std::min(groups, groups_per_line)),
                      static_cast<GLuint>(divide_up(groups, groups_per_line)),
                      static_cast<GLuint>(splits));
    barrier();
  }

  GridReport read_report() const {
    wait_for(place_fence());
    GridReport report{};
    report_.read(0, sizeof report, &report);
    return report;
  }

  /// Dispatches slices for as long as some particle has neighbors left. Waiting for each costs a
  /// round trip, but bounds every submission however clumped the world, and lets the user cancel.
  void dispatch_slices(const gl::Program& program, std::size_t max_slices) {
    for (std::size_t slice = 0; slice < max_slices; ++slice) {
      dispatch(program, count_, slice);
      if (slice + 1 == max_slices || read_report().unfinished == 0) return;
      report_.zero(sizeof(GridReport::unfinished));
    }
  }

  void run_all_pairs(Work& work) {
    PassBlock& block = work.block;
    // A small scene has too few particles to fill a large chip, so the sources are split as well.
    const std::size_t tiles = stride_ / group_size;
    const std::size_t splits = std::clamp<std::size_t>(budget_.busy_groups / tiles, 1, tiles);
    const std::size_t affordable =
        std::min(budget_.loop_length, budget_.pairs / (stride_ * splits * work.law.pair_cost));
    const std::size_t tiles_each =
        std::clamp<std::size_t>(affordable / group_size, 1, divide_up(tiles, splits));
    block.splits = static_cast<std::uint32_t>(splits);
    block.slice_size = static_cast<std::uint32_t>(tiles_each * group_size);
    sums_.reserve(work.sum_bytes() * stride_ * splits);
    bind_all(block);
    const gl::Program& all_pairs = use("all_pairs", work);
    for (std::size_t slice = 0; slice < divide_up(tiles, tiles_each * splits); ++slice) {
      if (slice > 0) wait_for(place_fence());
      dispatch(all_pairs, count_, slice, splits);
    }
    dispatch(use("advance", work), count_);
    if (census != nullptr) census->add(work.pass, count_ * count_);
  }

  void run_grid(Work& work) {
    PassBlock& block = work.block;
    block.cut_grid(work.pass, dimensions_);
    block.counting = census != nullptr ? 1 : 0;
    const std::size_t affordable =
        std::max(budget_.grid_pairs / (count_ * work.law.pair_cost), min_slice_size);
    block.slice_size = static_cast<std::uint32_t>(std::min(budget_.loop_length, affordable));
    const std::size_t slices = divide_up(count_, block.slice_size);
    report_.reserve(sizeof(GridReport));
    if (slices > 1 || census != nullptr) report_.zero(sizeof(GridReport));
    if (slices > 1) sums_.reserve(work.sum_bytes() * stride_);
    bind_all(block);
    bind(report_at, report_);
    if (work.law.begins_chain) sort(work, slices);

    bind(starts_at, starts_);
    bind(source_at, sorted_);
    bind(target_at, *last_written_);
    if (!work.law.has_pairs()) return dispatch(use("advance", work), count_);
    dispatch_slices(use("grid_pairs", work), slices);
    if (census == nullptr) return;
    const GridReport report = read_report();
    census->add(work.pass, std::uint64_t{report.candidates_high} << 32U | report.candidates_low);
  }

  /// Fills `sorted_` and `starts_`.
  void sort(const Work& work, std::size_t slices) {
    const std::size_t scan_groups = work.block.bins / bins_per_scan_group + 1;
    const std::size_t count_bytes = word * scan_groups * bins_per_scan_group;
    sorted_.reserve(state_bytes(work.law.scratch_columns));
    starts_.reserve(count_bytes + word * scan_groups);
    slots_.reserve(2 * word * stride_);
    members_.reserve(word * stride_);
    bind(starts_at, starts_);
    bind(slots_at, slots_);
    bind(members_at, members_);

    starts_.zero(count_bytes);
    dispatch(use("grid_count", work), count_);
    const gl::Program& scan = use("grid_scan", work);
    dispatch(scan, scan_groups * group_size, 0);
    dispatch(scan, group_size, 1);
    dispatch(use("grid_scatter", work), count_);
    bind(target_at, sorted_);
    dispatch_slices(use("grid_gather", work), slices);
  }

  /// Keeps the queue short, so that a pause or an interrupt does not wait for thousands of steps.
  void limit_passes_in_flight() {
    in_flight_.push_back(place_fence());
    if (in_flight_.size() <= max_passes_in_flight) return;
    wait_for(in_flight_.front());
    in_flight_.pop_front();
  }

  Neighbors neighbors_;
  GpuBudget budget_;
  std::size_t dimensions_;
  std::size_t columns_;
  Particles no_particles_;
  LawShaders shaders_;
  std::optional<gl::Program> totals_shader_;
  std::size_t count_ = 0;
  std::size_t stride_ = 0;
  gl::Buffer block_, constants_, table_, state_, backup_, sums_;
  gl::Buffer sorted_, starts_, slots_, members_, report_;
  gl::Buffer* last_written_ = &state_;  ///< It has the newest scratch columns.
  std::shared_ptr<const LawTable> uploaded_table_;
  std::deque<Fence> in_flight_;
  std::chrono::duration<double> upload_time_{};
};

}  // namespace

std::unique_ptr<Driver> make_gpu_driver(const Model& model, Neighbors neighbors, GpuBudget budget) {
  return std::make_unique<GpuDriver>(model, neighbors, budget);
}

}  // namespace motes
