// The pair loop on vectors. Each lane holds its own target and the neighbors are broadcast one by
// one in the grid's order, so a particle's sum does not depend on the vector's width.
#if defined(MOTES_VECTOR_KERNEL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_VECTOR_KERNEL
#undef MOTES_VECTOR_KERNEL
#else
#define MOTES_VECTOR_KERNEL
#endif

#include <hwy/aligned_allocator.h>

#include <limits>

#include "cpu/sweep.hpp"
#include "cpu/vector_dialect-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {

/// Consecutive rows that fill a vector, or less of one at the end of a grid row.
struct Block {
  std::size_t first;
  std::size_t size;

  /// Spare lanes repeat the last row, so that they widen no bounding box.
  template <class Tag, class Lane>
  HWY_INLINE hn::Vec<Tag> load(Tag tag, const Lane* column) const {
    if (HWY_LIKELY(size == lanes)) return hn::LoadU(tag, column + first);
    HWY_ALIGN Lane padded[lanes];
    for (std::size_t i = 0; i < lanes; ++i) padded[i] = column[first + HWY_MIN(i, size - 1)];
    return hn::Load(tag, padded);
  }

  HWY_INLINE void store(real value, float* column) const {
    if (HWY_LIKELY(size == lanes)) return hn::StoreU(value.v, Floats(), column + first);
    HWY_ALIGN float padded[lanes];
    hn::Store(value.v, Floats(), padded);
    for (std::size_t i = 0; i < size; ++i) column[first + i] = padded[i];
  }
};

/// A law's struct of reals, seen as an array.
template <class Struct>
struct Fields {
  static constexpr std::size_t count = sizeof(Struct) / sizeof(real);
  real each[count];
};

template <class Struct>
HWY_INLINE Fields<Struct> fields_of(const Struct& whole) {
  return __builtin_bit_cast(Fields<Struct>, whole);
}

template <class Struct>
HWY_INLINE Struct struct_of(const Fields<Struct>& fields) {
  return __builtin_bit_cast(Struct, fields);
}

template <class Particle>
HWY_INLINE Particle load_particles(const Sweep& sweep, Block block) {
  Fields<Particle> fields;
  for (std::size_t c = 0; c < fields.count; ++c) fields.each[c] = block.load(Floats(), sweep.in[c]);
  return struct_of(fields);
}

template <class Particle>
HWY_INLINE void store_particles(const Particle& particles, const Sweep& sweep, Block block) {
  const Fields<Particle> fields = fields_of(particles);
  for (std::size_t c = 0; c < fields.count; ++c) block.store(fields.each[c], sweep.out[c]);
}

/// For each species of neighbor, the coefficients that a block's lanes have with it. Laying them
/// out once a block turns a gather for every pair into a plain load.
class PairLanes {
 public:
  explicit PairLanes(const Sweep& sweep) {
    if (!sweep.has_pair_table()) return;
    table_ = sweep.pass->table.get();
    const std::size_t entries = table_->species * table_->coefficients;
    lanes_ = hwy::AllocateAligned<float>(entries * lanes);
    for (std::size_t i = 0; i < entries * lanes; ++i) lanes_[i] = table_->values[i / lanes];
  }

  HWY_INLINE void fill(const float* species, Block block) {
    if (table_ == nullptr) return;
    const std::size_t coefficients = table_->coefficients;
    const std::size_t entries = table_->species * coefficients;
    const auto rows = hn::ConvertTo(
        Integers(), (real(block.load(Floats(), species)) * static_cast<float>(entries)).v);
    for (std::size_t c = 0; c < table_->varying; ++c) {
      for (std::size_t entry = c; entry < entries; entry += coefficients) {
        hn::Store(hn::GatherIndex(Floats(), &table_->values[entry], rows), Floats(),
                  &lanes_[entry * lanes]);
      }
    }
  }

  const float* data() const { return lanes_.get(); }
  std::size_t stride() const { return table_ == nullptr ? 0 : table_->coefficients * lanes; }

 private:
  const LawTable* table_ = nullptr;
  hwy::AlignedFreeUniquePtr<float[]> lanes_;
};

template <class AnyLaw>
class PairLoop {
  using Particle = typename AnyLaw::Particle;
  using Sum = typename AnyLaw::Sum;

 public:
  explicit PairLoop(const Sweep& sweep) : sweep_(sweep), pairs_(sweep) {
    prepare(law_, *sweep.pass);
  }

