// The pair loop on vectors. Each lane holds its own target and the neighbors are broadcast one by
// one in the grid's order, so a particle's sum does not depend on the vector's width.
#if defined(MOTES_VECTOR_KERNEL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_VECTOR_KERNEL
#undef MOTES_VECTOR_KERNEL
#else
#define MOTES_VECTOR_KERNEL
#endif

#include "cpu/candidates-inl.hpp"
#include "cpu/pair_lanes-inl.hpp"
#include "cpu/square_root-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {

/// Updates a few blocks at a time. Each meets its candidates one by one, and then all advance.
template <class AnyLaw>
class PairLoop {
  using Particle = typename AnyLaw::Particle;
  using Sum = typename AnyLaw::Sum;

  static constexpr bool has_species = requires(Particle particle) { particle.species; };
  /// How many candidates ahead the distances are worked out. A square root and a division take some
  /// forty cycles, and the law's instructions would fill the processor's queues while they wait.
  static constexpr std::size_t lookahead = 3;
  static_assert(lookahead <= Batch::spare_rows);

 public:
  explicit PairLoop(const Job& job) : job_(job), pairs_(job), search_(job) {
    prepare(law_, *job.pass);
    for (std::size_t layer = 0; layer < job.layers->count(); ++layer)
      layer_moves_[layer] = job.moves(layer);
  }

  HWY_FLATTEN void update(std::span<const Block> blocks) {
    search_.begin(blocks);
    Sum sums[max_blocks];
    for (std::size_t k = 0; k < blocks.size(); ++k) {
      sums[k] = Sum{};
      if constexpr (has_species) pairs_.begin_block(blocks[k]);
      search_.for_each_batch(k, [&](const Batch& batch) HWY_ATTR {
        if constexpr (has_species) pairs_.prepare_for({batch.rows, batch.count});
        if (job_.grid->has_short_period()) return meet<true, true>(blocks[k], batch, sums[k]);
        return job_.pass->lead != 0 ? meet<false, true>(blocks[k], batch, sums[k])
                                    : meet<false, false>(blocks[k], batch, sums[k]);
      });
    }
    for (std::size_t k = 0; k < blocks.size(); ++k) {
      const Block block = blocks[k];
      Particle particles = load_particles<Particle>(job_, block);
      law_.id = block.load(Words(), job_.ids);
      if (layer_moves_[job_.layer_of(block.first)]) particles = law_.advance(particles, sums[k]);
      store_particles(particles, job_, block);
    }
  }

  std::uint64_t pairs() const { return search_.pairs(); }

 private:
  /// Measures from the particles of a block to the candidates of a batch.
  template <bool short_periods, bool leads>
  struct Ruler {
    HWY_INLINE Offset offset_to(std::uint32_t row) const {
      Offset d{seen[0][row] - x, seen[1][row] - y, 0.0f, 0.0f, 0.0f};
      if constexpr (Spatial<AnyLaw>) d.z = seen[2][row] - z;
      // A law adds nothing at distance zero, so only a lead makes a particle meet itself.
      const mask is_other{hn::RebindMask(Floats(), hn::Ne(own_rows.v, bits(row).v))};
      if constexpr (short_periods) {
        d.x = only(is_other, minimum_image(d.x, grid.short_period(0)));
        d.y = only(is_other, minimum_image(d.y, grid.short_period(1)));
        if constexpr (Spatial<AnyLaw>)
          d.z = only(is_other, minimum_image(d.z, grid.short_period(2)));
      }
      d.r2 = d.x * d.x + d.y * d.y;
      if constexpr (Spatial<AnyLaw>) d.r2 += d.z * d.z;
      if constexpr (leads) d.r2 = only(is_other, d.r2);
      d.over_r = 1.0f / (takes_quick_sqrt ? quick_sqrt(d.r2) : sqrt(d.r2));
      return d;
    }

    real x, y, z;
    bits own_rows;
    std::array<const float*, 3> seen;
    const Grid& grid;
    bool takes_quick_sqrt = false;
  };

  /// Out of line, so that the hot loop has the registers to itself.
  template <bool short_periods, bool leads>
  HWY_NOINLINE HWY_FLATTEN void meet(Block block, const Batch& batch, Sum& total) {
    AnyLaw law = law_;
    law.link = batch.link;
    const Particle self = load_particles<Particle>(job_, block);
    const auto columns = job_.in;
    const std::uint8_t* species = job_.species;
    const PairLanes::Layout pairs = pairs_.layout();
    const Vec3 shift = job_.grid->shift_to(batch.image);
    Ruler<short_periods, leads> ruler{
        self.x - shift.x, self.y - shift.y, 0.0f, hn::Iota(Words(), static_cast<uint>(block.first)),
        job_.seen,        *job_.grid};
    if constexpr (Spatial<AnyLaw>) ruler.z = self.z - shift.z;
    if constexpr (has_quick_sqrt && !short_periods) {
      ruler.takes_quick_sqrt = job_.prefers_quick_sqrt && suits_quick_sqrt(ruler.x) &&
                               suits_quick_sqrt(ruler.y) &&
                               (!Spatial<AnyLaw> || suits_quick_sqrt(ruler.z));
    }

    Sum sum = total;
    const auto interact = [&](std::uint32_t row, const Offset& offset) HWY_ATTR {
      Fields<Particle> other;  // The compiler drops the loads that the law has no use for.
#pragma GCC unroll 32
      for (std::size_t c = 0; c < other.count; ++c) other.each[c] = columns[c][row];
      if constexpr (has_species) law.pair = pairs.of(species[row]);
      sum = law.interact(sum, self, struct_of(other), offset);
    };
    const std::uint32_t* row = batch.rows;
    const std::uint32_t* const end = row + batch.count;
    Offset ahead[lookahead];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < lookahead; ++i) ahead[i] = ruler.offset_to(row[i]);
    for (; row + lookahead < end; row += lookahead) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < lookahead; ++i) {
        const Offset next = ruler.offset_to(row[lookahead + i]);
        interact(row[i], ahead[i]);
        ahead[i] = next;
      }
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < lookahead; ++i) {
      if (row + i < end) interact(row[i], ahead[i]);
    }
    total = sum;
  }

  AnyLaw law_{};
  const Job& job_;
  PairLanes pairs_;
  CandidateSearch search_;
  bool layer_moves_[Layers::max_named + 1]{};
};

template <Interacts AnyLaw>
std::uint64_t sweep_blocks(const Job& job, std::size_t begin, std::size_t end) {
  PairLoop<AnyLaw> loop(job);
  BlockCutter cutter(job, begin, end, true);
  Block blocks[max_blocks];
  while (const std::size_t count = cutter.cut(blocks)) loop.update({blocks, count});
  return loop.pairs();
}

template <class AnyLaw>
HWY_FLATTEN std::uint64_t sweep_blocks(const Job& job, std::size_t begin, std::size_t end) {
  AnyLaw law{};
  prepare(law, *job.pass);
  for (; begin < end; begin += lanes) {
    const Block block{begin, HWY_MIN(lanes, end - begin)};
    law.id = block.load(Words(), job.ids);
    store_particles(law.advance(load_particles<typename AnyLaw::Particle>(job, block)), job, block);
  }
  return 0;
}

template <template <int> class Variant, int count>
std::uint64_t vector_kernel(const Job& job, std::size_t begin, std::size_t end) {
  if constexpr (count > 1) {
    if (job.pass->variant < count - 1) return vector_kernel<Variant, count - 1>(job, begin, end);
  }
  return sweep_blocks<Variant<count - 1>>(job, begin, end);
}

}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
