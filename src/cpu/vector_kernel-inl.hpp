// The pair loop on vectors. Each lane holds its own target and the neighbors are broadcast one by
// one in the grid's order, so a particle's sum does not depend on the vector's width.
#if defined(MOTES_VECTOR_KERNEL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_VECTOR_KERNEL
#undef MOTES_VECTOR_KERNEL
#else
#define MOTES_VECTOR_KERNEL
#endif

#include <limits>
#include <utility>

#include "cpu/pair_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {

/// Updates one block at a time, in two phases. First the grid's runs are sifted, a vector of
/// neighbors at a time, for those within reach of the block's bounding box. Then the block meets
/// these candidates one by one.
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
  static constexpr std::size_t room = batch + 2 * lanes + lookahead;

 public:
  explicit PairLoop(const Job& job) : pairs_(job), job_(job) { prepare(law_, *job.pass); }

  HWY_FLATTEN void update(Block block, std::size_t layer) {
    self_ = load_particles<Particle>(job_, block);
    own_rows_ = bits(hn::Iota(Words(), 0)) + static_cast<uint>(block.first);
    sum_ = Sum{};
    Box box;
    for (std::size_t axis = 0; axis < axes; ++axis) {
      const auto place = block.load(Floats(), job_.in[axis]);
      box.min[axis] = hn::GetLane(hn::MinOfLanes(Floats(), place));
      box.max[axis] = hn::GetLane(hn::MaxOfLanes(Floats(), place));
    }
    if constexpr (has_species) pairs_.begin_block(self_.species);

    law_.link = -1;
    for (const Link& link : job_.pass->links) {
      ++law_.link;
      if (job_.layers->of(link.mover) != layer) continue;
      sift_and_meet(job_.grid->find_runs(box, link.reach, job_.layers->of(link.neighbor),
                                         job_.bin_starts, runs_),
                    box, link.reach);
    }
    law_.id = block.load(Words(), job_.ids);
    store_particles(law_.advance(self_, sum_), job_, block);
  }

  std::uint64_t candidates() const { return lanes * met_; }

 private:
  HWY_INLINE void sift_and_meet(std::span<const Run> runs, Box box, float reach) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
      if (job_.grid->fold(axis) == 0) continue;
      box.max[axis] = std::numeric_limits<float>::max();
      box.min[axis] = -box.max[axis];
    }
    const float reach2 = reach * reach * 1.00002f;
    const auto lane_numbers = hn::Iota(Integers(), 0);
    // Copied, since the compiler must assume that storing a vector changes any member.
    const auto columns = job_.seen;
    std::size_t count = 0;
    Vec3 shift;
    for (const Run run : runs) {
      if (const Vec3 next{run.shift_x, run.shift_y}; HWY_UNLIKELY(next != shift)) {
        meet(std::exchange(count, 0), std::exchange(shift, next));
      }
      const Box shifted{box.min - shift, box.max - shift};
      for (std::uint32_t row = run.begin; row < run.end; row += lanes) {
        real gap2;
#pragma GCC unroll 3
        for (std::size_t axis = 0; axis < axes; ++axis) {
          const real seen = hn::LoadU(Floats(), columns[axis] + row);
          const real gap = seen - min(max(seen, shifted.min[axis]), shifted.max[axis]);
          gap2 = axis == 0 ? gap * gap : gap2 + gap * gap;
        }
        const auto in_run =
            hn::Lt(lane_numbers, hn::Set(Integers(), static_cast<std::int32_t>(run.end - row)));
        count += store_chosen(hn::And((gap2 <= reach2).m, hn::RebindMask(Floats(), in_run)), row,
                              rows_ + count);
        if (HWY_UNLIKELY(count >= batch)) meet(std::exchange(count, 0), shift);
      }
    }
    meet(count, shift);
  }

  HWY_INLINE void meet(std::size_t count, Vec3 shift) {
    if (count == 0) return;
    met_ += count;
    pairs_.need(job_.kinds, rows_, count);
    for (std::size_t i = 0; i < lookahead; ++i) rows_[count + i] = rows_[0];
    if (job_.grid->fold(0) > 0 || job_.grid->fold(1) > 0)
      return meet_each<true, true>(count, shift);
    return job_.pass->lead != 0 ? meet_each<false, true>(count, shift)
                                : meet_each<false, false>(count, shift);
  }

  static HWY_INLINE real nearest_image(real offset, float period) {
    return offset - only(offset > period / 2, period) + only(offset < -period / 2, period);
  }

  template <bool folded, bool leads>
  HWY_INLINE void measure(Offset& d, const Offset& from, const std::array<const float*, 3>& seen,
                          std::uint32_t row) const {
    real x = seen[0][row] - from.x;
    real y = seen[1][row] - from.y;
    if constexpr (folded) {
      x = nearest_image(x, job_.grid->fold(0));
      y = nearest_image(y, job_.grid->fold(1));
    }
    real r2 = x * x + y * y;
    if constexpr (Spatial<AnyLaw>) {
      d.z = seen[2][row] - from.z;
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
  template <bool folded, bool leads>
  HWY_NOINLINE HWY_FLATTEN void meet_each(std::size_t count, Vec3 shift) {
    AnyLaw law = law_;
    const Particle self = self_;
    const auto seen = job_.seen;
    const auto columns = job_.in;
    const std::uint8_t* kinds = job_.kinds;
    const float* pair_lanes = pairs_.data();
    const std::size_t pair_stride = pairs_.stride();
    Offset from{self.x - shift.x, self.y - shift.y, 0.0f, 0.0f, 0.0f};
    if constexpr (Spatial<AnyLaw>) from.z = self.z;

    Sum sum = sum_;
    Offset* d = offsets_;
    for (std::size_t i = 0; i < lookahead; ++i) measure<folded, leads>(d[i], from, seen, rows_[i]);
#pragma GCC unroll 2
    for (const std::uint32_t* row = rows_; row != rows_ + count; ++row, ++d) {
      measure<folded, leads>(d[lookahead], from, seen, row[lookahead]);
      Fields<Particle> other;  // The compiler drops the loads that the law has no use for.
#pragma GCC unroll 32
      for (std::size_t c = 0; c < other.count; ++c) other.each[c] = columns[c][*row];
      if constexpr (has_species) law.pair = pair_lanes + kinds[*row] * pair_stride;
      sum = law.interact(sum, self, struct_of(other), *d);
    }
    sum_ = sum;
  }

  AnyLaw law_{};
  Particle self_;
  Sum sum_;
  bits own_rows_;
  PairLanes pairs_;
  Offset offsets_[room];
  const Job& job_;
  std::vector<Run> runs_;
  std::uint64_t met_ = 0;
  std::uint32_t rows_[room];  ///< The candidates.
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
