#pragma once

#include <bit>

#include "cpu/scalar_dialect.hpp"
#include "cpu/sweep.hpp"

/// The plain loop that the other backends are checked against: one particle, one neighbor at a
/// time.
namespace motes::scalar {

template <class AnyLaw>
using Row = std::array<float, sizeof(typename AnyLaw::Particle) / sizeof(float)>;

template <class AnyLaw>
auto particle_at(const Sweep& sweep, std::size_t row) {
  Row<AnyLaw> values;
  for (std::size_t c = 0; c < values.size(); ++c) values[c] = sweep.in[c][row];
  return std::bit_cast<typename AnyLaw::Particle>(values);
}

inline float nearest_image(float offset, float period) {
  if (period == 0) return offset;
  return offset - only(offset > period / 2, period) + only(offset < -period / 2, period);
}

template <class AnyLaw>
auto sum_over_neighbors(AnyLaw& law, const Sweep& sweep, std::size_t row, std::vector<Run>& runs,
                        std::uint64_t& candidates) {
  const auto self = particle_at<AnyLaw>(sweep, row);
  const Vec3 at{self.x, self.y, Spatial<AnyLaw> ? sweep.in[2][row] : 0};
  const Grid& grid = *sweep.grid;
  const LawTable* pairs = sweep.has_pair_table() ? sweep.pass->table.get() : nullptr;
  typename AnyLaw::Sum sum{};
  law.link = -1;
  for (const Link& link : sweep.pass->links) {
    ++law.link;
    if (sweep.layers->of(link.mover) != sweep.layer_of(row)) continue;
    const std::size_t layer = sweep.layers->of(link.neighbor);
    for (const Run& run : grid.find_runs({at, at}, link.reach, layer, sweep.bin_starts, runs)) {
      candidates += run.end - run.begin;
      for (std::size_t other = run.begin; other < run.end; ++other) {
        if (other == row) continue;
        const Offset offset =
            offset_of(nearest_image(sweep.seen[0][other] - (at.x - run.shift_x), grid.fold(0)),
                      nearest_image(sweep.seen[1][other] - (at.y - run.shift_y), grid.fold(1)),
                      Spatial<AnyLaw> ? sweep.seen[2][other] - at.z : 0);
        if (pairs != nullptr) {
          const auto pair = sweep.kinds[row] * pairs->species + sweep.kinds[other];
          law.pair = &pairs->values[pair * pairs->coefficients];
        }
        sum = law.interact(sum, self, particle_at<AnyLaw>(sweep, other), offset);
      }
    }
  }
  return sum;
}

template <class AnyLaw>
std::uint64_t sweep_rows(const Sweep& sweep, std::size_t begin, std::size_t end) {
  AnyLaw law;
  prepare(law, *sweep.pass);
  std::vector<Run> runs;
  std::uint64_t candidates = 0;
  for (std::size_t row = begin; row < end; ++row) {
    auto particle = particle_at<AnyLaw>(sweep, row);
    law.id = sweep.ids[row];
    if constexpr (!Interacts<AnyLaw>) {
      particle = law.advance(particle);
    } else if (sweep.moves(sweep.layer_of(row))) {
      particle = law.advance(particle, sum_over_neighbors(law, sweep, row, runs, candidates));
    }
    const auto values = std::bit_cast<Row<AnyLaw>>(particle);
    for (std::size_t c = 0; c < values.size(); ++c) sweep.out[c][row] = values[c];
  }
  return candidates;
}

template <template <int> class Variant, int count>
std::uint64_t reference_kernel(const Sweep& sweep, std::size_t begin, std::size_t end) {
  if constexpr (count > 1) {
    if (sweep.pass->variant < count - 1)
      return reference_kernel<Variant, count - 1>(sweep, begin, end);
  }
  return sweep_rows<Variant<count - 1>>(sweep, begin, end);
}

}  // namespace motes::scalar
