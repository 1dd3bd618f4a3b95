#include <array>

#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test::flock_current_tests {

using Point = std::array<double, 3>;

/// The slope that the model gives a corner of the noise's lattice.
Point slope_at(const std::array<int, 3>& corner, std::uint32_t seed) {
  std::uint32_t word = static_cast<std::uint32_t>(corner[0]) * 0x8da6b343U +
                       static_cast<std::uint32_t>(corner[1]) * 0xd8163841U +
                       static_cast<std::uint32_t>(corner[2]) * 0xcb1ab31fU + seed;
  word = (word ^ word >> 16U) * 0x7feb352dU;
  word = (word ^ word >> 15U) * 0x846ca68bU;
  word ^= word >> 16U;
  const auto part = [&](unsigned shift) {
    return std::sqrt(2.0) * ((word >> shift & 1023U) / 511.5 - 1);
  };
  return {part(0), part(10), part(20)};
}

/// Perlin's noise itself, which the model never computes: it has only a formula for the gradient.
double noise(const Point& at, std::uint32_t seed) {
  double sum = 0;
  for (int i = 0; i < 8; ++i) {
    std::array corner{i % 2, i / 2 % 2, i / 4};
    for (std::size_t axis = 0; axis < 3; ++axis)
      corner[axis] += static_cast<int>(std::floor(at[axis]));
    const Point slope = slope_at(corner, seed);
    double weight = 1;
    double height = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double offset = at[axis] - corner[axis];
      const double t = std::abs(offset);
      weight *= 1 - (6 * std::pow(t, 5) - 15 * std::pow(t, 4) + 10 * std::pow(t, 3));
      height += slope[axis] * offset;
    }
    sum += weight * height;
  }
  return sum;
}

/// One component of the current of strength 1, by central differences.
double current(const std::vector<double>& bird, std::size_t axis, std::uint32_t seed) {
  constexpr double h = 1e-5;
  double sum = 0;
  for (const double octave : {1, 2, 4, 8}) {
    Point ahead{0.002 * octave * bird[0], 0.002 * octave * bird[1], 0.002 * octave * bird[2]};
    Point behind = ahead;
    ahead[axis] += h;
    behind[axis] -= h;
    sum += (noise(ahead, seed) - noise(behind, seed)) / (2 * h) / (2 * octave);
  }
  return sum;
}

TEST_CASE("The current is the gradient of four octaves of noise") {
  constexpr std::uint64_t seed = 4;
  constexpr double strength = 0.2;
  // Too far apart to see each other, and at a speed that stays within every bird's limits.
  Rows birds;
  for (const double x : {-701, -333, -20, 93, 260, 655}) {
    for (const double y : {-512, -90, 177, 498}) {
      for (const double z : {-640, -31, 305}) birds.push_back({x, y, z, 2, 0, 0, 0});
    }
  }
  const Scene scene =
      with_particles(scene_of("flock", {"current=0.2", "center_pull=false"}, seed), birds);
  const auto noise_seed = static_cast<std::uint32_t>(Random(seed, "current").bits());
  for (const Backend backend : {Backend::reference, Backend::cpu, Backend::gpu}) {
    Simulation simulation(scene, on(backend));
    advance(simulation, 1);
    const Rows after = rows_of(simulation, 6);
    for (std::size_t bird = 0; bird < birds.size(); ++bird) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        CAPTURE(name_of(on(backend)), bird, axis);
        // In the first step, fear multiplies the speed by 1.8, and drag by 0.99.
        const double push = after[bird][3 + axis] / (1.8 * 0.99) - birds[bird][3 + axis];
        CHECK_THAT(push / strength, near(current(birds[bird], axis, noise_seed), 1e-4));
      }
    }
  }
}

}  // namespace motes::test::flock_current_tests
