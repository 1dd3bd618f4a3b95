#include "support/catch.hpp"
#include "support/floor_plans.hpp"
#include "support/program.hpp"

namespace motes::test::crowd_unjam_tests {

using Settings = std::vector<std::string>;

/// A door two bodies wide, without drawn walls.
const Settings open_door{
    "world_width=120", "world_height=120", "body_size=5",
    R"(groups=[{"size":80,"entrance":[10,110],"corridor":[55,64],"inflow":15}])"};

/// A drawn wall with a gap of two cells.
const Settings narrow_gap{
    "world_width=90", "world_height=70", "backward=at_once",
    R"(groups=[{"size":100,"entrance":[10,79],"corridor":[30,60],"inflow":30}])",
    R"(walls=[{"from":[0,40],"to":[42,40],"width":2},{"from":[47,40],"to":[89,40],"width":2}])"};

Scene with_unjam(Scene scene) {
  scene.params.set("unjam", true);
  return scene;
}

std::vector<Advice> advice_of(const Simulation& simulation) {
  return simulation.scene().model->advise(simulation.world());
}

double everyone_in(const Params& params) {
  double walkers = 0;
  for (const Value& group : params["groups"].list()) walkers += group.at("size").number();
  return walkers;
}

struct Passage {
  double left = 0;
  int squeezes = 0;  ///< Moves of more than one cell, of walkers who are still on the floor.
};

/// Runs until all have left, or for so many steps.
Passage run_until_empty(Simulation& simulation, int max_steps) {
  const World& world = simulation.world();
  const double everyone = everyone_in(world.params);
  Passage outcome;
  for (int step = 0; step < max_steps && world.scalar("left") < everyone; ++step) {
    simulation.step();
    const Particles& walkers = world.particles.read();
    for (std::size_t row = 0; row < walkers.size(); ++row)
      outcome.squeezes += length(walkers.velocity(row)) > 1.5f ? 1 : 0;
    if (step % 50 == 0) REQUIRE(is_sound(simulation));
  }
  outcome.left = measured(simulation, "left");
  return outcome;
}

TEST_CASE("With unjam, everyone gets through a door and a gap, a cell at a time") {
  for (const Settings& settings : {open_door, narrow_gap}) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
      CAPTURE(settings[0], seed);
      const Scene scene = with_unjam(scene_of("crowd", settings, seed));
      Simulation simulation(scene, {.threads = 1});
      const Passage outcome = run_until_empty(simulation, 6000);
      CHECK(outcome.left == everyone_in(scene.params));
      CHECK(outcome.squeezes == 0);
    }
  }
}

TEST_CASE("A locked crowd says so, and the offered change frees it") {
  for (const Scene& scene : {scene_of("crowd", open_door, 5), scene_of("crowd", narrow_gap, 3)}) {
    Simulation simulation(scene, {.threads = 1});
    advance(simulation, 100);
    CHECK(advice_of(simulation).empty());
    advance(simulation, 2400);
    REQUIRE(measured(simulation, "left") < 30);
    const std::vector<Advice> advice = advice_of(simulation);
    REQUIRE(advice.size() == 1);
    CHECK_THAT(advice[0].text, mentions("locked"));

    simulation.apply(SetParams{advice[0].action});
    CHECK(advice_of(simulation).empty());
    CHECK(run_until_empty(simulation, 6000).left == everyone_in(scene.params));
  }
}

TEST_CASE("A shut gate, a long way, a slow jam and an empty floor are no locks") {
  const Settings long_way{"world_width=20", "world_height=3000",
                          R"(groups=[{"size":3,"entrance":[0,19],"corridor":[0,19]}])"};
  for (const Scene& scene :
       {scene_of("crowd/blockade"), scene_of("crowd", long_way), scene_of("crowd/backing-off")}) {
    Simulation simulation(scene, {.threads = 1});
    for (int second = 0; second < 130; ++second) {
      advance(simulation, 30);
      CAPTURE(scene.name, second);
      REQUIRE(advice_of(simulation).empty());
    }
  }
}

