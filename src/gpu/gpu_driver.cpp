#include "gpu/gpu_driver.hpp"

#include <algorithm>

#include "gpu/gpu_grid.hpp"
#include "motes/walls.hpp"

namespace motes {
namespace {

using gl::word;

/// The uniform block `ScratchTotals` of src/rule/primitives.glsl.
constexpr std::size_t scratch_totals_bytes = 16'384;
/// Covers `advance` of the compiled laws, which do not state their cost.
constexpr double cost_of_advancing = 32;

class GpuDriver final : public Driver {
 public:
  GpuDriver(const Model& model, Neighbors neighbors, GpuBudget budget)
      : Driver(model),
        neighbors_(neighbors),
        budget_(budget),
        dimensions_(model.info().dimensions),
        shaders_(model),
        queue_(static_cast<double>(budget.submission)),
        particles_(model, shaders_, queue_, FrameBuffers(budget.reuses_frame_buffers)),
        grid_(shaders_, queue_, budget.loop_length) {}

  void run_checked(const Pass& pass, const Law& law, ParticleStore& store) override {
    if (DeviceParticles::of(store) == nullptr) upload(store.read());
    particles_.reserve_scratch_columns(law.scratch_columns);
    write_constants_and_table(pass);
    Work work{pass, law, PassBlock(pass, particles_.size(), particles_.stride())};
    const bool uses_grid =
        !pass.links.empty() &&
        std::isfinite(grid_reach(pass, neighbors_, particles_.size(), budget_.all_pairs_limit));
    last_written_ = uses_grid && !law.ends_chain ? &particles_.spare() : &particles_.state();
    const bool meets_walls = pass.walls && law.ends_chain;
    // The walls need the old positions, which the grid's sort leaves in the spare buffer anyway.
    if (meets_walls && !uses_grid)
      queue_.copy(particles_.state(), 0, particles_.spare(), 0, 2 * word * particles_.stride());
    if (uses_grid) {
      run_grid(work);
    } else if (law.has_pairs()) {
      run_all_pairs(work);
    } else {
      bind_all(work.block);
      advance(work);
    }
    if (meets_walls) deflect(pass.walls);
    add_up_scratch_columns(law.first_averaged, law.averaged_columns);
    particles_.hand_to(store);
    queue_.submit();
  }

  std::vector<double> scratch_means(std::size_t first, std::size_t count) override {
    add_up_scratch_columns(first, count);
    std::vector<float> totals(count);
    queue_.read(scratch_totals_, word * first, word * count, totals.data());
    std::vector<double> means(totals.begin(), totals.end());
    for (double& mean : means) mean /= static_cast<double>(particles_.size());
    return means;
  }

  void finish() override { queue_.finish(); }

  std::chrono::duration<double> set_up_time() const override {
    return shaders_.compile_time() + upload_time_;
  }

  Restore back_up(const ParticleStore& store) override {
    if (DeviceParticles::of(store) == nullptr) return Driver::back_up(store);
    return [backup = particles_.back_up()](ParticleStore& into) { into = ParticleStore(backup()); };
  }

  double time(const std::function<void()>& work) override {
    const gl::Query query;
    finish();
    glBeginQuery(GL_TIME_ELAPSED, query.name());
    try {
      work();
    } catch (...) {
      glEndQuery(GL_TIME_ELAPSED);
      throw;
    }
    glEndQuery(GL_TIME_ELAPSED);
    GLuint64 nanoseconds = 0;
    glGetQueryObjectui64v(query.name(), GL_QUERY_RESULT, &nanoseconds);
    return static_cast<double>(nanoseconds) * 1e-9;
  }

  std::size_t memory_bytes() const override {
    return particles_.memory_bytes() + grid_.memory_bytes() + table_.size() + sums_.size() +
           walls_.size();
  }

 private:
  /// One pass on its way through the shaders.
  struct Work {
    const Pass& pass;
    const Law& law;
    PassBlock block;

    std::size_t sum_words() const { return sum_fields(law).size(); }
    /// Of loading, advancing and storing a particle. A law may loop over a table without species.
    double particle_cost() const {
      const std::size_t table =
          pass.table && pass.table->species == 0 ? pass.table->values.size() : 0;
      return cost_of_advancing +
             static_cast<double>(law.particle_cost + law.columns + law.scratch_columns + table +
                                 sum_words() * block.splits);
    }
  };

  void upload(const Particles& particles) {
    const auto began = std::chrono::steady_clock::now();
    particles_.upload(particles, 0);
    upload_time_ += std::chrono::steady_clock::now() - began;
  }

  void write_constants_and_table(const Pass& pass) {
    constants_.reserve(pass.constants.size() + 16, GL_DYNAMIC_DRAW);
    constants_.write(0, pass.constants.size(), pass.constants.data());
    if (pass.table && pass.table != uploaded_table_) {
      table_.reserve(word * pass.table->values.size(), GL_STATIC_DRAW);
      table_.write(0, word * pass.table->values.size(), pass.table->values.data());
      uploaded_table_ = pass.table;
    }
  }

