// The coefficients of species pairs, laid out for vectors.
#if defined(MOTES_PAIR_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_PAIR_LANES
#undef MOTES_PAIR_LANES
#else
#define MOTES_PAIR_LANES
#endif

#include <hwy/aligned_allocator.h>

#include "cpu/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {

/// For each species of neighbor, the coefficients that a block's lanes have with it. Laying them
/// out once a block turns a gather for every pair into a plain load.
class PairLanes {
 public:
  explicit PairLanes(const Job& job) {
    if (!job.has_pair_table()) return;
    table_ = job.pass->table.get();
    entries_ = table_->species * table_->coefficients;
    lanes_ = hwy::AllocateAligned<float>(2 * entries_ * lanes);
    for (std::size_t entry = 0; entry < entries_; ++entry) {
      hn::Store(hn::Set(Floats(), table_->values[entry]), Floats(), &lanes_[entry * lanes]);
      for (std::size_t mover = 0; mover < table_->species && fits_a_vector(); ++mover) {
        by_mover()[entry * lanes + mover] = table_->values[mover * entries_ + entry];
      }
    }
  }

  /// Floats from one species of neighbor to the next.
  std::size_t stride() const { return table_ == nullptr ? 0 : table_->coefficients * lanes; }
  const float* data() const { return lanes_.get(); }

  HWY_INLINE void begin_block(real species) {
    if (table_ == nullptr) return;
    movers_ = species;
    complete_ = fits_a_vector();
    if (!complete_) return;
    const auto pick = hn::IndicesFromVec(Floats(), hn::ConvertTo(Integers(), movers_.v));
    for (std::size_t c = 0; c < table_->varying; ++c) {
      for (std::size_t entry = c; entry < entries_; entry += table_->coefficients) {
        hn::Store(hn::TableLookupLanes(hn::Load(Floats(), by_mover() + entry * lanes), pick),
                  Floats(), &lanes_[entry * lanes]);
      }
    }
  }

  /// Lays out the coefficients for these neighbors. Of many species, a block meets only some.
  HWY_INLINE void prepare_for(const std::uint8_t* species, const std::uint32_t* neighbors,
                              std::size_t count) {
    if (complete_) return;
    complete_ = count >= table_->species;
    const auto rows = hn::ConvertTo(Integers(), (movers_ * static_cast<float>(entries_)).v);
    for (std::size_t i = 0; i < HWY_MIN(count, table_->species); ++i) {
      const std::size_t first = (complete_ ? i : species[neighbors[i]]) * table_->coefficients;
      for (std::size_t entry = first; entry < first + table_->varying; ++entry) {
        hn::Store(hn::GatherIndex(Floats(), &table_->values[entry], rows), Floats(),
                  &lanes_[entry * lanes]);
      }
    }
  }

 private:
  /// Then one shuffle does the work of a gather.
  bool fits_a_vector() const { return table_->species <= lanes; }
  float* by_mover() const { return &lanes_[entries_ * lanes]; }

  real movers_;
  const LawTable* table_ = nullptr;
  std::size_t entries_ = 0;
  hwy::AlignedFreeUniquePtr<float[]> lanes_;  ///< [entry][lane], and after that [entry][mover].
  bool complete_ = true;
};

}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
