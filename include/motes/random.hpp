#pragma once

#include <cstdint>
#include <string_view>

#include "motes/geometry.hpp"

namespace motes {

/// Scrambles 64 bits, one to one (the finalizer of Steele, Lea and Flood's SplitMix64).
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

/// Random numbers that are a pure function of (seed, purpose, step, id), so that they depend on
/// neither thread count nor the order of work, and a snapshot needs no generator state.
class Random {
 public:
  /// `purpose` is any word that keeps this stream apart from others of the same step.
  constexpr Random(std::uint64_t seed, std::string_view purpose, std::uint64_t step = 0)
      : state_(scramble(seed + increment)) {
    for (const char letter : purpose) absorb(static_cast<unsigned char>(letter));
    absorb(step);
  }

  /// The independent stream of one particle.
  constexpr Random of(std::uint64_t id) const {
    Random stream = *this;
    stream.absorb(id);
    return stream;
  }

  /// The next 64 random bits.
  constexpr std::uint64_t bits() { return scramble(state_ += increment); }
  /// Uniform in [0, 1).
  constexpr float unit() { return static_cast<float>(bits() >> 40U) * 0x1p-24f; }
  /// Uniform between `low` and `high`.
  constexpr float between(float low, float high) { return low + (high - low) * unit(); }
  /// A whole number, uniform from 0 to `count - 1`.
  constexpr int below(int count) {
    return static_cast<int>(((bits() >> 32U) * static_cast<std::uint64_t>(count)) >> 32U);
  }

  /// A plain name for `unit`.
  constexpr float uniform() { return unit(); }
  /// A plain name for `below`.
  constexpr int uniform_index(int count) { return below(count); }

  /// A point that is uniform within the unit circle of the xy plane.
  Vec3 in_disc() {
    const float radius = std::sqrt(unit());
    return on_circle(unit()) * radius;
  }

  /// A unit vector that is uniform over all directions in three dimensions.
  Vec3 on_sphere() {
    const float z = between(-1, 1);
    return on_circle(unit()) * std::sqrt(1 - z * z) + Vec3{0, 0, z};
  }

 private:
  static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15U;

  constexpr void absorb(std::uint64_t word) { state_ = scramble((state_ ^ word) + increment); }

  std::uint64_t state_;
};

}  // namespace motes
