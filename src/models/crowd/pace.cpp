#include "models/crowd/pace.hpp"

#include "models/crowd/crowd.hpp"

namespace motes::crowd {
namespace {

/// Without it, a dense crowd would never get going again.
constexpr double min_chance = 0.3;

/// (1 + x / n)^n for n = 2^24. Unlike the C library's exp, it is the same on every machine.
double exponential(double x) {
  double power = 1 + x * 0x1p-24;
  for (int squarings = 0; squarings < 24; ++squarings) power *= power;
  return power;
}

/// Weidmann's speed at a density in people per square meter, as a share of the free speed.
double speed_share(double density) {
  return density == 0 ? 1 : 1 - exponential(-1.913 * (1 / density - 1 / 5.4));
}

}  // namespace

MeasuredPace::MeasuredPace(int body_size) {
  for (const lattice::Cell ahead : lattice::steps)
    halves_.emplace_back(5 * body_size / 2,
                         [&](lattice::Cell cell) { return dot(cell, ahead) > 0; });
  const int cells = halves_[0].area();
  const double cell_meters = body_meters / body_size;
  for (int walkers = 0; walkers <= cells; ++walkers) {
    const double density = walkers / (cells * cell_meters * cell_meters);
    chances_.push_back(static_cast<float>(std::max(min_chance, speed_share(density))));
  }
}

}  // namespace motes::crowd
