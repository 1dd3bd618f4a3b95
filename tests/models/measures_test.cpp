#include "motes/measures.hpp"

#include "motes/random.hpp"
#include "support/catch.hpp"

namespace motes::test {
namespace {

Particles particles_at(const std::vector<Vec3>& places) {
  Particles particles(2, 4);
  particles.append(places.size());
  for (std::size_t row = 0; row < places.size(); ++row) particles.set_position(row, places[row]);
  return particles;
}

}  // namespace

TEST_CASE("A turning wheel has rotation 1, and a drifting one 0") {
  Particles wheel = particles_at({{11, 5}, {10, 7}, {9, 5}, {10, 3}});
  for (std::size_t row = 0; row < 4; ++row)
    wheel.set_velocity(row, {5 - wheel[1][row], wheel[0][row] - 10});
  CHECK_THAT(rotational_order(wheel), near(1, 1e-9));
  CHECK_THAT(mean_speed(wheel), near(1.5, 1e-9));
  for (std::size_t row = 0; row < 4; ++row) wheel.set_velocity(row, {1, 0});
  CHECK_THAT(rotational_order(wheel), near(0, 1e-9));
}

TEST_CASE("Only the straight middle of a chain counts, and spacing varies as worked out") {
  const Spacing spacing =
      spacing_of(PointTree(particles_at({{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 7}})), 1.2f);
  CHECK_THAT(spacing.chain_share, near(0.2, 1e-9));
  CHECK_THAT(spacing.variation, near(2.0 / 2.0, 1e-6));
}

TEST_CASE("The nearest of many points at once are those that sorting all distances gives") {
  Random random(3, "nearest");
  Particles particles(3, 6);
  particles.append(700);
  for (std::size_t row = 0; row < particles.size(); ++row)
    particles.set_position(row, {random.between(0, 9), random.between(0, 4), random.between(0, 2)});
  const PointTree tree(particles);
  std::vector<std::uint32_t> indices;
  for (std::uint32_t index = 0; index < 700; index += 3) indices.push_back(index);
  std::vector<PointTree::Neighbor> nearest(5 * indices.size());
  tree.find_nearest(indices, nearest);
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    std::vector<std::pair<float, std::uint32_t>> all;
    for (const PointTree::Point& point : tree.points()) {
      const Vec3 offset = point.at - tree.points()[indices[i]].at;
      all.emplace_back(dot(offset, offset), all.size());
    }
    std::partial_sort(all.begin(), all.begin() + 6, all.end());
    for (std::size_t k = 0; k < 5; ++k)
      wrong += std::pair(nearest[5 * i + k].distance2, nearest[5 * i + k].index) != all[k + 1];
  }
  CHECK(wrong == 0);
}

TEST_CASE("Groups are those that a flood fill finds, across wrapped edges too") {
  Random random(2, "groups");
  std::vector<Vec3> places(600);
  for (Vec3& place : places) place = {random.between(0, 30), random.between(0, 20)};
  std::vector<bool> seen(places.size());
  std::size_t groups = 0;
  for (std::size_t first = 0; first < places.size(); ++first) {
    std::vector<std::size_t> members;
    if (!seen[first]) members.push_back(first);
    seen[first] = true;
    for (std::size_t next = 0; next < members.size(); ++next) {
      for (std::size_t other = 0; other < places.size(); ++other) {
        const Vec3 offset = places[other] - places[members[next]];
        if (seen[other] ||
            std::hypot(std::remainder(offset.x, 30), std::remainder(offset.y, 20)) > 0.95)
          continue;
        seen[other] = true;
        members.push_back(other);
      }
    }
    if (members.size() >= 4) ++groups;
  }
  CHECK(groups > 10);
  CHECK(
      clusters_of(PointTree(particles_at(places)), 0.95f, 4, {{{}, {30, 20}}, {true, true, false}})
          .count == groups);
}

}  // namespace motes::test
