#include "cpu/cpu_driver.hpp"

#include <atomic>
#include <map>
#include <numeric>

#include "core/parallel.hpp"
#include "cpu/sorted_particles.hpp"
#include "cpu/tuner.hpp"
#include "motes/extent.hpp"
#include "motes/roles.hpp"
#include "motes/walls.hpp"

namespace motes {
namespace {

/// Up to this many particles, sorting costs more than it saves.
constexpr std::size_t all_pairs_limit = 64;
constexpr std::size_t extent_samples = 256;
/// Tasks get multiples of the widest vector, so that cutting them leaves no lane idle.
constexpr std::size_t rows_per_bundle = 16;

/// A mean is summed in pieces of this size, so that it does not depend on the number of threads.
constexpr std::size_t rows_per_total = 16384;

/// One of several ways to run a kernel, all of which give the same bits.
struct Method {
  std::optional<std::int64_t> highway_target;  ///< None for the reference kernels.
  bool prefers_quick_sqrt = false;
};

class CpuDriver final : public Driver {
 public:
  CpuDriver(const Model& model, Neighbors neighbors, std::vector<Method> methods)
      : Driver(model),
        methods_(std::move(methods)),
        neighbors_(neighbors),
        sorted_(species_column_of(model.info())) {}

  void run_checked(const Pass& pass, const Law& law, ParticleStore& store) override {
    Particles& particles = store.write();
    if (law.begins_chain) {
      rows_ = particles.size();
      scratch_.resize(std::max(scratch_.size(), rows_ * law.scratch_columns));
    }
    Job job = job_in_place(particles, pass, law);
    if (pass.links.empty()) {
      if (pass.walls && law.ends_chain) read_positions_from_copy(job);
      launch(job, particles);
      return;
    }

    const Layers layers(pass.links);
    if (law.begins_chain)
      sorted_.sort(particles, pass.lead, grid_.emplace(grid_shape(particles, pass, layers)),
                   layers);
    sorted_.feed(job);
    job.grid = &grid_.value();
    job.layers = &layers;
    if (job.species != nullptr && job.has_pair_table()) job.pair_planes = &planes_of(pass.table);
    const std::uint64_t candidates = launch(job, particles);
    if (census != nullptr) census->add(pass, candidates);
  }

  std::vector<double> scratch_means(std::size_t first, std::size_t count) override {
    std::vector<double> means(count);
    std::vector<double> totals((rows_ + rows_per_total - 1) / rows_per_total);
    for (std::size_t c = 0; c < count; ++c) {
      const auto column = std::span(scratch_).subspan((first + c) * rows_, rows_);
      parallel_each(totals.size(), [&](std::size_t piece) {
        const std::size_t begin = piece * rows_per_total;
        totals[piece] = total_of(column.subspan(begin, std::min(rows_per_total, rows_ - begin)));
      });
      means[c] = std::accumulate(totals.begin(), totals.end(), 0.0) / static_cast<double>(rows_);
    }
    return means;
  }

  std::size_t memory_bytes() const override {
    return sizeof(float) * (scratch_.size() + 2 * old_positions_[0].size()) +
           sorted_.memory_bytes();
  }

 private:
  Grid::Shape grid_shape(const Particles& particles, const Pass& pass, const Layers& layers) const {
    const std::optional<Domain> closed = domain_of(pass);
    return {.domain = closed ? *closed : Domain{extent_of(particles, extent_samples)},
            .dimensions = particles.dimensions(),
            .reach = grid_reach(pass, neighbors_, particles.size(), all_pairs_limit),
            .count = particles.size(),
            .layers = layers.count()};
  }

  const PairPlanes& planes_of(const std::shared_ptr<const LawTable>& table) {
    return pair_planes_ && pair_planes_->table() == table.get() ? *pair_planes_
                                                                : pair_planes_.emplace(table);
  }

  Job job_in_place(Particles& particles, const Pass& pass, const Law& law) {
    Job job{.pass = &pass,
            .law = &law,
            .ids = particles.ids().data(),
            .scratch = scratch_.data(),
            .scratch_stride = rows_};
    for (std::size_t c = 0; c < particles.column_count(); ++c)
      job.in.at(c) = job.out.at(c) = particles[c].data();
    return job;
  }

  /// Walls need the old positions, which a job in place overwrites.
  void read_positions_from_copy(Job& job) {
    for (std::size_t axis = 0; axis < old_positions_.size(); ++axis) {
      old_positions_[axis].assign(job.in[axis], job.in[axis] + rows_);
      job.in[axis] = old_positions_[axis].data();
    }
  }

  /// Runs the job by the method that has proved quickest. Returns the number of candidates.
  std::uint64_t launch(Job& job, Particles& particles) {
    const Link link = job.pass->links.empty() ? Link{} : job.pass->links.front();
    const KindOfPass kind{job.law, job.pass->variant, link.mover, link.neighbor};
    Tuner& tuner = tuners_.try_emplace(kind, methods_.size()).first->second;
    const auto [target, prefers_quick_sqrt] = methods_[tuner.way()];
    job.prefers_quick_sqrt = prefers_quick_sqrt;
    const CpuKernels& kernels = *job.law->kernels;
    std::uint64_t candidates = 0;
    tuner.record(time([&, kernel = target ? kernels.vectorized(*target) : kernels.reference] {
      candidates = run_on_all_threads(kernel, job, particles);
    }));
    return candidates;
  }

  static std::uint64_t run_on_all_threads(Kernel kernel, const Job& job, Particles& particles) {
    const std::size_t grain = job.law->has_pairs() ? 4 : 128;
    std::atomic<std::uint64_t> candidates = 0;
    const std::size_t rows = particles.size();
    parallel_for((rows - 1) / rows_per_bundle + 1, grain, [&](std::size_t first, std::size_t last) {
      const std::size_t begin = first * rows_per_bundle;
      const std::size_t end = std::min(rows, last * rows_per_bundle);
      candidates += kernel(job, begin, end);
      if (job.law->ends_chain && job.pass->walls)
        job.pass->walls->deflect(job.in[0], job.in[1], particles, begin, end);
      if (job.law->ends_chain && job.ids != particles.ids().data()) {
        std::copy(job.ids + begin, job.ids + end, &particles.ids()[begin]);
      }
    });
    return candidates;
  }

  /// The law, its variant, and the species of the first link. Such passes take about equally long.
  using KindOfPass = std::tuple<const Law*, int, int, int>;

  std::vector<Method> methods_;
  std::map<KindOfPass, Tuner> tuners_;
  Neighbors neighbors_;
  std::optional<Grid> grid_;
  std::optional<PairPlanes> pair_planes_;
  SortedParticles sorted_;
  std::size_t rows_ = 0;
  std::vector<float> scratch_;  ///< [column][row]
  std::array<std::vector<float>, 2> old_positions_;
};

}  // namespace

std::unique_ptr<Driver> make_cpu_driver(const Model& model, Neighbors neighbors,
                                        const InstructionSet& simd) {
  std::vector<Method> methods{{simd.highway_target}};
  if (simd.has_quick_sqrt) methods.push_back({simd.highway_target, true});
  if (simd.rival_target) methods.push_back({simd.rival_target});
  return std::make_unique<CpuDriver>(model, neighbors, std::move(methods));
}

std::unique_ptr<Driver> make_reference_driver(const Model& model, Neighbors neighbors) {
  return std::make_unique<CpuDriver>(model, neighbors, std::vector<Method>(1));
}

}  // namespace motes
