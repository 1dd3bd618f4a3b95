#pragma once

#include "cpu/reference_kernel.hpp"

namespace motes::scalar {

/// Calls a law's `interact` for one neighbor, so that `check_model` can see what it does to a sum.
template <template <int> class Variant, int count>
void interact_once(const Pass& pass, const NeighborPair& pair, std::span<float> sum) {
  if constexpr (count > 1) {
    if (pass.variant < count - 1) return interact_once<Variant, count - 1>(pass, pair, sum);
  }
  using AnyLaw = Variant<count - 1>;
  if constexpr (Interacts<AnyLaw>) {
    const auto load = [](auto value, std::span<const float> fields) {
      std::memcpy(&value, fields.data(), std::min(sizeof value, fields.size_bytes()));
      return value;
    };
    AnyLaw law;
    prepare(law, pass);
    law.link = pair.link;
    law.pair = pair.coefficients;
    const Vec3 offset = pair.offset;
    const auto result = law.interact(
        load(typename AnyLaw::Sum{}, sum), load(typename AnyLaw::Particle{}, pair.self),
        load(typename AnyLaw::Particle{}, pair.other), offset_of(offset.x, offset.y, offset.z));
    std::memcpy(sum.data(), &result, std::min(sizeof result, sum.size_bytes()));
  }
}

}  // namespace motes::scalar
