#include "motes/particles.hpp"

#include <numbers>
#include <set>

#include "motes/random.hpp"
#include "support/catch.hpp"

namespace motes::test {

TEST_CASE("The hash sees every bit and id, and not the order of rows") {
  Particles particles(2, 4);
  particles.append(2);
  particles.set_position(0, {1, 2});
  const std::uint64_t hash = particles.hash();
  std::swap(particles.ids()[0], particles.ids()[1]);
  CHECK(particles.hash() != hash);
  particles.set_position(0, {});
  particles.set_position(1, {1, 2});
  CHECK(particles.hash() == hash);
  particles[3][0] = 1e-45f;
  CHECK(particles.hash() != hash);
}

TEST_CASE("Ids survive erasing, and shrinking drops the newest") {
  Particles particles(2, 4);
  particles.append(5);
  particles.erase_if([](std::size_t row) { return row == 1; });
  particles.append(2);
  std::reverse(particles.ids().begin(), particles.ids().end());
  particles.keep_oldest(5);
  CHECK(std::vector(particles.ids().begin(), particles.ids().end()) ==
        std::vector<std::uint32_t>{5, 4, 3, 2, 0});
}

TEST_CASE("Random numbers are uniform, and differ by seed, purpose, step and id") {
  const auto first = [](Random random) { return random.bits(); };
  const std::set<std::uint64_t> draws{first({1, "a"}), first({2, "a"}), first({1, "b"}),
                                      first({1, "a", 1}), first(Random(1, "a").of(0))};
  CHECK(draws.size() == 5);
  std::array<int, 10> tenths{};
  for (std::uint64_t id = 0; id < 100'000; ++id)
    ++tenths.at(static_cast<std::size_t>(10 * Random(1, "a").of(id).unit()));
  for (const int count : tenths) CHECK_THAT(count, near(10'000, 400));
}

TEST_CASE("The portable circle agrees with the C library") {
  for (int i = -300; i <= 300; ++i) {
    const double angle = 2 * std::numbers::pi * i / 97;
    CHECK(std::hypot(on_circle(i / 97.0).x - std::cos(angle),
                     on_circle(i / 97.0).y - std::sin(angle)) < 1e-7);
  }
}

}  // namespace motes::test
