#include <fmt/core.h>

#include "core/edit.hpp"
#include "io/json.hpp"
#include "io/snapshot.hpp"
#include "models/crowd/floor.hpp"
#include "play/documents.hpp"
#include "support/catch.hpp"
#include "support/floor_plans.hpp"
#include "support/performances.hpp"

namespace motes::test::crowd_room_tests {

using lattice::Cell;

/// A field of 60 by 40 cells.
Scene room_with(const std::string& groups, std::vector<std::string> settings = {}) {
  settings.insert(settings.begin(), {"world_width=60", "world_height=40", "groups=" + groups});
  Scene scene = scene_of("crowd", settings);
  scene.check();
  return scene;
}

std::string lone_walker(const std::string& exits) {
  return R"([{"size":1,"placed":1,"from":[30,20,30,20],"to":)" + exits + "}]";
}

/// At most `limit`.
int steps_until_empty(Simulation& simulation, int limit = 500) {
  int steps = 0;
  for (; steps < limit && simulation.world().particles.size() > 0; ++steps) simulation.step();
  return steps;
}

int steps_in(const Scene& scene) {
  Simulation simulation(scene, {.threads = 1});
  return steps_until_empty(simulation);
}

TEST_CASE("A walker goes straight to an exit on any side, and leaves when its body touches it") {
  // A body of 3 cells touches a box from 1 cell away, one of 1 only on it, and one of 8 from 4.
  CHECK(steps_in(room_with(lone_walker("[0,18,2,22]"))) == 27);
  CHECK(steps_in(room_with(lone_walker("[55,18,59,22]"))) == 24);
  CHECK(steps_in(room_with(lone_walker("[25,0,35,0]"))) == 19);
  CHECK(steps_in(room_with(lone_walker("[25,39,35,39]"))) == 18);
  CHECK(steps_in(room_with(lone_walker("[25,39,35,39]"), {"body_size=1"})) == 19);
  CHECK(steps_in(room_with(lone_walker("[25,39,35,39]"), {"body_size=8"})) == 15);
}

TEST_CASE("Of several exits a walker takes the nearest by foot") {
  const std::string groups = lone_walker("[[0,0,0,39],[45,0,45,39]]");
  CHECK(steps_in(room_with(groups)) == 14);
  CHECK(steps_in(room_with(groups, {R"(walls=[{"from":[33,0],"to":[33,39],"width":1}])"})) == 29);
}

TEST_CASE("No body touches an exit through a wall") {
  const auto behind_wall_at = [](int x) {
    return room_with(
        lone_walker("[41,0,45,39]"),
        {"body_size=12", fmt::format(R"(walls=[{{"from":[{0},0],"to":[{0},39],"width":1}}])", x)});
  };
  CHECK_THROWS_WITH(behind_wall_at(40), mentions("every exit of groups[0] is walled off"));
  CHECK(steps_in(behind_wall_at(41)) == 5);
}

TEST_CASE("A shut gate holds walkers at their exit, and the clock runs until the last has left") {
  Simulation simulation(room_with(lone_walker("[25,39,35,39]"), {"gate_closed=true"}), {});
  advance(simulation, 50);
  CHECK(rows_of(simulation, 2) == Rows{{30, 38}});
  CHECK(measured(simulation, "time_to_empty") == 5);
  simulation.apply(SetParams{{{"gate_closed", false}}});
  advance(simulation, 50);
  CHECK(measured(simulation, "left") == 1);
  CHECK(measured(simulation, "time_to_empty") == 5.1);
}

TEST_CASE("The floor is not empty while somebody is still to come") {
  // The walker enters in step 100 and then takes 18 steps, each of 0.1 s.
  Simulation simulation(
      room_with(R"([{"size":1,"start":100,"inflow":30,"from":[30,20,30,20],"to":[25,39,35,39]}])"),
      {});
  advance(simulation, 200);
  CHECK(measured(simulation, "time_to_empty") == 11.9);
}

TEST_CASE("Placed walkers stand in their box, and the rest come in later") {
  Simulation simulation(
      room_with(R"([{"size":50,"placed":20,"from":[10,5,29,24],"to":[59,0,59,39]}])"), {});
  const Rows rows = rows_of(simulation, 2);
  REQUIRE(rows.size() == 20);
  for (const auto& row : rows) {
    CHECK_THAT(row[0], between(10, 29));
    CHECK_THAT(row[1], between(5, 24));
  }
  CHECK(is_sound(simulation));
  simulation.apply(SetParams{{{"groups[0].placed", 30}}});
  CHECK(measured(simulation, "present") == 30);
  advance(simulation, 600);
  CHECK(measured(simulation, "left") == 50);
}

TEST_CASE("A box takes as many as fit in rows, and says so if that is too few") {
  // With bodies of 3 cells, a row of 28 holds 10.
  for (const int placed : {10, 13}) {
    const Scene scene =
        room_with(fmt::format(R"([{{"placed":{},"from":[10,5,37,5],"to":[59,0,59,39]}}])", placed));
    const World world = scene.start();
    CHECK(world.particles.size() == 10);
    const std::vector<Advice> advice = scene.model->advise(world);
    REQUIRE(advice.size() == (placed == 10 ? 0 : 1));
    if (placed > 10) CHECK_THAT(advice[0].text, mentions("no room for 3"));
  }
}

TEST_CASE("A group's size and its placed walkers give way to each other") {
  const auto size_and_placed = [](const Change& change) {
    const Value group = edited(scene_of("crowd/classroom"), {change}).params["groups"][0];
    return std::pair(group.at("size").integer(), group.at("placed").integer());
  };
  CHECK(size_and_placed({"groups[0].placed", 45}) == std::pair(45, 45));
  CHECK(size_and_placed({"groups[0].size", 10}) == std::pair(10, 10));
}

TEST_CASE("What the panel's Add buttons begin becomes a group, a box or a line that fits") {
  const Scene classroom = scene_of("crowd/classroom");
  const Value first = classroom.params["groups"][0];
  const Param& group = classroom.params.declaration("groups").parts[0];
  const Scene two =
      edited(classroom, {{"groups", Value::List{first, group.validated(group.initial)}}});
  CHECK(two.params["groups[1].to"] == first.at("to"));

  const Value first_number = Value::List{0};
  const Scene plain = edited(scene_of("crowd"),
                             {{"groups", Value::List{Value(Value::Record{{"from", first_number}})}},
                              {"line", first_number}});
  CHECK(plain.params["groups[0].from"] == Value(Value::List{0, 0, 479, 180}));
  CHECK(plain.params["line"] == Value(Value::List{0, 180, 479, 180}));
}

TEST_CASE("Boxes that make no sense are refused by name") {
  CHECK_THROWS_WITH(room_with(lone_walker("[0,0,60,5]")),
                    mentions("groups[0].to[0] is [0, 0, 60, 5], outside the field"));
  CHECK_THROWS_WITH(room_with(R"([{"from":[9,9,3,20],"to":[0,0,1,1]}])"), mentions("backward"));
  CHECK_THROWS_WITH(room_with(R"([{"from":[9,9],"to":[0,0,1,1]}])"), mentions("must be a box"));
  CHECK_THROWS_WITH(room_with(R"([{"size":3,"placed":4,"from":[9,9,9,9],"to":[0,0,1,1]}])"),
                    mentions("at most its size, 3"));
  CHECK_THROWS_WITH(scene_of("crowd", {"line=[1,2,3]"}).check(), mentions("two ends"));
}

TEST_CASE("The line counts both of two opposite streams, and only between its ends") {
  // Each lane lets in a walker every 10 steps, which is one per physical second.
  const std::string lanes = R"([{"inflow":3,"from":[0,10,0,10],"to":[59,0,59,39]},
                                {"inflow":3,"from":[59,30,59,30],"to":[0,0,0,39]}])";
  for (const auto& [line, flow] : {std::pair("line=[30,0,30,39]", 2),
                                   {"line=[20,39,40,0]", 2},
                                   {"line=[30,0,30,29]", 1},
                                   {"line=[0,20,59,20]", 0}}) {
    CAPTURE(line);
    Simulation simulation(room_with(lanes, {line}), {});
    advance(simulation, 300);
    const double before = measured(simulation, "line_crossings");
    advance(simulation, 300);
    CHECK(measured(simulation, "line_crossings") - before == 30 * flow);
    CHECK_THAT(measured(simulation, "line_flow"), near(flow, 1e-9));

    simulation.apply(SetParams{{{"line", Value::List{10, 0, 10, 20}}}});
    advance(simulation, 50);
    CHECK(measured(simulation, "line_crossings") == 5);
    CHECK_THAT(measured(simulation, "line_flow"), near(1, 1e-9));
  }
}

