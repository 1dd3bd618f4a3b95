#include <map>
#include <set>
#include <sstream>

#include "models/crowd/floor.hpp"
#include "support/catch.hpp"
#include "support/floor_plans.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test::crowd_floor_tests {

TEST_CASE("Nobody overlaps, stands in a wall or is lost, even while the floor is edited") {
  int accepted = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Scene scene = random_plan(seed, static_cast<int>(seed % 4));
    scene.params.set("backward", std::array{"never", "after_wait", "at_once"}[seed % 3]);
    scene.params.set("pace", seed % 5 == 0 ? "measured" : "lattice");
    scene.params.set("unjam", seed % 7 < 3);
    if (!is_accepted([&] { scene.check(); })) continue;
    ++accepted;
    Simulation simulation(scene, {.threads = 1});
    Random random(seed, "edits");
    for (int step = 1; step <= 200; ++step) {
      simulation.step();
      CAPTURE(seed, step);
      REQUIRE(is_sound(simulation));
      if (step % 10 != 0) continue;
      Brush brush{.tool = scene.model->info().tools[step / 10 % 4].key, .radius = 8, .strength = 3};
      for (const bool begins : {true, false}) {
        const Vec3 at{random.between(-5, 70), random.between(-5, 70)};
        brush.previous = begins ? at : brush.at;
        brush.at = at;
        brush.begins = begins;
        is_accepted([&] { simulation.apply(Dab{brush}); });
        REQUIRE(is_sound(simulation));
      }
    }
  }
  CHECK(accepted > 30);
}

TEST_CASE("A lone walker gets out wherever a way exists, and is refused only where none does") {
  int escapes = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Scene scene = random_plan(seed, 1 + static_cast<int>(seed % 7));
    const Value group = scene.params["groups"][0].with("size", 1);
    scene.params.set("groups", Value::List{group});

    const crowd::Floor floor(scene.params);
    std::vector<lattice::Cell> reached;
    std::vector<bool> is_reached(floor.field().cells());
    const auto reach = [&](lattice::Cell cell) {
      if (!floor.field().contains(cell) || floor.is_wall(cell) ||
          is_reached[floor.field().index_of(cell)])
        return;
      is_reached[floor.field().index_of(cell)] = true;
      reached.push_back(cell);
    };
    for (int x = group.at("entrance")[0].integer(); x <= group.at("entrance")[1].integer(); ++x)
      reach({x, 0});
    bool has_way = false;
    while (!reached.empty()) {
      const lattice::Cell cell = reached.back();
      reached.pop_back();
      has_way = has_way || cell.y == floor.field().height - 1;
      for (const lattice::Direction way : {0, 2, 4, 6}) reach(cell + lattice::step_of(way));
    }
    REQUIRE(is_accepted([&] { scene.check(); }) == has_way);
    if (!has_way) continue;
    Simulation simulation(scene, {.threads = 1});
    advance(simulation, 500);
    REQUIRE(measured(simulation, "left") == 1);
    ++escapes;
  }
  CHECK(escapes > 200);
}

TEST_CASE("Under never, nobody steps back") {
  // All aim up a single column, so a step down is over 90 degrees from any goal step in it.
  for (const bool may_retreat : {false, true}) {
    Simulation simulation(
        scene_of("crowd", {may_retreat ? "backward=at_once" : "backward=never", "gate_closed=true",
                           R"(groups=[{"entrance":[200,280],"corridor":[240,240]}])"}),
        {});
    int steps_back = 0;
    for (int step = 0; step < 900; ++step) {
      simulation.step();
      for (const auto& row : rows_of(simulation, 4)) {
        // Both steps that a walker may have had as its goal are behind this move.
        const double across = 240 - (row[0] - row[2]);
        const double along = std::max(350 - (row[1] - row[3]), across == 0 ? 1.0 : 0.0);
        const double sideways = row[2] * (across > 0 ? 1 : (across < 0 ? -1 : 0));
        const double ahead = along > std::abs(across) ? row[3] : sideways;
        steps_back += ahead < 0 && sideways + (along > 0 ? row[3] : 0) < 0 ? 1 : 0;
      }
    }
    CAPTURE(may_retreat, steps_back);
    const bool has_retreated = steps_back > 0;
    CHECK(has_retreated == may_retreat);
  }
}

void drag(Simulation& simulation, const char* tool, const std::vector<Vec3>& points) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    simulation.apply(Dab{{.tool = tool,
                          .at = points[i],
                          .previous = points[i == 0 ? 0 : i - 1],
                          .begins = i == 0,
                          .radius = 10}});
  }
}

