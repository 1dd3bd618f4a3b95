// Storing the chosen lanes of a vector side by side. Highway's `CompressStore` is used only where
// it is one instruction: elsewhere, release 1.0.3 copies a table onto the stack at every call.
#if defined(MOTES_COMPRESS) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_COMPRESS
#undef MOTES_COMPRESS
#else
#define MOTES_COMPRESS
#endif

#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// For each mask of lanes, those that are set, in order.
template <std::size_t count>
struct PackingOrders {
  alignas(32) std::uint32_t of[1U << count][count]{};

  constexpr PackingOrders() {
    for (std::size_t set = 0; set < (1U << count); ++set) {
      for (std::size_t lane = 0, packed = 0; lane < count; ++lane) {
        if ((set >> lane & 1U) != 0) of[set][packed++] = static_cast<std::uint32_t>(lane);
      }
    }
  }
};

/// A mask of at most eight lanes, with lane 0 in the lowest bit.
template <class Tag>
HWY_INLINE unsigned bits_of(Tag tag, hn::Mask<Tag> chosen) {
  std::uint8_t set[8];
  hn::StoreMaskBits(tag, chosen, set);
  return set[0];
}

/// The numbers of the chosen lanes, side by side.
template <class Tag>
HWY_INLINE hn::Vec<hn::RebindToUnsigned<Tag>> chosen_lanes(Tag tag, hn::Mask<Tag> chosen) {
  const hn::RebindToUnsigned<Tag> words;
  if constexpr (hn::MaxLanes(Tag()) > 8) {
    return hn::Compress(hn::Iota(words, 0), hn::RebindMask(words, chosen));
  } else {
    static constexpr PackingOrders<hn::MaxLanes(Tag())> orders;
    return hn::LoadU(words, orders.of[bits_of(tag, chosen)]);
  }
}

/// Stores `first` plus the number of each chosen lane, and returns how many there are. It writes a
/// whole vector.
template <class Tag>
HWY_INLINE std::size_t store_chosen(Tag tag, hn::Mask<Tag> chosen, std::uint32_t first,
                                    std::uint32_t* to) {
  const hn::RebindToUnsigned<Tag> words;
  hn::StoreU(hn::Add(chosen_lanes(tag, chosen), hn::Set(words, first)), words, to);
  return hn::CountTrue(tag, chosen);
}

}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
