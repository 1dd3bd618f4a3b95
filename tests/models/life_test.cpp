

#include "support/cases.hpp"
#include "support/catch.hpp"

namespace motes::test {
namespace {

/// The tent and flat laws in double precision, written apart from the law.
Rows life_velocities(const Rows& rows, const Params& params) {
  const auto p = [&](const char* key) { return params[key].number(); };
  Rows next;
  for (const auto& self : rows) {
    std::array<double, 2> force{};
    for (const auto& other : rows) {
      std::array offset{other[0] - self[0], other[1] - self[1]};
      if (params["boundary"].text() == "wrap")
        offset = {std::remainder(offset[0], p("world_width")),
                  std::remainder(offset[1], p("world_height"))};
      const auto of_pair = [&](const char* matrix, double otherwise) {
        return params[matrix].list().empty() ? otherwise
                                             : params[matrix][static_cast<std::size_t>(self[4])]
                                                     [static_cast<std::size_t>(other[4])]
                                                         .number();
      };
      const double d = std::hypot(offset[0], offset[1]);
      const double outer = of_pair("radii", p("radius"));
      const double core = of_pair("core_radii", p("core_radius"));
      if (d == 0 || d >= outer) continue;
      const double middle = (core + outer) / 2;
      const double shape = params["law"].text() == "flat"
                               ? 1
                               : (d < core ? 0 : 1 - std::abs(d - middle) / (middle - core));
      const double pull =
          of_pair("matrix", 0) * shape - p("core_strength") * std::max(0.0, 1 - d / core);
      force = {force[0] + pull * offset[0] / d, force[1] + pull * offset[1] / d};
    }
    next.push_back({p("friction_decay") * p("gain") * force[0],
                    p("friction_decay") * (p("gain") * force[1] - p("gravity"))});
  }
  return next;
}

void check_velocities(const Scene& scene, const Rows& start) {
  const Rows expected = life_velocities(start, scene.settled_params());
  for (const EngineOptions& engine : every_engine()) {
    INFO(name_of(engine));
    Simulation simulation(with_particles(scene, start), engine);
    advance(simulation, 1);
    Rows velocities;
    for (const auto& row : rows_of(simulation, 4)) velocities.push_back({row[2], row[3]});
    CHECK(largest_difference(velocities, expected) < 5e-5);
  }
}

/// On sixteenths of a unit, so that no pair is exactly half a world or a radius apart.
Rows resting_particles(int count, Vec3 from, Vec3 size, int species, Vec3 period) {
  Random random(static_cast<std::uint64_t>(count), "life scenes");
  const auto along = [&](std::size_t axis) {
    return std::fmod(from[axis] + random.below(static_cast<int>(16 * size[axis])) / 16.0,
                     period[axis]);
  };
  Rows rows;
  for (int i = 0; i < count; ++i)
    rows.push_back({along(0), along(1), 0, 0, static_cast<double>(i % species)});
  return rows;
}

Scene calm_life(std::vector<std::string> settings) {
  settings.insert(settings.begin(), {"jitter=0", "max_speed=0", "law=tent"});
  return scene_of("life", settings);
}

}  // namespace

TEST_CASE("Life matches a step worked out in double precision") {
  const Scene scene = scene_of("life", {"matrix=[[1.5,-2,0.5],[1,0,-3],[-0.5,2.5,1]]", "jitter=0",
                                        "world_width=30", "world_height=20"});
  check_every_engine(with_particles(scene, fixture_rows("life-start.csv")), 1,
                     fixture_rows("life-after-1.csv"), 2e-5);
}

TEST_CASE("The Lennard-Jones law has the article's values, with either sine") {
  const std::vector<std::tuple<const char*, double, double>> values{
      {"exact", 1, 10.601},    {"exact", 1.5, 0.2494},  {"exact", 2, 0.2145},
      {"exact", 3, 0.0339},    {"exact", 4.7, -0.2501}, {"original", 1, 10.215},
      {"original", 2, 0.1132}, {"original", 3, 2.3017}};
  for (const auto& [sine, closeness, f] : values) {
    const Scene scene = calm_life({"law=lj_sine", std::string("sine=") + sine, "matrix=[[1]]",
                                   "force_cap=99", "gain=1", "friction_decay=1"});
    check_every_engine(with_particles(scene, {{50, 50}, {58 - closeness, 50}}), 1,
                       {{50 + f, 50}, {58 - closeness - f, 50}}, 6e-4);
  }
}

TEST_CASE("Every search finds each neighbor once, in worlds of any shape") {
  for (const Vec3 size :
       {Vec3{7.03125f, 7.03125f}, Vec3{15.03125f, 17.03125f}, Vec3{24.03125f, 25.03125f},
        Vec3{200.03125f, 9.03125f}, Vec3{12.03125f, 150.03125f}}) {
    for (const char* boundary : {"wrap", "open"}) {
      INFO(size.x << " x " << size.y << ", " << boundary);
      Scene scene = calm_life({std::string("boundary=") + boundary, "gravity=0.01"});
      scene.params.set(std::vector<Change>{{"world_width", size.x}, {"world_height", size.y}});
      check_velocities(scene, resting_particles(301, {}, size, 5, size));
    }
  }
}

TEST_CASE("Every search agrees around a wrapped corner, and with everything in one cell") {
  check_velocities(calm_life({}), resting_particles(333, {134, 134}, {20, 20}, 5, {144, 144}));
  check_velocities(calm_life({"gain=0.001"}),
                   resting_particles(600, {64, 64}, {0.75f, 0.75f}, 5, {144, 144}));
}

TEST_CASE("Radii by pair, the flat law, and 1 to 255 species") {
  const Rows two_species = resting_particles(200, {}, {40, 40}, 2, {144, 144});
  for (const char* law : {"law=tent", "law=flat"}) {
    check_velocities(calm_life({law, "matrix=[[1,-2],[0.5,3]]", "radii=[[5.01,12.01],[3.01,7.01]]",
                                "core_radii=[[1,4],[3.5,2]]"}),
                     two_species);
  }
  for (const int species : {1, 33, 255}) {
    check_velocities(calm_life({"matrix=[]", "species=" + std::to_string(species)}),
                     resting_particles(520, {}, {50, 50}, species, {144, 144}));
  }
}

TEST_CASE("Walls mirror, clip or wrap") {
  const auto after = [](const char* boundary, const Rows& expected) {
    const Scene scene = calm_life({boundary, "friction_decay=1", "matrix=[[0]]"});
    check_every_engine(with_particles(scene, {{1, 50, -3, 1}, {70, 143, 0, 3}}), 1, expected, 1e-4);
  };
  after("boundary=bounce", {{2, 51, 3, 1}, {70, 142, 0, -3}});
  after("boundary=clamp", {{0, 51, -3, 1}, {70, 144, 0, 3}});
  after("boundary=wrap", {{142, 51, -3, 1}, {70, 2, 0, 3}});
  after("boundary=open", {{-2, 51, -3, 1}, {70, 146, 0, 3}});
}

TEST_CASE("Nothing leaks through a wall, at any speed") {
  for (const char* boundary : {"boundary=wrap", "boundary=bounce", "boundary=clamp"}) {
    for (const Backend backend : {Backend::cpu, Backend::gpu}) {
      Simulation simulation(scene_of("life", {boundary, "count=500", "max_speed=0", "jitter=400",
                                              "gravity=20", "world_height=31"}),
                            on(backend));
      for (int step = 0; step < 20; ++step) {
        advance(simulation, 1);
        const Rows rows = rows_of(simulation, 2);
        CHECK(std::all_of(rows.begin(), rows.end(), [](const auto& at) {
          return at[0] >= 0 && at[0] < 144 && at[1] >= 0 && at[1] < 31;
        }));
      }
    }
  }
}

TEST_CASE("Jitter is uniform in a disc, and the same on every backend") {
  const Scene scene =
      scene_of("life", {"gain=0", "jitter=2", "friction_decay=1", "count=4000", "boundary=open"});
  Simulation simulation(scene, {});
  advance(simulation, 1);
  CHECK_THAT(measured(simulation, "mean_speed"), near(2.0 * 2 / 3, 0.03));
  check_every_engine(scene, 1, rows_of(simulation, 4), 1e-4);
}

TEST_CASE("Passes update one pair of species at a time, each seeing the last") {
  const Scene scene =
      calm_life({"law=flat", "matrix=[[0,1,1],[1,0,1],[1,1,1]]", "gain=1", "friction_decay=0.5",
                 "core_strength=0", "passes=[[0,1],[1,0],[0,0]]"});
  // The first moves to 11, which brings it within the second's reach; then it only coasts.
  check_every_engine(
      with_particles(scene, {{10, 9, 2, 0, 0}, {18.2, 9, 0, 0, 1}, {12, 9, 1, 0, 2}}), 1,
      {{11.5, 9, 0.5, 0}, {17.7, 9, -0.5, 0}, {12, 9, 1, 0}}, 1e-5);
}

TEST_CASE("Life gives the same bits on any threads and instruction set") {
  check_same_bits(scene_of("life", {"count=9001", "world_width=300"}), 8);
  check_same_bits(scene_of("life", {"law=tent", "count=700", "world_height=11"}), 8);
  check_same_bits(scene_of("life", {"sine=original", "boundary=bounce", "passes=[[0,1],[2,2]]"}),
                  8);
}

TEST_CASE("Life gives the same bits with more species than a vector has lanes") {
  check_same_bits(scene_of("life", {"count=1500", "matrix=[]", "species=255"}), 4);
  std::string radii = "[[5";
  for (int pair = 1; pair < 17 * 17; ++pair)
    radii += (pair % 17 == 0 ? "],[" : ",") + std::to_string(5 + pair % 7);
  radii += "]]";
  check_same_bits(scene_of("life", {"count=1500", "matrix=[]", "species=17", "radii=" + radii}), 4);
}

TEST_CASE("In a narrow world, a particle does not feel its own image") {
  check_same_bits(scene_of("life", {"count=70", "world_width=20", "world_height=11", "radius=8",
                                    "passes=[[0,0]]"}),
                  4);
}

}  // namespace motes::test
