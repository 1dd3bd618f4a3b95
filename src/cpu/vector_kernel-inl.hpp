// The pair loop on vectors. Each lane holds its own target and the neighbors are broadcast one by
// one in the grid's order, so a particle's sum does not depend on the vector's width.
#if defined(MOTES_VECTOR_KERNEL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_VECTOR_KERNEL
#undef MOTES_VECTOR_KERNEL
#else
#define MOTES_VECTOR_KERNEL
#endif

#ifndef MODE
#define MODE 1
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
  static constexpr std::size_t batch = 256;
  /// How many candidates ahead the distances are worked out. A square root and a division take some
  /// forty cycles, and the law's instructions would fill the processor's queues while they wait.
  static constexpr std::size_t lookahead = 4;
  static constexpr std::size_t room = batch + 2 * lanes + lookahead;

 public:
  explicit PairLoop(const Sweep& sweep) : pairs_(sweep), sweep_(sweep) {
    prepare(law_, *sweep.pass);
  }

  HWY_FLATTEN void update(Block block, std::size_t layer) {
    self_ = load_particles<Particle>(sweep_, block);
    own_rows_ = bits(hn::Iota(Words(), 0)) + static_cast<uint>(block.first);
    sum_ = Sum{};
    Box box;
    for (std::size_t axis = 0; axis < axes; ++axis) {
      const auto place = block.load(Floats(), sweep_.in[axis]);
      box.min[axis] = hn::GetLane(hn::MinOfLanes(Floats(), place));
      box.max[axis] = hn::GetLane(hn::MaxOfLanes(Floats(), place));
    }
    pairs_.begin_block(sweep_.species, block);

    law_.link = -1;
    for (const Link& link : sweep_.pass->links) {
      ++law_.link;
      if (sweep_.layers->of(link.mover) != layer) continue;
      sweep_.grid->find_runs(box, link.reach, sweep_.layers->of(link.neighbor), sweep_.bin_starts,
                             runs_);
      sift_and_meet(box, link.reach);
    }
    law_.id = block.load(Words(), sweep_.ids);
    store_particles(law_.advance(self_, sum_), sweep_, block);
  }

  std::uint64_t candidates() const { return lanes * met_; }

 private:
  HWY_INLINE void sift_and_meet(Box box, float reach) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
      if (sweep_.grid->fold(axis) == 0) continue;
      box.max[axis] = std::numeric_limits<float>::max();
      box.min[axis] = -box.max[axis];
    }
    const float reach2 = reach * reach * 1.00002f;
    const float pair_stride = pairs_.stride();
    const auto lane_numbers = hn::Iota(Integers(), 0);
    std::size_t count = 0;
    for (const Run& run : runs_) {
      const float shift[3] = {run.shift_x, run.shift_y, 0};
      for (std::uint32_t row = run.begin; row < run.end; row += lanes) {
        real seen[axes];
        real gap2 = 0.0f;
#pragma GCC unroll 3
        for (std::size_t axis = 0; axis < axes; ++axis) {
          seen[axis] = real(hn::LoadU(Floats(), sweep_.seen[axis] + row)) + shift[axis];
          const real gap = seen[axis] - min(max(seen[axis], box.min[axis]), box.max[axis]);
          gap2 += gap * gap;
        }
        const auto rows = lane_numbers + hn::Set(Integers(), static_cast<std::int32_t>(row));
        const auto in_run = hn::Lt(rows, hn::Set(Integers(), static_cast<std::int32_t>(run.end)));
        const Packer<> kept(hn::And((gap2 <= reach2).m, hn::RebindMask(Floats(), in_run)));
#pragma GCC unroll 3
        for (std::size_t axis = 0; axis < axes; ++axis)
          kept.store(seen[axis].v, Floats(), seen_[axis] + count);
        if constexpr (has_species) {
          const real offsets = real(hn::LoadU(Floats(), sweep_.species + row)) * pair_stride;
          kept.store(hn::ConvertTo(Integers(), offsets.v), Integers(), pair_offsets_ + count);
        }
        kept.store(rows, Integers(), rows_ + count);
        count += kept.count();
        if (HWY_UNLIKELY(count >= batch)) meet(std::exchange(count, 0));
      }
    }
    meet(count);
  }

  static HWY_INLINE real nearest_image(real offset, float period) {
    return offset - only(offset > period / 2, period) + only(offset < -period / 2, period);
  }

  template <bool folded, bool leads>
  HWY_INLINE Offset offset_to(std::size_t candidate, const Particle& self) const {
    Offset d;
    d.x = seen_[0][candidate] - self.x;
    d.y = seen_[1][candidate] - self.y;
    if constexpr (folded) {
      d.x = nearest_image(d.x, sweep_.grid->fold(0));
      d.y = nearest_image(d.y, sweep_.grid->fold(1));
    }
    d.r2 = d.x * d.x + d.y * d.y;
    if constexpr (Spatial<AnyLaw>) {
      d.z = seen_[2][candidate] - self.z;
      d.r2 += d.z * d.z;
    }
    // A law adds nothing at distance zero, so only a lead makes a particle meet itself.
    if constexpr (leads) {
      const auto own = hn::Eq(own_rows_.v, hn::Set(Words(), static_cast<uint>(rows_[candidate])));
      d.r2 = hn::IfThenZeroElse(hn::RebindMask(Floats(), own), d.r2.v);
    }
    d.over_r = inversesqrt(d.r2);
    return d;
  }

  HWY_INLINE void meet(std::size_t count) {
    pairs_.need(pair_offsets_, count);
    if (sweep_.grid->fold(0) > 0 || sweep_.grid->fold(1) > 0) return meet<true, true>(count);
    return sweep_.pass->lead != 0 ? meet<false, true>(count) : meet<false, false>(count);
  }

  /// Out of line, so that the hot loop has the registers to itself.
  template <bool folded, bool leads>
  HWY_NOINLINE HWY_FLATTEN void meet(std::size_t count) {
    AnyLaw law = law_;
    const Particle self = self_;
    const float* pair_lanes = pairs_.data();
    Sum sum = sum_;
#if MODE == 1
    for (std::size_t i = 0; i < lookahead; ++i) offsets_[i] = offset_to<folded, leads>(i, self);
    Offset* coming = offsets_;
#elif MODE == 2
    Offset next = offset_to<folded, leads>(0, self);
#elif MODE == 3
    Offset next = offset_to<folded, leads>(0, self);
    Offset next2 = offset_to<folded, leads>(1, self);
#endif
#pragma GCC unroll 2
    for (std::size_t i = 0; i < count; ++i) {
      Fields<Particle> other;  // The compiler drops the loads that the law has no use for.
#pragma GCC unroll 32
      for (std::size_t c = 0; c < other.count; ++c) other.each[c] = sweep_.in[c][rows_[i]];
      law.pair = pair_lanes + pair_offsets_[i];
#if MODE == 0
      sum = law.interact(sum, self, struct_of(other), offset_to<folded, leads>(i, self));
#elif MODE == 1
      coming[lookahead] = offset_to<folded, leads>(i + lookahead, self);
      sum = law.interact(sum, self, struct_of(other), *coming++);
#elif MODE == 2
      const Offset now = next;
      next = offset_to<folded, leads>(i + 1, self);
      sum = law.interact(sum, self, struct_of(other), now);
#else
      sum = law.interact(sum, self, struct_of(other), next);
      next = next2;
      next2 = offset_to<folded, leads>(i + 2, self);
#endif
    }
    sum_ = sum;
    met_ += count;
  }

  Offset offsets_[room];
  AnyLaw law_{};
  Particle self_;
  Sum sum_;
  bits own_rows_;
  PairLanes pairs_;
  const Sweep& sweep_;
  std::vector<Run> runs_;
  std::uint64_t met_ = 0;
  float seen_[axes][room]{};
  std::int32_t rows_[room]{};
  std::int32_t pair_offsets_[room]{};
};