TEST_CASE("One locked corridor is reported while another flows") {
  Scene scene = scene_of("crowd", open_door);
  scene.params.set("world_width", 400);
  const auto group = [](int first, int last, int corridor_first, int corridor_last, int inflow) {
    return Value(Value::Record{{"entrance", Value::List{first, last}},
                               {"corridor", Value::List{corridor_first, corridor_last}},
                               {"inflow", inflow}});
  };
  scene.params.set("groups", Value::List{group(300, 399, 300, 399, 1), group(0, 99, 50, 50, 15)});
  Simulation simulation(scene, {.threads = 1});
  advance(simulation, 1500);
  CHECK(measured(simulation, "outflow") > 0.5);
  CHECK(advice_of(simulation).size() == 1);
}

TEST_CASE("Walkers who are wedged in too tightly to give way squeeze past") {
  // The floor is one row of five cells. Neither can move without coming too near the other.
  const Scene scene =
      scene_of("crowd", {"world_width=5", "world_height=13", "body_size=4",
                         R"(groups=[{"size":0,"entrance":[0,4],"corridor":[2,2]}])", "unjam=true"});
  Simulation simulation(with_particles(scene, {{0, 0}, {4, 0}}), {.threads = 1});
  advance(simulation, 400);
  CHECK(rows_of(simulation, 2) == Rows{{0, 0}, {4, 0}});
  for (int step = 0; step < 200; ++step) {
    simulation.step();
    REQUIRE(is_sound(simulation));
  }
  CHECK(measured(simulation, "left") == 2);
}

/// A random plan with narrow doors, a wall with a narrow gap, and random settings.
Scene random_bottlenecks(std::uint64_t seed) {
  Scene scene = with_unjam(random_plan(seed, static_cast<int>(seed % 3)));
  Params& params = scene.params;
  Random random(seed, "bottlenecks");
  const int width = params["world_width"].integer();
  const int height = params["world_height"].integer();
  const int body = 1 + random.below(6);
  Value::List groups = params["groups"].list();
  for (Value& group : groups) {
    const int first = random.below(width);
    const int last = std::min(first + random.below(3 * body), width - 1);
    group = group.with("corridor", Value::List{first, last}).with("size", 5 + random.below(25));
  }
  Value::List walls = params["walls"].list();
  if (random.below(2) == 0) {
    const int y = 1 + random.below(height - 3 * body);
    const int gap_from = random.below(width);
    const int gap_to = gap_from + 2 + random.below(2 * body);
    for (const auto& [from, to] : {std::pair{-1, gap_from}, std::pair{gap_to, width}}) {
      walls.emplace_back(
          Value::Record{{"from", Value::List{from, y}}, {"to", Value::List{to, y}}, {"width", 1}});
    }
  }
  const auto one_of = [&](std::vector<Value> values) {
    return values[static_cast<std::size_t>(random.below(static_cast<int>(values.size())))];
  };
  params.set(std::vector<Change>{{"body_size", body},
                                 {"groups", groups},
                                 {"walls", walls},
                                 {"backward", one_of({"never", "after_wait", "at_once"})},
                                 {"first_side", one_of({"right", "random"})},
                                 {"pace", one_of({"lattice", "measured"})},
                                 {"max_wait", one_of({1, 5, 60})}});
  return scene;
}

TEST_CASE("With unjam, everyone leaves through any doors and gaps, under any settings") {
  int accepted = 0;
  for (std::uint64_t seed = 0; seed < 80; ++seed) {
    CAPTURE(seed);
    const Scene scene = random_bottlenecks(seed);
    if (!is_accepted([&] { scene.check(); })) continue;
    ++accepted;
    Simulation simulation(scene, {.threads = 1});
    CHECK(run_until_empty(simulation, 60'000).left == everyone_in(scene.params));
  }
  CHECK(accepted > 40);
}

TEST_CASE("Unjam gives the same bits on any threads, and after saving") {
  const Scene scene =
      scene_of("crowd/four-waves",
               {"unjam=true", "max_wait=5",
                R"(groups=[{"size":9000,"entrance":[0,479],"corridor":[230,250],"inflow":900}])",
                "world_height=120"});
  const std::uint64_t hash = hash_after(scene, 200, {.threads = 1});
  CHECK(hash_after(scene, 200, {.threads = 3}) == hash);

  const Scratch folder;
  write_document(folder / "start.json", scene);
  run_motes({"run", folder / "start.json", "--steps", "150", "--save", folder / "half.motes"});
  const Value end = run_motes({"run", folder / "half.motes", "--steps", "50"}).summary();
  CHECK(std::stoull(end.at("hash").text(), nullptr, 16) == hash);
}

}  // namespace motes::test::crowd_unjam_tests