  HWY_INLINE void update(Block block, std::size_t layer) {
    const auto self = load_particles<Particle>(sweep_, block);
    const Fields<Particle> columns = fields_of(self);
    Box box;
    for (std::size_t axis = 0; axis < (Spatial<AnyLaw> ? 3 : 2); ++axis) {
      box.min[axis] = hn::GetLane(hn::MinOfLanes(Floats(), columns.each[axis].v));
      box.max[axis] = hn::GetLane(hn::MaxOfLanes(Floats(), columns.each[axis].v));
    }
    pairs_.fill(sweep_.species, block);

    Fields<Sum> zeros;
    for (real& field : zeros.each) field = 0.0f;
    Sum sum = struct_of(zeros);
    const Grid& grid = *sweep_.grid;
    law_.link = -1;
    for (const Link& link : sweep_.pass->links) {
      ++law_.link;
      if (sweep_.layers->of(link.mover) != layer) continue;
      grid.find_runs(box, link.reach, sweep_.layers->of(link.neighbor), sweep_.bin_starts, runs_);
      sum = grid.fold(0) > 0 || grid.fold(1) > 0 ? add_runs<true>(sum, self, block)
                                                 : add_runs<false>(sum, self, block);
    }
    law_.id = block.load(Words(), sweep_.ids);
    store_particles(law_.advance(self, sum), sweep_, block);
  }

 private:
  static HWY_INLINE real nearest_image(real offset, float period) {
    return offset - only(offset > period / 2, period) + only(offset < -period / 2, period);
  }

  template <bool folded>
  HWY_INLINE Sum add_neighbor(AnyLaw& law, Sum sum, const Particle& self, const Offset& at,
                              std::size_t row) const {
    Offset offset{sweep_.seen[0][row] - at.x, sweep_.seen[1][row] - at.y, 0.0f};
    if constexpr (Spatial<AnyLaw>) offset.z = sweep_.seen[2][row] - at.z;
    if constexpr (folded) {
      offset.x = nearest_image(offset.x, sweep_.grid->fold(0));
      offset.y = nearest_image(offset.y, sweep_.grid->fold(1));
    }
    if constexpr (requires { self.species; }) {
      const auto species = static_cast<std::size_t>(static_cast<int>(sweep_.species[row]));
      law.pair = pairs_.data() + species * pairs_.stride();
    }
    Fields<Particle> other;  // The compiler drops the loads that the law has no use for.
    for (std::size_t c = 0; c < other.count; ++c) other.each[c] = sweep_.in[c][row];
    return law.interact(sum, self, struct_of(other), offset);
  }

  /// Out of line, so that the hot loop has the registers to itself.
  template <bool folded>
  HWY_NOINLINE HWY_FLATTEN Sum add_runs(const Sum& start, const Particle& targets,
                                        Block block) const {
    AnyLaw law = law_;
    const Particle self = targets;
    Sum sum = start;
    // A law adds nothing at zero offset, so only a lead makes a particle meet itself.
    const std::size_t own_begin =
        sweep_.pass->lead != 0 ? block.first : std::numeric_limits<std::uint32_t>::max();
    const std::size_t own_end = own_begin + block.size;
    for (const Run& run : runs_) {
      Offset at{self.x - run.shift_x, self.y - run.shift_y, 0.0f};
      if constexpr (Spatial<AnyLaw>) at.z = self.z;
      for (std::size_t row = run.begin; row < run.end;) {
        const std::size_t stop = row < own_end ? HWY_MIN(own_begin, run.end) : run.end;
        for (; row < stop; ++row) sum = add_neighbor<folded>(law, sum, self, at, row);
        for (; row < HWY_MIN(own_end, run.end); ++row) {
          const mask own = real(hn::Iota(Floats(), 0)) == static_cast<float>(row - own_begin);
          const Fields<Sum> without = fields_of(sum);
          Fields<Sum> with = fields_of(add_neighbor<folded>(law, sum, self, at, row));
          for (std::size_t i = 0; i < with.count; ++i) {
            with.each[i] = select(own, without.each[i], with.each[i]);
          }
          sum = struct_of(with);
        }
      }
    }
    return sum;
  }

  AnyLaw law_{};
  const Sweep& sweep_;
  PairLanes pairs_;
  std::vector<Run> runs_;
};

template <Interacts AnyLaw>
void sweep_blocks(const Sweep& sweep, std::size_t begin, std::size_t end) {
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
}

template <class AnyLaw>
HWY_FLATTEN void sweep_blocks(const Sweep& sweep, std::size_t begin, std::size_t end) {
  AnyLaw law{};
  prepare(law, *sweep.pass);
  for (; begin < end; begin += lanes) {
    const Block block{begin, HWY_MIN(lanes, end - begin)};
    law.id = block.load(Words(), sweep.ids);
    store_particles(law.advance(load_particles<typename AnyLaw::Particle>(sweep, block)), sweep,
                    block);
  }
}

template <template <int> class Variant, int count>
void vector_kernel(const Sweep& sweep, std::size_t begin, std::size_t end) {
  if (sweep.pass->variant == count - 1) return sweep_blocks<Variant<count - 1>>(sweep, begin, end);
  if constexpr (count > 1) vector_kernel<Variant, count - 1>(sweep, begin, end);
}

}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
