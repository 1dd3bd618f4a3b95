// Moving particles between their columns and the lanes of vectors.
#if defined(MOTES_BLOCK) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_BLOCK
#undef MOTES_BLOCK
#else
#define MOTES_BLOCK
#endif

#include "cpu/job.hpp"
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

/// Kernels take this many blocks at a time through each phase of their work.
inline constexpr std::size_t max_blocks = 16;

/// Cuts a task's rows into blocks.
class BlockCutter {
 public:
  /// With `follows_grid`, a block ends with its row of the grid, to keep its bounding box small.
  BlockCutter(const Job& job, std::size_t begin, std::size_t end, bool follows_grid)
      : job_(job), begin_(begin), stop_(follows_grid ? begin : end), end_(end) {}

  /// Fills `blocks` as far as the rows go, and returns how many that is.
  std::size_t cut(std::span<Block> blocks) {
    throw_if_canceled();
    std::size_t count = 0;
    for (; count < blocks.size() && begin_ < end_; ++count) {
      if (begin_ == stop_) stop_ = HWY_MIN(end_, job_.grid_row_end(begin_));
      blocks[count] = {begin_, HWY_MIN(lanes, stop_ - begin_)};
      begin_ += blocks[count].size;
    }
    return count;
  }

 private:
  const Job& job_;
  std::size_t begin_;
  std::size_t stop_;
  std::size_t end_;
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
HWY_INLINE Particle load_particles(const Job& job, Block block) {
  Fields<Particle> fields;
#pragma GCC unroll 32
  for (std::size_t c = 0; c < fields.count; ++c) fields.each[c] = block.load(Floats(), job.in[c]);
  return struct_of(fields);
}

template <class Particle>
HWY_INLINE void store_particles(const Particle& particles, const Job& job, Block block) {
  const Fields<Particle> fields = fields_of(particles);
#pragma GCC unroll 32
  for (std::size_t c = 0; c < fields.count; ++c) block.store(fields.each[c], job.out[c]);
}

}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
