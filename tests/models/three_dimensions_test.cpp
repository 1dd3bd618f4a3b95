#include <valarray>

#include "check/contracts.hpp"
#include "core/edit.hpp"
#include "explore/trial.hpp"
#include "io/snapshot.hpp"
#include "motes/space.hpp"
#include "support/cases.hpp"
#include "support/catch.hpp"

namespace motes::test {
namespace {

using Vector = std::valarray<double>;

Vector vector_in(const std::vector<double>& row, std::size_t first) { return {&row[first], 3}; }
double norm(const Vector& v) { return std::sqrt((v * v).sum()); }
Vector shortened(const Vector& v, double limit) { return v * std::min(1.0, limit / norm(v)); }

Scene with_depth(const std::string& name, const std::vector<std::string>& settings = {}) {
  return edited(scene_of(name, settings), {{"dimensions", 3}});
}

Rows moving_particles(int count, Vec3 size, float speed) {
  Random random(static_cast<std::uint64_t>(count), "3-D scenes");
  Rows rows;
  for (int i = 0; i < count; ++i) {
    rows.push_back({size.x * random.unit(), size.y * random.unit(), size.z * random.unit(),
                    random.between(-speed, speed), random.between(-speed, speed),
                    random.between(-speed, speed)});
  }
  return rows;
}

/// The equations of lar's page in double precision, written apart from the law.
Rows lar_step_in_3d(const Rows& rows, const Params& params) {
  const auto p = [&](const char* key) { return params[key].number(); };
  const bool ranged = params["use_ranges"].flag();
  Rows next;
  for (const auto& self : rows) {
    const Vector x = vector_in(self, 0);
    Vector a = -p("center_pull") * x;
    for (const auto& other : rows) {
      const Vector d = vector_in(other, 0) + p("lead") * vector_in(other, 3) - x;
      const double r = norm(d);
      if (&other == &self || r <= p("min_distance")) continue;
      const double attracted = !ranged || r <= p("attraction_range") ? 1 : 0;
      const double repelled = !ranged || r <= p("repulsion_range") ? 1 : 0;
      const double f =
          (p("attraction") * attracted - p("repulsion") * repelled) / (r * r) -
          (p("collision") + p("collision_response")) * std::max(0.0, 2 * p("particle_radius") - r);
      a += (f * d + p("swirl") * attracted / (r * r) * Vector{-d[1], d[0], 0}) / r;
    }
    const Vector v = shortened(p("friction_decay") * vector_in(self, 3) + a, p("max_speed"));
    next.push_back({x[0] + v[0], x[1] + v[1], x[2] + v[2], v[0], v[1], v[2]});
  }
  return next;
}

/// The pull s of life's page, with the default radii and Lennard-Jones constants.
double life_pull(const std::string& law, double a, double d) {
  if (law == "tent") return a * std::max(0.0, 1 - std::abs(d - 5) / 3);
  if (law == "flat") return a;
  if (law == "linear") return a * (8 - d);
  if (law == "formula") return a * std::sin(std::numbers::pi * d / 8);
  const double x = std::max(8 - d, 0.1);
  return std::clamp(a * (std::pow(1.5 / (x * x), 6) - std::pow(x, -6) + std::sin(x) / 4), -3.0,
                    3.0);
}

Rows life_step_in_3d(const Rows& rows, const Params& params, const Vector& size) {
  const auto p = [&](const char* key) { return params[key].number(); };
  const std::string& boundary = params["boundary"].text();
  Rows next;
  for (const auto& self : rows) {
    Vector force(3);
    for (const auto& other : rows) {
      Vector d = vector_in(other, 0) - vector_in(self, 0);
      for (std::size_t i = 0; i < 3 && boundary == "wrap"; ++i)
        d[i] = std::remainder(d[i], size[i]);
      const double r = norm(d);
      if (r == 0 || r >= 8) continue;
      const double a = params["matrix"][std::size_t(self[6])][std::size_t(other[6])].number();
      force += (life_pull(params["law"].text(), a, r) - 8 * std::max(0.0, 1 - r / 2)) * d / r;
    }
    Vector v = vector_in(self, 3) + p("gain") * force - Vector{0, p("gravity"), 0};
    v = p("friction_decay") * shortened(v, p("max_speed"));
    Vector x = vector_in(self, 0) + v;
    for (std::size_t i = 0; i < 3; ++i) {
      if (x[i] >= 0 && x[i] < size[i]) continue;
      if (boundary == "wrap") x[i] -= std::copysign(size[i], x[i]);
      if (boundary == "clamp") x[i] = std::clamp(x[i], 0.0, size[i]);
      if (boundary != "bounce") continue;
      x[i] = x[i] < 0 ? -x[i] : 2 * size[i] - x[i];
      v[i] = -v[i];
    }
    next.push_back({x[0], x[1], x[2], v[0], v[1], v[2]});
  }
  return next;
}

}  // namespace

TEST_CASE("In 3-D, lar follows its equations on every engine") {
  for (const char* ranges : {"use_ranges=true", "use_ranges=false"}) {
    const Scene scene = with_depth("lar", {ranges, "swirl=1.5", "max_speed=4"});
    const Rows start = moving_particles(150, {70, 50, 60}, 3);
    check_every_engine(with_particles(scene, start), 1, lar_step_in_3d(start, scene.params), 1e-4);
  }
}

TEST_CASE("In 3-D, life follows its equations with each law and boundary, on every engine") {
  // One world is too shallow for the grid to tell a particle's images apart.
  const std::vector<std::tuple<std::string, std::string, float>> cases{
      {"tent", "wrap", 30},  {"tent", "wrap", 11},   {"lj_sine", "bounce", 20},
      {"flat", "clamp", 20}, {"linear", "open", 20}, {"formula", "wrap", 25}};
  for (const auto& [law, boundary, depth] : cases) {
    CAPTURE(law, boundary, depth);
    Scene scene =
        with_depth("life", {"law=" + law, "boundary=" + boundary, "jitter=0", "gravity=0.1",
                            "max_speed=3", "world_width=35", "world_height=26"});
    scene.params.set("world_depth", depth);
    Rows start = moving_particles(130, {35, 26, depth}, 3);
    for (std::size_t i = 0; i < start.size(); ++i) start[i].push_back(static_cast<double>(i % 5));
    check_every_engine(with_particles(scene, start), 1,
                       life_step_in_3d(start, scene.params, {35, 26, depth}), 5e-5);
  }
}

TEST_CASE("In 3-D, life's jitter is uniform in a ball") {
  Simulation simulation(
      with_depth("life", {"gain=0", "jitter=2", "friction_decay=1", "count=4000"}), {});
  advance(simulation, 1);
  CHECK_THAT(measured(simulation, "mean_speed"), near(2.0 * 3 / 4, 0.02));
  Vector squares(3);
  for (const auto& row : rows_of(simulation, 6))
    squares += std::pow(vector_in(row, 3), 2.0) / 4000.0;
  for (const double mean : squares) CHECK_THAT(mean, near(2.0 * 2 / 5, 0.05));
}

TEST_CASE("The 3-D variants keep the contracts of a model") {
  for (const Scene& scene :
       {with_depth("lar", {"count=100"}), scene_of("life/medusae", {"count=150"})})
    CHECK_THAT(check::check_scene(scene, nullptr),
               Catch::Matchers::Equals(std::vector<std::string>{}));
}

TEST_CASE("Every layout has depth in 3-D") {
  for (const char* model : {"lar", "life"}) {
    const Scene flat = scene_of(model, {"count=125"});
    for (const std::string& layout : flat.params.declaration("layout").choices) {
      CAPTURE(model, layout);
      const World world = edited(flat, {{"dimensions", 3}, {"layout", layout}}).start();
      const auto [back, front] = std::ranges::minmax(world.particles.read()[2]);
      CHECK(front - back > 15);
    }
  }
  CHECK_THAT(side_of(125, 3), near(5, 1e-14));
  CHECK_THAT(side_of(1e-9, 3), near(1e-3, 1e-17));
}

TEST_CASE(
    "A running scene changes its dimensions, keeps its other values, and is saved with them") {
  for (const char* model : {"lar", "life"}) {
    Simulation simulation(scene_of(model, {"count=600"}), {});
    const std::uint64_t flat_start = hash_of(simulation);
    simulation.apply(SetParams{{{"dimensions", 3}}});
    advance(simulation, 2);
    CHECK(simulation.world().particles.size() == 600);
    CHECK(simulation.model().column("vz") == 5U);

    Document saved(simulation.scene());
    saved.moment = simulation.copy_moment();
    std::vector<std::string> warnings;
    Simulation reopened(parse_snapshot(snapshot_bytes(saved, warnings)), {});
    advance(simulation, 2);
    advance(reopened, 2);
    CHECK(hash_of(reopened) == hash_of(simulation));

    simulation.apply(SetParams{{{"dimensions", 2}}});
    CHECK(hash_of(simulation) == flat_start);
  }
}

TEST_CASE("A life world that has become too empty by its depth offers a size that suits it") {
  Simulation simulation(with_depth("life"), {});
  simulation.apply(SetParams{simulation.model().advise(simulation.world()).at(0).action});
  CHECK_THAT(measured(simulation, "neighbors"), near(20, 1));
  CHECK(simulation.model().advise(simulation.world()).empty());
}

TEST_CASE("In 3-D the tools act along the brush's ray, and across a wrapped edge") {
  const Scene still = with_depth("life", {"gain=0", "jitter=0", "max_speed=0", "friction_decay=1"});
  // The ray runs along x, just in front of the back face. The second particle is beyond that face.
  const Scene scene = with_particles(still, {{10, 53, 1}, {130, 50, 143}, {70, 50, 70}});
  Brush brush{.tool = "repel", .at = {70, 50, 1}, .ray = {1, 0, 0}, .radius = 6, .strength = 3};
  for (const Backend backend : {Backend::cpu, Backend::gpu}) {
    const auto after = [&](const Command& command) {
      Simulation simulation(scene, on(backend, Neighbors::grid));
      simulation.step();
      simulation.apply(command);
      simulation.step();
      return rows_of(simulation, 3);
    };
    brush.tool = "repel";
    const Rows pushed{{10, 54.5, 1}, {130, 50, 141}, {70, 50, 70}};
    CHECK(largest_difference(after(HoldBrush{brush}), pushed) < 1e-4);
    CHECK(largest_difference(after(Dab{brush}), pushed) < 1e-4);
    brush.tool = "erase";
    CHECK(after(Dab{brush}) == Rows{{70, 50, 70}});
  }

  Simulation lar(
      with_particles(with_depth("lar", {"center_pull=0", "max_speed=9"}), {{500, 53, 1}}), {});
  brush.tool = "repel";
  lar.apply(HoldBrush{brush});
  lar.step();
  CHECK(largest_difference(rows_of(lar, 3), {{500, 54.5, 1}}) < 1e-4);
}

TEST_CASE("Particles that are added outside a 3-D world land in it, under the pointer") {
  Simulation simulation(with_depth("life", {"count=0"}), {});
  simulation.apply(Dab{
      {.tool = "add", .at = {-20, 50, 30}, .ray = {0.6f, 0, 0.8f}, .radius = 4, .strength = 50}});
  REQUIRE(simulation.world().particles.size() > 20);
  for (const auto& row : rows_of(simulation, 3))
    CHECK(std::hypot(0.8 * (row[0] + 20) - 0.6 * (row[2] - 30), row[1] - 50) < 4.001);
}

TEST_CASE("Explore tells a lively 3-D scene from a gas") {
  const auto fate_of = [](const Scene& scene) {
    Trial trial(scene);
    while (!trial.decided()) trial.step();
    return trial.fate();
  };
  CHECK(fate_of(scene_of("lar/berries")) == Fate::lively);
  CHECK(fate_of(scene_of("life/serpents")) == Fate::lively);
  CHECK(fate_of(scene_of("life/serpents", {"jitter=2"})) == Fate::gas);
}

}  // namespace motes::test