  /// Binds everything, with the state as both source and target.
  void bind_all(const PassBlock& block) {
    block_.reserve(sizeof block, GL_DYNAMIC_DRAW);
    block_.write(0, sizeof block, &block);
    scratch_totals_.reserve(scratch_totals_bytes);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, block_.name());
    glBindBufferBase(GL_UNIFORM_BUFFER, 1, constants_.name());
    glBindBufferBase(GL_UNIFORM_BUFFER, 2, scratch_totals_.name());
    bind(Binding::source, particles_.state());
    bind(Binding::target, particles_.state());
    bind(Binding::table, table_);
    bind(Binding::sums, sums_);
  }

  void advance(const Work& work) {
    queue_.run(shaders_.use("advance", work.law, work.pass),
               {.rows = particles_.size(), .row_cost = work.particle_cost()});
  }

  void run_all_pairs(Work& work) {
    // A small scene has too few particles to fill a large chip, so the sources are split as well.
    const std::size_t tiles = divide_up(particles_.size(), group_size);
    const std::size_t splits = std::clamp<std::size_t>(budget_.busy_groups / tiles, 1, tiles);
    const std::size_t invocations = tiles * splits * group_size;
    const std::size_t affordable =
        std::min(budget_.round_length, budget_.round_pairs / (invocations * work.law.pair_cost));
    const std::size_t tiles_each = divide_up(tiles, splits);
    work.block.splits = static_cast<std::uint32_t>(splits);
    sums_.reserve(word * work.sum_words() * particles_.stride() * splits);
    bind_all(work.block);
    const std::size_t round =
        group_size * std::clamp<std::size_t>(affordable / group_size, 1, tiles_each);
    const std::array loop{
        static_cast<std::uint32_t>(divide_up(tiles_each * group_size, round) * round)};
    queue_.run(shaders_.use("all_pairs", work.law, work.pass),
               {.rows = invocations,
                .row_cost = static_cast<double>(work.law.columns + work.sum_words()),
                .turn_cost = static_cast<double>(work.law.pair_cost),
                .longest_loops = loop,
                .turns_per_slice = round});
    advance(work);
    if (census != nullptr) census->add(work.pass, particles_.size() * particles_.size());
  }

  void run_grid(Work& work) {
    work.block.cut_grid(work.pass, dimensions_);
    work.block.counting = census != nullptr ? 1 : 0;
    // Only a clump needs these, but it forms in an ordinary step, which has no backup to return to
    // if memory runs out.
    sums_.reserve(word * work.sum_words() * particles_.stride());
    bind_all(work.block);
    if (work.law.begins_chain)
      grid_.sort(particles_, work.block, Layers(work.pass.links).count() > 1);
    bind(Binding::source, particles_.spare());
    bind(Binding::target, *last_written_);
    if (!work.law.has_pairs()) return advance(work);

    const Workload pairs = grid_.pair_work(work.block, work.particle_cost(), work.law.pair_cost);
    grid_.bind_for_pairs();
    queue_.run(shaders_.use("grid_pairs", work.law, work.pass), pairs);
    if (census != nullptr) census->add(work.pass, grid_.candidates());
  }

  void deflect(const std::shared_ptr<const Walls>& walls) {
    if (walls != uploaded_walls_) {
      walls_.reserve(walls->table().size_bytes(), GL_STATIC_DRAW);
      walls_.write(0, walls->table().size_bytes(), walls->table().data());
      uploaded_walls_ = walls;
    }
    const gl::Program& program = shaders_.use("walls");
    program.set("count", particles_.size());
    program.set("stride", particles_.stride());
    bind(Binding::source, particles_.spare());
    bind(Binding::table, walls_);
    bind(Binding::sums, particles_.state());
    queue_.run(program,
               {.rows = particles_.size(), .row_cost = static_cast<double>(walls->max_tests())});
  }

  void add_up_scratch_columns(std::size_t first, std::size_t count) {
    if (count == 0) return;
    const gl::Program& program = shaders_.use("column_totals");
    const std::size_t rows = particles_.size();
    sums_.reserve(word * particles_.stride() / group_size);
    bind(Binding::source, *last_written_);
    bind(Binding::sums, sums_);
    bind(Binding::starts, scratch_totals_);
    program.set("count", rows);
    for (std::size_t column = first; column < first + count; ++column) {
      program.set("first_word", particles_.stride() * (particles_.words() + column));
      program.set("result", column);
      program.set("of_groups", false);
      queue_.run(program, {.rows = rows, .row_cost = 2});
      program.set("of_groups", true);
      queue_.run(program, {.rows = group_size, .row_cost = static_cast<double>(rows) / group_size});
    }
  }

  Neighbors neighbors_;
  GpuBudget budget_;
  std::size_t dimensions_;
  ComputeShaders shaders_;
  WorkQueue queue_;
  GpuParticles particles_;
  GpuGrid grid_;
  gl::Buffer block_, constants_, table_, sums_, scratch_totals_, walls_;
  gl::Buffer* last_written_ = nullptr;  ///< It has the newest scratch columns.
  std::shared_ptr<const LawTable> uploaded_table_;
  std::shared_ptr<const Walls> uploaded_walls_;
  std::chrono::duration<double> upload_time_{};
};

}  // namespace

std::unique_ptr<Driver> make_gpu_driver(const Model& model, Neighbors neighbors, GpuBudget budget) {
  return std::make_unique<GpuDriver>(model, neighbors, budget);
}

}  // namespace motes