TEST_CASE("Walkers who step to and fro over the line count once") {
  Simulation simulation(
      room_with(R"([{"size":60,"placed":60,"from":[0,0,39,39],"to":[59,20,59,20]}])",
                {"line=[54,-1,54,40]", "backward=at_once", "unjam=true"}),
      {});
  REQUIRE(steps_until_empty(simulation, 5000) < 5000);
  CHECK(measured(simulation, "line_crossings") == 60);
}

TEST_CASE("The door width is that between the walls, about the corridor's middle") {
  // 2 m are 15 cells, of which the outer one on each side is too near the wall for a center.
  const Scene scene = scene_of("crowd", {R"(groups=[{"corridor":[100,200]}])", "door_width=2"});
  CHECK(crowd::groups_in(scene.params)[0].corridor == crowd::Span{144, 156});
  Simulation simulation(scene, {});
  simulation.apply(Dab{{.tool = "move", .at = {150, 355}, .begins = true}});
  simulation.apply(Dab{{.tool = "move", .at = {160, 355}}});
  CHECK(crowd::groups_in(simulation.scene().params)[0].corridor == crowd::Span{154, 166});
  CHECK_THROWS_WITH(scene_of("crowd", {"door_width=70"}).check(), mentions("only 64.27 m wide"));
}

