#include "cpu/cpu_driver.hpp"

#include <atomic>
#include <numeric>

#include "core/bin_sort.hpp"
#include "core/parallel.hpp"
#include "cpu/job.hpp"
#include "motes/extent.hpp"
#include "motes/roles.hpp"

namespace motes {
namespace {

/// Up to this many particles, sorting costs more than it saves.
constexpr std::size_t all_pairs_limit = 64;
constexpr std::size_t extent_samples = 256;
/// Tasks get multiples of the widest vector, so that cutting them leaves no lane idle.
constexpr std::size_t rows_per_bundle = 16;

/// A mean is summed in pieces of this size, so that it does not depend on the number of threads.
constexpr std::size_t rows_per_total = 16384;

class CpuDriver final : public Driver {
 public:
  /// Without a target of Highway's, it runs the reference kernels.
  CpuDriver(const Model& model, Neighbors neighbors, std::optional<std::int64_t> simd_target)
      : Driver(model),
        simd_target_(simd_target),
        neighbors_(neighbors),
        species_column_(species_column_of(model.info())),
        sorted_(model.info().dimensions, model.info().columns.size()) {}

  void run_checked(const Pass& pass, const Law& law, ParticleStore& store) override {
    Particles& particles = store.write();
    if (law.begins_chain) {
      rows_ = particles.size();
      scratch_.resize(std::max(scratch_.size(), rows_ * law.scratch_columns));
    }
    if (pass.links.empty()) {
      launch(job_between(particles, particles, pass, law), particles);
      return;
    }

    const Layers layers(pass.links);
    if (law.begins_chain)
      sort(particles, pass, grid_.emplace(grid_shape(particles, pass, layers)), layers);
    Job job = job_between(sorted_, particles, pass, law);
    job.grid = &grid_.value();
    job.layers = &layers;
    job.bin_starts = sort_.starts();
    job.seen = seen_positions(sorted_, pass.lead, 0, 0);
    job.species = species_column_ ? species_.data() : nullptr;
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
    const std::size_t columns =
        sorted_.size() * (sorted_.column_count() + 1) + ahead_[0].size() * sorted_.dimensions();
    return sizeof(float) * (columns + scratch_.size()) + species_.size() + sort_.memory_bytes();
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

  Job job_between(const Particles& from, Particles& to, const Pass& pass, const Law& law) {
    Job job{.pass = &pass,
            .law = &law,
            .ids = from.ids().data(),
            .scratch = scratch_.data(),
            .scratch_stride = rows_};
    for (std::size_t c = 0; c < from.column_count(); ++c) {
      job.in.at(c) = from[c].data();
      job.out.at(c) = to[c].data();
    }
    return job;
  }

  /// Returns the number of candidates.
  std::uint64_t launch(const Job& job, Particles& particles) const {
    const CpuKernels& kernels = *job.law->kernels;
    const Kernel kernel = simd_target_ ? kernels.vectorized(*simd_target_) : kernels.reference;
    const std::size_t grain = job.law->has_pairs() ? 4 : 128;
    std::atomic<std::uint64_t> candidates = 0;
    const std::size_t rows = particles.size();
    parallel_for((rows - 1) / rows_per_bundle + 1, grain, [&](std::size_t first, std::size_t last) {
      const std::size_t begin = first * rows_per_bundle;
      const std::size_t end = std::min(rows, last * rows_per_bundle);
      candidates += kernel(job, begin, end);
      if (job.law->ends_chain && job.ids != particles.ids().data()) {
        std::copy(job.ids + begin, job.ids + end, &particles.ids()[begin]);
      }
    });
    return candidates;
  }

  /// The columns that say where neighbors see the particles, computed from `begin` to `end`.
  std::array<const float*, 3> seen_positions(const Particles& particles, float lead,
                                             std::size_t begin, std::size_t end) {
    std::array<const float*, 3> seen{};
    for (std::size_t axis = 0; axis < particles.dimensions(); ++axis) {
      const float* position = particles[axis].data();
      const float* velocity = particles[particles.dimensions() + axis].data();
      float* ahead = ahead_[axis].data();
      seen[axis] = lead == 0 ? position : ahead;
      if (lead == 0) continue;
      for (std::size_t row = begin; row < end; ++row)
        ahead[row] = position[row] + lead * velocity[row];
    }
    return seen;
  }

  /// Fills `sorted_`. Particles are binned where they are seen, so a lead needs no wider search.
  void sort(const Particles& particles, const Pass& pass, const Grid& grid, const Layers& layers) {
    // The kernel loads whole vectors, also at the very end.
    const std::size_t padded = particles.size() + rows_per_bundle;
    sorted_.resize(padded);
    species_.resize(species_column_ ? padded : 0);
    for (std::size_t axis = 0; axis < particles.dimensions(); ++axis) {
      ahead_[axis].resize(pass.lead == 0 ? 0 : padded);
    }
    const auto locate = [&](std::size_t begin, std::size_t end, std::uint32_t* bins) {
      grid.locate(seen_positions(particles, pass.lead, begin, end), begin, end, bins);
      if (layers.count() == 1) return;
      const auto species = particles[species_column_.value()];
      for (std::size_t row = begin; row < end; ++row) {
        bins[row] += static_cast<std::uint32_t>(layers.of(static_cast<int>(species[row])) *
                                                grid.bins_per_layer());
      }
    };
    const auto gather = [&](std::size_t begin, std::size_t end) {
      const std::uint32_t* order = sort_.order().data();
      const auto copy = [&](const auto* from, auto* to) {
#pragma GCC unroll 8
        for (std::size_t row = begin; row < end; ++row) to[row] = from[order[row]];
      };
      for (std::size_t c = 0; c < particles.column_count(); ++c) {
        copy(particles[c].data(), sorted_[c].data());
      }
      copy(particles.ids().data(), sorted_.ids().data());
      seen_positions(sorted_, pass.lead, begin, end);
      if (!species_column_) return;
      const float* species = sorted_[*species_column_].data();
      std::transform(species + begin, species + end, species_.data() + begin,
                     [](float each) { return static_cast<std::uint8_t>(static_cast<int>(each)); });
    };
    sort_.sort(particles.size(), grid.bins(), locate, gather);
  }

  std::optional<std::int64_t> simd_target_;
  Neighbors neighbors_;
  std::optional<std::size_t> species_column_;
  std::optional<Grid> grid_;
  BinSort sort_;
  Particles sorted_;
  std::vector<std::uint8_t> species_;
  std::array<std::vector<float>, 3> ahead_;
  std::size_t rows_ = 0;
  std::vector<float> scratch_;  ///< [column][row]
};

}  // namespace

std::unique_ptr<Driver> make_cpu_driver(const Model& model, Neighbors neighbors,
                                        const InstructionSet& simd) {
  return std::make_unique<CpuDriver>(model, neighbors, simd.highway_target);
}

std::unique_ptr<Driver> make_reference_driver(const Model& model, Neighbors neighbors) {
  return std::make_unique<CpuDriver>(model, neighbors, std::nullopt);
}

}  // namespace motes
