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
