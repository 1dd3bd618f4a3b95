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

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {

/// Updates one block at a time, in two phases. First it finds the candidates, which are the
/// particles within reach of the block's bounding box. Then the block meets them one by one.
template <class AnyLaw>
class PairLoop {
  using Particle = typename AnyLaw::Particle;
  using Sum = typename AnyLaw::Sum;

  static constexpr std::size_t axes = Spatial<AnyLaw> ? 3 : 2;
  static constexpr bool has_species = requires(Particle particle) { particle.species; };
  static constexpr std::size_t batch = 96;
  /// How many candidates ahead the distances are worked out. A square root and a division take some
  /// forty cycles, and the law's instructions would fill the processor's queues while they wait.
  static constexpr std::size_t lookahead = 4;
  static constexpr std::size_t capacity = batch + 2 * lanes + lookahead;

 public:
  explicit PairLoop(const Job& job) : pairs_(job), job_(job) { prepare(law_, *job.pass); }

  HWY_FLATTEN void update(Block block, std::size_t layer) {
    self_ = load_particles<Particle>(job_, block);
    own_rows_ = bits(hn::Iota(Words(), 0)) + static_cast<uint>(block.first);
    sum_ = Sum{};
    const Box box = bounding_box<axes>(job_, block);
    if constexpr (has_species) pairs_.begin_block(self_.species);

    law_.link = -1;
    for (const Link& link : job_.pass->links) {
      ++law_.link;
      if (job_.layers->of(link.mover) != layer) continue;
      find_candidates<axes, batch>(job_, link, box, runs_, rows_, *this);
    }
    law_.id = block.load(Words(), job_.ids);
    store_particles(law_.advance(self_, sum_), job_, block);
  }

  std::uint64_t candidates() const { return lanes * met_; }

  /// For `find_candidates`.
  HWY_INLINE void meet(std::size_t count, Vec3 shift) {
    if (count == 0) return;
    met_ += count;
    pairs_.prepare_for(job_.species, rows_, count);
    for (std::size_t i = 0; i < lookahead; ++i) rows_[count + i] = rows_[0];
    if (job_.grid->has_short_period()) return meet_each<true, true>(count, shift);
    return job_.pass->lead != 0 ? meet_each<false, true>(count, shift)
                                : meet_each<false, false>(count, shift);
  }

 private:
  template <bool short_periods, bool leads>
  HWY_INLINE void find_offset(Offset& d, const Offset& from,
                              const std::array<const float*, 3>& seen, std::uint32_t row) const {
    real x = seen[0][row] - from.x;
    real y = seen[1][row] - from.y;
    if constexpr (short_periods) {
      x = minimum_image(x, job_.grid->short_period(0));
      y = minimum_image(y, job_.grid->short_period(1));
    }
    real r2 = x * x + y * y;
    if constexpr (Spatial<AnyLaw>) {
      d.z = seen[2][row] - from.z;
      if constexpr (short_periods) d.z = minimum_image(d.z, job_.grid->short_period(2));
      r2 += d.z * d.z;
    }
    // A law adds nothing at distance zero, so only a lead makes a particle meet itself.
    if constexpr (leads)
      r2 = hn::IfThenZeroElse(hn::RebindMask(Floats(), hn::Eq(own_rows_.v, bits(row).v)), r2.v);
    d.x = x;
    d.y = y;
    d.r2 = r2;
    d.over_r = inversesqrt(r2);
  }

  /// Out of line, so that the hot loop has the registers to itself.
  template <bool short_periods, bool leads>
  HWY_NOINLINE HWY_FLATTEN void meet_each(std::size_t count, Vec3 shift) {
    AnyLaw law = law_;
    const Particle self = self_;
    const auto seen = job_.seen;
    const auto columns = job_.in;
    const std::uint8_t* species = job_.species;
    const float* pair_lanes = pairs_.data();
    const std::size_t pair_stride = pairs_.stride();
    Offset from{self.x - shift.x, self.y - shift.y, 0.0f, 0.0f, 0.0f};
    if constexpr (Spatial<AnyLaw>) from.z = self.z - shift.z;

    Sum sum = sum_;
    Offset* d = offsets_;
    for (std::size_t i = 0; i < lookahead; ++i)
      find_offset<short_periods, leads>(d[i], from, seen, rows_[i]);
#pragma GCC unroll 2
    for (const std::uint32_t* row = rows_; row != rows_ + count; ++row, ++d) {
      find_offset<short_periods, leads>(d[lookahead], from, seen, row[lookahead]);
      Fields<Particle> other;  // The compiler drops the loads that the law has no use for.
#pragma GCC unroll 32
      for (std::size_t c = 0; c < other.count; ++c) other.each[c] = columns[c][*row];
      if constexpr (has_species) law.pair = pair_lanes + species[*row] * pair_stride;
      sum = law.interact(sum, self, struct_of(other), *d);
    }
    sum_ = sum;
  }

  AnyLaw law_{};
  Particle self_;
  Sum sum_;
  bits own_rows_;
  PairLanes pairs_;
  Offset offsets_[capacity];
  const Job& job_;
  std::vector<Run> runs_;
  std::uint64_t met_ = 0;
  std::uint32_t rows_[capacity];  ///< The candidates.
};

template <Interacts AnyLaw>
std::uint64_t sweep_blocks(const Job& job, std::size_t begin, std::size_t end) {
  PairLoop<AnyLaw> loop(job);
  while (begin < end) {
    const std::size_t stop = HWY_MIN(end, job.grid_row_end(begin));
    const std::size_t layer = job.layer_of(begin);
    const bool moves = job.moves(layer);
    for (; begin < stop; begin = HWY_MIN(begin + lanes, stop)) {
      const Block block{begin, HWY_MIN(lanes, stop - begin)};
      throw_if_canceled();
      if (moves) {
        loop.update(block, layer);
      } else {
        store_particles(load_particles<typename AnyLaw::Particle>(job, block), job, block);
      }
    }
  }
  return loop.candidates();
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