void drag(History& history, const char* tool, Vec3 from, Vec3 to, History::Gesture gesture = 0) {
  const Vec3 halfway = (from + to) * 0.5f;
  for (const auto& [previous, at] : {std::pair(from, from), {from, halfway}, {halfway, to}}) {
    history.apply(
        Dab{{.tool = tool, .at = at, .previous = previous, .begins = at == from, .radius = 3}},
        gesture);
  }
}

TEST_CASE("The tools draw, drag and erase entrances, exits and the line") {
  History history(scene_of("crowd"), {});
  const auto holds = [&](const char* path, const char* json) {
    return history.simulation().scene().params[path] == parse_json(json);
  };
  drag(history, "entrance", {100, 200}, {40, 100});
  CHECK(holds("groups[0].from", "[40,100,100,200]"));
  drag(history, "exit", {470, 10}, {900, 50});
  drag(history, "exit", {60, 150}, {70, 160});
  CHECK(holds("groups[0].to", "[[470,10,479,50],[60,150,70,160]]"));

  drag(history, "move", {65, 155}, {265, 165});
  CHECK(holds("groups[0].to[1]", "[260,160,270,170]"));
  drag(history, "move", {100, 150}, {120, 300});
  CHECK(holds("groups[0].from", "[40,100,120,200]"));
  drag(history, "move", {40, 100}, {30, 80});
  CHECK(holds("groups[0].from", "[30,80,120,200]"));

  drag(history, "line", {200, 0}, {200, 300});
  CHECK(holds("line", "[200,0,200,300]"));
  drag(history, "erase", {201, 100}, {205, 100});
  CHECK(holds("line", "[]"));
  drag(history, "erase", {475, 30}, {470, 30});
  CHECK(holds("groups[0].to", "[[260,160,270,170]]"));

  history.apply(SetParams{{{"view.tool_group", 2}}});
  drag(history, "exit", {0, 0}, {4, 8});
  CHECK(holds("groups[1].to", "[[0,0,4,8]]"));
  CHECK(holds("groups[1].from", "[30,80,120,200]"));
  CHECK(history.world().params["groups"].list().size() == 2);
}

TEST_CASE("Any strokes of the tools replay, undo and save to the same state") {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    CAPTURE(seed);
    History history(scene_of(seed % 2 == 0 ? "crowd/classroom" : "crowd/door", {}, seed),
                    {.threads = 1});
    Random random(seed, "strokes");
    const auto point = [&] { return Vec3{random.between(-5, 95), random.between(-5, 70)}; };
    for (History::Gesture stroke = 1; stroke <= 20; ++stroke) {
      const char* tool = std::array{"entrance", "exit", "line", "move", "erase", "wall"}.at(
          static_cast<std::size_t>(random.below(6)));
      history.apply(SetParams{{{"view.tool_group", 1 + random.below(2)}}});
      const World before = history.world();
      const Vec3 from = point();
      if (is_accepted([&] { drag(history, tool, from, point(), stroke); }) && stroke % 3 == 0) {
        history.undo();
        history.catch_up();
        REQUIRE(state_of(history.world()) == state_of(before));
        REQUIRE(history.world().params == before.params);
      }
      for (int steps = random.below(6); steps > 0; --steps) history.step();
    }
    std::vector<std::string> warnings;
    History reopened(parse_snapshot(snapshot_bytes(document_so_far(history), warnings)), {});
    for (const std::uint64_t step : {std::uint64_t{0}, history.world().step}) {
      reopened.seek(step);
      reopened.catch_up();
    }
    CHECK(state_of(reopened.world()) == state_of(history.world()));
  }
}