template <Interacts AnyLaw>
std::uint64_t sweep_blocks(const Sweep& sweep, std::size_t begin, std::size_t end) {
  PairLoop<AnyLaw> loop(sweep);
  while (begin < end) {
    const std::size_t stop = HWY_MIN(end, sweep.grid_row_end(begin));
    const std::size_t layer = sweep.layer_of(begin);
    const bool moves = sweep.moves(layer);
    for (; begin < stop; begin = HWY_MIN(begin + lanes, stop)) {
      const Block block{begin, HWY_MIN(lanes, stop - begin)};
      if (moves) {
        loop.update(block, layer);
      } else {
        store_particles(load_particles<typename AnyLaw::Particle>(sweep, block), sweep, block);
      }
    }
  }
  return loop.candidates();
}

template <class AnyLaw>
HWY_FLATTEN std::uint64_t sweep_blocks(const Sweep& sweep, std::size_t begin, std::size_t end) {
  AnyLaw law{};
  prepare(law, *sweep.pass);
  for (; begin < end; begin += lanes) {
    const Block block{begin, HWY_MIN(lanes, end - begin)};
    law.id = block.load(Words(), sweep.ids);
    store_particles(law.advance(load_particles<typename AnyLaw::Particle>(sweep, block)), sweep,
                    block);
  }
  return 0;
}

template <template <int> class Variant, int count>
std::uint64_t vector_kernel(const Sweep& sweep, std::size_t begin, std::size_t end) {
  if constexpr (count > 1) {
    if (sweep.pass->variant < count - 1)
      return vector_kernel<Variant, count - 1>(sweep, begin, end);
  }
  return sweep_blocks<Variant<count - 1>>(sweep, begin, end);
}

}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
