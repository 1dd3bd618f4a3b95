// The article's own order of work.

#include <algorithm>
#include <bit>
#include <numeric>

#include "lar.hpp"
#include "lar3d_law.hpp"
#include "lar_law.hpp"
#include "motes/walls.hpp"

namespace motes::lar {
namespace {

/// The particles by the squares of the xy plane in which they began the step. Its order, and so
/// that of the sums, depends only on their places and ids.
class Squares {
 public:
  /// `by_id` has the rows in the order of their ids.
  Squares(const Particles& particles, const std::vector<std::uint32_t>& by_id, double side)
      : side_(side) {
    members_.reserve(by_id.size());
    for (const std::uint32_t row : by_id)
      members_.push_back({square_of(particles.position(row)), row});
    std::ranges::stable_sort(members_, {}, &Member::square);
  }

  /// Calls `take(row)` for the particles of the nine squares around a point.
  template <class Take>
  void for_each_near(Vec3 point, const Take& take) const {
    const auto [y, x] = square_of(point);
    for (int line = y - 1; line <= y + 1; ++line) {
      const Square last{line, x + 1};
      for (auto member =
               std::ranges::lower_bound(members_, Square{line, x - 1}, {}, &Member::square);
           member != members_.end() && member->square <= last; ++member)
        take(member->row);
    }
  }

 private:
  using Square = std::pair<int, int>;  ///< Along y, and along x.
  struct Member {
    Square square;
    std::uint32_t row;
  };

  Square square_of(Vec3 point) const {
    const auto along = [&](float place) {
      return static_cast<int>(std::floor(std::clamp(place / side_, -1e9, 1e9)));
    };
    return {along(point.y), along(point.x)};
  }

  double side_;
  std::vector<Member> members_;
};

template <class AnyLaw>
void move_in_turn(Particles& particles, const Pass& pass) {
  AnyLaw law;
  std::memcpy(&law.k, pass.constants.data(), sizeof law.k);
  using Values = std::array<float, sizeof(typename AnyLaw::Particle) / sizeof(float)>;
  const std::vector<std::uint32_t> by_id = particles.rows_by_id();
  // A neighbor that has had its turn is up to one move from where it began.
  const Squares squares(particles, by_id,
                        1.001 * (double{pass.links.front().reach} + law.k.max_speed));
  for (const std::uint32_t row : by_id) {
    throw_if_canceled();
    const Vec3 from = particles.position(row);
    typename AnyLaw::Sum sum{};
    squares.for_each_near(from, [&](std::uint32_t other) {
      const Vec3 d = particles.position(other) - from;
      if (dot(d, d) <= law.k.reach2)
        sum = law.interact(sum, {}, {}, scalar::offset_of(d.x, d.y, d.z));
    });
    Values values{};
    for (std::size_t c = 0; c < values.size(); ++c) values[c] = particles[c][row];
    values =
        std::bit_cast<Values>(law.advance(std::bit_cast<typename AnyLaw::Particle>(values), sum));
    for (std::size_t c = 0; c < values.size(); ++c) particles[c][row] = values[c];
    if (!pass.walls) continue;
    Vec3 position = particles.position(row);
    Vec3 velocity = particles.velocity(row);
    pass.walls->deflect(from, position, velocity);
    particles.set_position(row, position);
    particles.set_velocity(row, velocity);
  }
}

}  // namespace

void run_sequentially(const Pass& pass, Particles& particles) {
  constexpr int with_swirl = 1;
  if (particles.dimensions() == 3) return move_in_turn<Lar3dLaw<>>(particles, pass);
  move_in_turn<LarLaw<with_swirl>>(particles, pass);
}

}  // namespace motes::lar