TEST_CASE("Drawn walls join the preset, can be erased in part, and may not seal the corridor") {
  Simulation simulation(scene_of("crowd"), {});
  drag(simulation, "wall", {{0, 200}, {100, 200}, {400, 200}});
  const auto walls = [&] { return simulation.scene().params["walls"]; };
  CHECK(walls() == Value(Value::List{crowd::Wall{{0, 200}, {400, 200}, 6}.value()}));
  CHECK_THROWS_WITH(drag(simulation, "wall", {{400, 200}, {479, 200}}), mentions("walled off"));
  CHECK(walls() == simulation.world().params["walls"]);
  drag(simulation, "erase", {{200, 200}});
  CHECK(walls()[0] == crowd::Wall{{0, 200}, {187, 200}, 6}.value());
  CHECK(walls()[1] == crowd::Wall{{213, 200}, {400, 200}, 6}.value());
}

TEST_CASE("Entrances and corridors can be dragged whole or by an end") {
  Simulation simulation(scene_of("crowd/four-waves"), {});
  const auto span = [&](std::size_t group, const char* key) {
    return crowd::Span::of(simulation.scene().params["groups"][group].at(key));
  };
  drag(simulation, "move", {{240, -4}, {220, 30}});
  CHECK(span(0, "entrance") == crowd::Span{130, 309});
  CHECK(span(1, "entrance") == crowd::Span{0, 479});
  drag(simulation, "move", {{240, 355}, {900, 355}});
  CHECK(span(3, "corridor") == crowd::Span{362, 479});
  drag(simulation, "move", {{363, 364}, {301, 364}});
  CHECK(span(0, "corridor") == crowd::Span{300, 479});
  CHECK(span(1, "corridor") == crowd::Span{362, 479});
}

TEST_CASE("No two of a group's or a wall's sliders have the same label") {
  for (const char* key : {"groups", "walls"}) {
    std::set<std::string> labels;
    for (const Param& field : scene_of("crowd").params.declaration(key).parts[0].parts) {
      for (const Param& part : field.parts) {
        if (part.kind == Kind::list) continue;  // An exit, whose number the panel adds.
        CHECK_THAT(part.label, mentions(field.label));
        CHECK(labels.insert(part.label).second);
      }
    }
    CHECK(labels.size() == (key == std::string("groups") ? 8 : 4));
  }
}

TEST_CASE(
    "The outflow counts by the playback clock, which body_size / 9 turns into physical time") {
  // A free walker covers a body in 0.3 s, so with bodies of 6 cells 20 steps are a physical second.
  Simulation simulation(scene_of("crowd", {"body_size=6", R"(groups=[{"inflow":3}])"}), {});
  advance(simulation, 900);
  const double left_before = measured(simulation, "left");
  advance(simulation, 150);
  const double left = measured(simulation, "left") - left_before;
  REQUIRE(left > 10);
  CHECK_THAT(measured(simulation, "outflow"), near(left / 5, 1e-9));
  CHECK_THAT(measured(simulation, "outflow") * 6 / 9, near(left / 7.5, 1e-9));
}

TEST_CASE("Removing a group removes its walkers and no others") {
  Simulation simulation(scene_of("crowd/crossing"), {});
  advance(simulation, 60);
  simulation.apply(SetParams{{{"groups", Value::List{simulation.world().params["groups"][1]}}}});
  CHECK(measured(simulation, "present") == 30);
  for (const auto& row : rows_of(simulation, 5)) {
    REQUIRE(row[0] > 240);
    REQUIRE(row[4] == 0);
  }
  CHECK(is_sound(simulation));
}

TEST_CASE("A trajectory is PedPy's text, in meters, and never uses an id twice") {
  const Scratch scratch;
  // So slow an inflow that the field is empty between walkers.
  REQUIRE(run_motes({"run", "crowd", "--steps", "1400", "--every", "2", "--set",
                     R"(groups=[{"inflow":0.075,"entrance":[240,240],"corridor":[240,240]}])",
                     "--trajectory", scratch / "t.txt"})
              .status == 0);
  const std::string header = "# framerate: 5 fps\n# id frame x/m y/m z/m\n";
  const std::string text = scratch.read("t.txt");
  REQUIRE(text.starts_with(header));
  std::istringstream rows(text.substr(header.size()));
  std::map<int, std::pair<int, double>> last_seen;
  int id = 0;
  int frame = 0;
  for (double x = 0, y = 0, z = 0; rows >> id >> frame >> x >> y >> z; last_seen[id] = {frame, y}) {
    REQUIRE(x == 32);
    REQUIRE(z == 0);
    if (!last_seen.contains(id)) continue;
    REQUIRE(frame == last_seen[id].first + 1);
    REQUIRE_THAT((y - last_seen[id].second) * 5, near(0.4 / 0.3, 1e-3));
  }
  CHECK(last_seen.size() == 3);
}

}  // namespace motes::test::crowd_floor_tests
