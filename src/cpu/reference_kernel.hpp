#pragma once

#include <bit>

#include "cpu/job.hpp"
#include "motes/detail/scalar_dialect.hpp"

/// The plain loop that the other backends are checked against: one particle, one neighbor at a
/// time.
namespace motes::scalar {

template <class AnyLaw>
using Row = std::array<float, sizeof(typename AnyLaw::Particle) / sizeof(float)>;

template <class AnyLaw>
auto particle_at(const Job& job, std::size_t row) {
  Row<AnyLaw> values;
  for (std::size_t c = 0; c < values.size(); ++c) values[c] = job.in[c][row];
  return std::bit_cast<typename AnyLaw::Particle>(values);
}

template <class AnyLaw>
auto sum_over_neighbors(AnyLaw& law, const Job& job, std::size_t row, std::vector<Run>& runs,
                        std::uint64_t& candidates) {
  const auto self = particle_at<AnyLaw>(job, row);
  const Vec3 at{self.x, self.y, Spatial<AnyLaw> ? job.in[2][row] : 0};
  const Grid& grid = *job.grid;
  const LawTable* pairs = job.has_pair_table() ? job.pass->table.get() : nullptr;
  typename AnyLaw::Sum sum{};
  law.link = -1;
  for (const Link& link : job.pass->links) {
    ++law.link;
    if (job.layers->of(link.mover) != job.layer_of(row)) continue;
    const std::size_t layer = job.layers->of(link.neighbor);
    for (const Run& run : grid.find_runs({at, at}, link.reach, layer, job.bin_starts, runs)) {
      candidates += run.end - run.begin;
      const Vec3 from = at - grid.shift_to(run.image);
      for (std::size_t other = run.begin; other < run.end; ++other) {
        if (other == row) continue;
        const auto along = [&](std::size_t axis) {
          return minimum_image(job.seen[axis][other] - from[axis], grid.short_period(axis));
        };
        const Offset offset = offset_of(along(0), along(1), Spatial<AnyLaw> ? along(2) : 0);
        if (pairs != nullptr) {
          const auto pair = job.species[row] * pairs->species + job.species[other];
          law.pair = &pairs->values[pair * pairs->coefficients];
        }
        sum = law.interact(sum, self, particle_at<AnyLaw>(job, other), offset);
      }
    }
  }
  return sum;
}

template <class AnyLaw>
std::uint64_t update_rows(const Job& job, std::size_t begin, std::size_t end) {
  AnyLaw law;
  prepare(law, *job.pass);
  std::vector<Run> runs;
  std::uint64_t candidates = 0;
  for (std::size_t row = begin; row < end; ++row) {
    throw_if_canceled();
    auto particle = particle_at<AnyLaw>(job, row);
    law.id = job.ids[row];
    if constexpr (!Interacts<AnyLaw>) {
      particle = law.advance(particle);
    } else if (job.moves(job.layer_of(row))) {
      particle = law.advance(particle, sum_over_neighbors(law, job, row, runs, candidates));
    }
    const auto values = std::bit_cast<Row<AnyLaw>>(particle);
    for (std::size_t c = 0; c < values.size(); ++c) job.out[c][row] = values[c];
  }
  return candidates;
}

template <template <int> class Variant, int count>
std::uint64_t reference_kernel(const Job& job, std::size_t begin, std::size_t end) {
  if constexpr (count > 1) {
    if (job.pass->variant < count - 1) return reference_kernel<Variant, count - 1>(job, begin, end);
  }
  return update_rows<Variant<count - 1>>(job, begin, end);
}

}  // namespace motes::scalar
