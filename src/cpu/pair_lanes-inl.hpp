// The coefficients of species pairs, laid out for vectors.
#if defined(MOTES_PAIR_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_PAIR_LANES
#undef MOTES_PAIR_LANES
#else
#define MOTES_PAIR_LANES
#endif

#include <hwy/aligned_allocator.h>

#include <bit>

#include "cpu/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR
/// Four floats from each of the rows 0, 4, 8 and so on, side by side.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_fours(Tag tag, const float* const* rows, std::size_t column) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::LoadU(tag, rows[0] + column);
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_fours(half, rows + hn::MaxLanes(half), column),
                       load_fours(half, rows, column));
  }
}
#endif

/// Writes four columns of the rows as vectors, `stride` floats apart. Lane i comes from row i.
HWY_INLINE void transpose_four(const float* const* rows, std::size_t column, float* to,
                               std::size_t stride) {
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t i = 0; i < 4; ++i) to[i * stride] = rows[0][column + i];
#else
  const Floats tag;
  const auto a = load_fours(tag, rows, column);
  const auto b = load_fours(tag, rows + 1, column);
  const auto c = load_fours(tag, rows + 2, column);
  const auto d = load_fours(tag, rows + 3, column);
  const auto ac_low = hn::InterleaveLower(tag, a, c);
  const auto bd_low = hn::InterleaveLower(tag, b, d);
  const auto ac_high = hn::InterleaveUpper(tag, a, c);
  const auto bd_high = hn::InterleaveUpper(tag, b, d);
  hn::Store(hn::InterleaveLower(tag, ac_low, bd_low), tag, to);
  hn::Store(hn::InterleaveUpper(tag, ac_low, bd_low), tag, to + stride);
  hn::Store(hn::InterleaveLower(tag, ac_high, bd_high), tag, to + 2 * stride);
  hn::Store(hn::InterleaveUpper(tag, ac_high, bd_high), tag, to + 3 * stride);
#endif
}

/// For each species of neighbor, the coefficients that a block's lanes have with it. Laying them
/// out once a block turns a gather for every pair into a plain load. If the species fit a vector,
/// that takes a shuffle for each. Otherwise it transposes the lanes' rows of the table, which even
/// for 255 species is quicker than gathering.
class PairLanes {
 public:
  /// Where the coefficients are, for every block. Often only the first differs between pairs, and
  /// then all species share one copy of the others.
  struct Layout {
    const float* first = nullptr;   ///< [neighbor][lane]
    const float* others = nullptr;  ///< [neighbor][coefficient - 1][lane]
    std::size_t others_stride = 0;  ///< Floats from one species of neighbor to the next.

    HWY_INLINE PairCoefficients of(std::size_t neighbor) const {
      return {first + neighbor * lanes, others + neighbor * others_stride};
    }
  };

  explicit PairLanes(const Job& job) : species_(job.species), planes_(job.pair_planes) {
    if (planes_ == nullptr) return;
    const LawTable& table = *job.pass->table;
    const std::size_t species = planes_->row_length();
    const std::size_t others = table.coefficients - 1;
    storage_ = hwy::AllocateAligned<float>(species * table.coefficients * lanes);
    others_ = &storage_[species * lanes];
    layout_ = {storage_.get(), others_, planes_->count() > 1 ? others * lanes : 0};
    for (std::size_t c = 0; c < others; ++c)
      hn::Store(hn::Set(Floats(), table.values[c + 1]), Floats(), others_ + c * lanes);
    all_fours_ = ~Fours{0} >> (64 - std::min<std::size_t>(species / 4, 64));
    if (table.species > lanes) return;
    by_mover_.resize(planes_->count() * table.species * lanes);
    for (std::size_t c = 0; c < planes_->count(); ++c) {
      for (std::size_t neighbor = 0; neighbor < table.species; ++neighbor) {
        for (std::size_t mover = 0; mover < table.species; ++mover) {
          by_mover_[(c * table.species + neighbor) * lanes + mover] =
              planes_->plane(c)[mover * species + neighbor];
        }
      }
    }
  }

  Layout layout() const { return layout_; }

  HWY_INLINE void begin_block(Block block) {
    if (planes_ == nullptr) return;
    movers_ = species_ + block.first;
    missing_ = by_mover_.empty() ? all_fours_ : 0;
    if (missing_ != 0) return;
    for (std::size_t c = 0; c < planes_->count(); ++c) shuffle(c);
  }

  /// Lays out the coefficients for these neighbors. Of many species, a block meets only some.
  HWY_INLINE void prepare_for(std::span<const std::uint32_t> neighbors) {
    if (missing_ != 0) transpose_for(neighbors);
  }

 private:
  /// One bit for every four species.
  using Fours = std::uint64_t;

  float* start_of(std::size_t coefficient) const {
    return coefficient == 0 ? storage_.get() : others_ + (coefficient - 1) * lanes;
  }
  std::size_t stride_of(std::size_t coefficient) const {
    return coefficient == 0 ? lanes : layout_.others_stride;
  }

  HWY_INLINE void shuffle(std::size_t coefficient) const {
    const hn::Rebind<std::uint8_t, Floats> bytes;
    const auto pick =
        hn::IndicesFromVec(Floats(), hn::PromoteTo(Integers(), hn::LoadU(bytes, movers_)));
    const std::size_t length = planes_->table()->species * lanes;
    const float* const first = &by_mover_[coefficient * length];
    const std::size_t stride = stride_of(coefficient);
    float* to = start_of(coefficient);
    for (const float* from = first; from != first + length; from += lanes, to += stride)
      hn::Store(hn::TableLookupLanes(hn::LoadU(Floats(), from), pick), Floats(), to);
  }

  HWY_NOINLINE void transpose_for(std::span<const std::uint32_t> neighbors) {
    const std::size_t length = planes_->row_length();
    Fours wanted = all_fours_;
    if (neighbors.size() < length / 2) {
      wanted = 0;
#pragma GCC unroll 4
      for (const std::uint32_t row : neighbors) wanted |= Fours{1} << (species_[row] / 4U);
    }
    wanted &= missing_;
    missing_ &= ~wanted;
    for (std::size_t c = 0; c < planes_->count(); ++c) {
      const float* rows[lanes];
#pragma GCC unroll 16
      for (std::size_t lane = 0; lane < lanes; ++lane)
        rows[lane] = planes_->plane(c) + movers_[lane] * length;
      float* const to = start_of(c);
      const std::size_t stride = stride_of(c);
      for (Fours left = wanted; left != 0; left &= left - 1) {
        const std::size_t neighbor = 4 * static_cast<std::size_t>(std::countr_zero(left));
        transpose_four(rows, neighbor, to + neighbor * stride, stride);
      }
    }
  }

  const std::uint8_t* species_;
  const std::uint8_t* movers_ = nullptr;  ///< The species of the block's lanes.
  Fours all_fours_ = 0;
  Fours missing_ = 0;  ///< Not yet laid out for this block.
  const PairPlanes* planes_;
  hwy::AlignedFreeUniquePtr<float[]> storage_;
  std::vector<float> by_mover_;  ///< [coefficient][neighbor][mover], if the species fit a vector.
  float* others_ = nullptr;
  Layout layout_;
};

}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