/// Up to three groups with boxes anywhere, among random walls and under random settings.
Scene random_room(std::uint64_t seed) {
  Scene scene = random_plan(seed, static_cast<int>(seed % 8));
  Params& params = scene.params;
  Random random(seed, "rooms");
  const lattice::Field field = lattice::field_of(params, false);
  const auto box = [&](int largest) {
    const Cell min{random.below(field.width), random.below(field.height)};
    const Cell max = field.clamped(min + Cell{random.below(largest), random.below(largest)});
    return Value(Value::List{min.x, min.y, max.x, max.y});
  };
  Value::List groups = params["groups"].list();
  for (Value& group : groups) {
    Value::List exits(static_cast<std::size_t>(1 + random.below(3)));
    for (Value& exit : exits) exit = box(5);
    const int size = 5 + random.below(25);
    group = group.with("from", box(30)).with("to", exits).with("size", size);
    group = group.with("placed", random.below(size + 1));
  }
  const auto one_of = [&](std::vector<Value> values) {
    return values[static_cast<std::size_t>(random.below(static_cast<int>(values.size())))];
  };
  params.set(std::vector<Change>{{"groups", groups},
                                 {"unjam", true},
                                 {"backward", one_of({"never", "after_wait", "at_once"})},
                                 {"first_side", one_of({"right", "random"})},
                                 {"pace", one_of({"lattice", "measured"})},
                                 {"max_wait", one_of({1, 5, 60})}});
  return scene;
}

/// How near a lone walker's center can get to an exit, by a flood fill from its entrance.
double closest_approach(const Params& params, const Value& group) {
  const lattice::Field field = lattice::field_of(params, false);
  std::vector<bool> is_seen(field.cells());
  std::vector<Cell> pending;
  const auto visit = [&](Cell cell) {
    if (!field.contains(cell) || is_seen[field.index_of(cell)]) return;
    is_seen[field.index_of(cell)] = true;
    if (!is_in_wall(params, cell.x, cell.y, 0.01)) pending.push_back(cell);
  };
  crowd::CellBox::of(group.at("from")).for_each_cell(visit);
  double closest = 1e9;
  while (!pending.empty()) {
    const Cell cell = pending.back();
    pending.pop_back();
    for (const Value& exit : group.at("to").list()) {
      const double x = std::max({exit[0].number() - cell.x, cell.x - exit[2].number(), 0.0});
      const double y = std::max({exit[1].number() - cell.y, cell.y - exit[3].number(), 0.0});
      closest = std::min(closest, std::hypot(x, y));
    }
    for (const lattice::Direction way : {0, 2, 4, 6}) visit(cell + lattice::step_of(way));
  }
  return closest;
}

TEST_CASE("With unjam, a random room drains whenever a lone walker could leave it") {
  int drained = 0;
  int refused = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    const Scene scene = random_room(seed);
    double gap = 0;
    double everyone = 0;
    for (const Value& group : scene.params["groups"].list()) {
      gap = std::max(gap, closest_approach(scene.params, group));
      everyone += group.at("size").number();
    }
    // Within half a body of an exit, it depends on whether a wall stands in between.
    if (!is_accepted([&] { scene.check(); })) {
      CHECK(gap > 0);
      ++refused;
      continue;
    }
    CHECK(gap <= scene.params["body_size"].number() / 2);
    Simulation simulation(scene, {.threads = 1});
    for (int step = 0; step < 60'000 && simulation.world().scalar("left") < everyone; ++step) {
      if (step % 50 == 0) REQUIRE(is_sound(simulation));
      simulation.step();
    }
    CHECK(measured(simulation, "left") == everyone);
    ++drained;
  }
  CHECK(drained > 60);
  CHECK(refused > 5);
}

}  // namespace motes::test::crowd_room_tests
