#include "motes/walls.hpp"

#include <complex>

#include "core/edit.hpp"
#include "io/snapshot.hpp"
#include "play/documents.hpp"
#include "support/cases.hpp"
#include "support/catch.hpp"

namespace motes::test {
namespace {

Scene walled(Scene scene, const std::vector<Wall>& walls) {
  Value::List records;
  for (const Wall& wall : walls) records.push_back(wall.value());
  scene.params.set("walls", records);
  return scene;
}

Scene coasting_life(std::vector<std::string> settings = {}) {
  settings.insert(settings.begin(), {"gain=0", "jitter=0", "max_speed=0", "friction_decay=1"});
  return scene_of("life", settings);
}

Scene typed_rule(const std::string& text) { return edited(scene_of("rule"), {{"source", text}}); }

/// A closed, jagged ring of walls with sharp corners on both sides.
std::vector<Wall> random_pen(Random& random, Vec3 center, float radius, float width) {
  const int corners = 3 + random.below(25);
  std::vector<Wall> pen;
  for (int i = 0; i < corners; ++i) {
    const float turns =
        (static_cast<float>(i) + 0.4f * random.unit()) / static_cast<float>(corners);
    pen.push_back(
        {.from = center + on_circle(turns) * (radius * random.between(0.1f, 1)), .width = width});
  }
  for (std::size_t i = 0; i < pen.size(); ++i) pen[i].to = pen[(i + 1) % pen.size()].from;
  return pen;
}

/// For each particle, whether the pen winds around it or around its nearest image.
std::vector<bool> penned(const Simulation& simulation, const std::vector<Wall>& pen, Vec3 center,
                         double period) {
  std::vector<bool> inside;
  for (const auto& row : rows_of(simulation, 2)) {
    const std::complex at(center.x + std::remainder(row[0] - center.x, period),
                          center.y + std::remainder(row[1] - center.y, period));
    const auto seen = [&](Vec3 corner) { return std::complex<double>(corner.x, corner.y) - at; };
    double winding = 0;
    for (const Wall& wall : pen) winding += std::arg(seen(wall.to) / seen(wall.from));
    inside.push_back(std::abs(winding) > 3);
  }
  return inside;
}

void drag(Simulation& simulation, const char* mode, const std::vector<Vec3>& path,
          float radius = 5) {
  simulation.apply(SetParams{{{"view.wall_tool", mode}}});
  for (std::size_t i = 0; i < path.size(); ++i) {
    simulation.apply(Dab{{.tool = "walls",
                          .at = path[i],
                          .previous = path[i == 0 ? 0 : i - 1],
                          .begins = i == 0,
                          .radius = radius}});
  }
}

Rows ends_of_walls(const Simulation& simulation) {
  Rows ends;
  for (const Wall& wall : walls_in(simulation.scene().params))
    ends.push_back({wall.from.x, wall.from.y, wall.to.x, wall.to.y});
  return ends;
}

}  // namespace

TEST_CASE("A wall mirrors a move at its surface, or lets it slide") {
  const std::vector<Wall> walls{
      {{50, 20}, {50, 80}, 2}, {{100, 100}, {100, 100}, 10}, {{1, 0}, {1, 144}, 0}};
  // Aslant at a side, at a round end where its normal is (-0.6, 0.8), past it, and across the edge.
  const Rows start{{48, 40, 2, 1}, {96.5, 104, 1, 0}, {48, 81.5, 4, 0}, {143, 9, 5, 0}};
  check_every_engine(
      with_particles(walled(coasting_life(), walls), start), 1,
      {{48, 41, -2, 1}, {97.14, 104.48, 0.28, 0.96}, {52, 81.5, 4, 0}, {142, 9, -5, 0}}, 0.01);
  check_every_engine(with_particles(walled(coasting_life({"wall_bounce=0"}), walls), start), 1,
                     {{49, 41, 0, 1}, {97.32, 104.24, 0.64, 0.48}, {52, 81.5, 4, 0}, {1, 9, 0, 0}},
                     0.01);
}

TEST_CASE("A particle that a wall has buried comes out on the nearer side") {
  const Scene scene = walled(coasting_life(), {{{50, 20}, {50, 80}, 30}});
  check_every_engine(with_particles(scene, {{49, 40, 9, 0}, {50.5, 60, 0, 0}}), 1,
                     {{35, 40, 0, 0}, {65, 60, 0, 0}}, 0.01);
}

TEST_CASE("Walls that nothing touches change no bit") {
  const Scene scene = scene_of("lar", {"count=200"});
  CHECK(hash_after(walled(scene, {{{900, -900}, {900, 900}, 5}}), 10) == hash_after(scene, 10));
}

TEST_CASE("Nothing gets into or out of a random pen of walls without thickness") {
  struct Case {
    Scene scene;
    Vec3 center;
    double period = INFINITY;
  };
  const std::string square = "set count = 120\nset world_width = 144\nset world_height = 144\n";
  const auto life = [](const char* boundary, const char* force) {
    return scene_of("life", {"count=120", "max_speed=0", boundary, force});
  };
  const std::vector<Case> cases{
      {life("boundary=wrap", "jitter=3"), {140, 3}, 144},
      {life("boundary=wrap", "jitter=5000"), {0, 144}, 144},
      {life("boundary=wrap", "gravity=4"), {72, 0}, 144},
      {life("boundary=bounce", "jitter=90"), {20, 130}},
      {life("boundary=clamp", "gravity=0.02"), {72, 20}},
      {life("boundary=open", "jitter=40"), {72, 72}},
      {scene_of("lar", {"count=120", "center_pull=0.5", "max_speed=1000"}), {30, 10}},
      {scene_of("lar", {"count=120", "center_pull=0.01", "max_speed=9", "update=sequential"}),
       {30, 10}},
      {typed_rule(square + "set substeps = 2\nvel = 30 * random_direction()"), {72, 72}, 144},
      {typed_rule(square + "set reach = 9\nn = sum(1)\nvel += sum(e * other.n) + vec(0, -1)"),
       {0, 60},
       144}};
  Random random(1, "pens");
  for (std::size_t i = 0; i < cases.size(); ++i) {
    for (const EngineOptions& engine :
         {on(Backend::cpu), on(Backend::cpu), on(Backend::reference),
          on(Backend::gpu, i % 2 == 0 ? Neighbors::grid : Neighbors::all_pairs)}) {
      CAPTURE(i, name_of(engine));
      const auto& [open, center, period] = cases[i];
      Scene scene = walled(open, random_pen(random, center, 70, 0));
      scene.seed = random.bits() & max_seed;
      scene.params.set("wall_bounce", random.below(3) / 2.0);
      const std::vector<Wall> pen = walls_in(scene.params);
      Simulation simulation(scene, engine);
      const Rows start = rows_of(simulation, 2);
      const std::vector<bool> inside = penned(simulation, pen, center, period);
      Brush brush{.tool = "attract", .at = center + Vec3{40, 9}, .radius = 60, .strength = 25};
      advance(simulation, 20);
      simulation.apply(Dab{brush});
      simulation.apply(HoldBrush{brush});
      advance(simulation, 20);
      CHECK(penned(simulation, pen, center, period) == inside);
      CHECK(largest_difference(rows_of(simulation, 2), start) > 10);
    }
  }
}

TEST_CASE("A particle that is pressed into a sharp corner for long does not creep through") {
  for (const float bounce : {0.0f, 1.0f}) {
    const Walls wedge(std::vector<Wall>{{{1000, 1000}, {997, 1300}}, {{1000, 1000}, {1004, 1300}}},
                      {}, bounce);
    for (const float push : {1e-3f, 0.3f, 50.0f}) {
      Vec3 at{1000, 1003};
      for (int step = 0; step < 20'000; ++step) {
        Vec3 velocity{push / 9, -push};
        const Vec3 from = std::exchange(at, at + velocity);
        wedge.deflect(from, at, velocity);
      }
      CHECK(at.y > 1000);
      CHECK(at.x > 1000 - 0.01f * (at.y - 1000));
      CHECK(at.x < 1000 + (at.y - 1000) / 75);
    }
  }
}

TEST_CASE("With walls, every thread count and instruction set gives the same bits") {
  Random random(2, "pens");
  check_same_bits(
      walled(scene_of("life", {"count=600", "jitter=1"}), random_pen(random, {9, 9}, 70, 3)), 6);
}

TEST_CASE("The wall tool draws lines, boxes and freehand strokes") {
  Simulation simulation(scene_of("life", {"count=0"}), {});
  drag(simulation, "line", {{10, 10}, {90, 5}, {30, 40}});
  drag(simulation, "box", {{50, 50}, {55, 52}, {70, 60}});
  drag(simulation, "freehand", {{0, 100}, {0.5f, 100}, {2, 100}, {2, 100}, {2, 104}});
  CHECK(ends_of_walls(simulation) == Rows{{10, 10, 30, 40},
                                          {50, 50, 70, 50},
                                          {70, 50, 70, 60},
                                          {70, 60, 50, 60},
                                          {50, 60, 50, 50},
                                          {0, 100, 2, 100},
                                          {2, 100, 2, 104}});
  CHECK(simulation.frame()->drawing.above.size() >= 7);

  Simulation tiled(scene_of("life", {"count=0", "view.tile=true"}), {});
  drag(tiled, "line", {{140, 10}, {2, 10}, {6, 12}});
  CHECK(largest_difference(ends_of_walls(tiled), {{140, 10, 150, 12}}) < 1e-4);
}

TEST_CASE("It erases the part of a wall under the brush, across a wrapped edge too") {
  Simulation simulation(walled(coasting_life({"count=0"}), {{{100, 10}, {180, 10}, 2}}), {});
  drag(simulation, "erase", {{16, 10}, {16, 10}});
  CHECK(largest_difference(ends_of_walls(simulation), {{100, 10, 154, 10}, {166, 10, 180, 10}}) <
        1e-4);
}

TEST_CASE("It moves a whole stroke, which takes along the particles in its way") {
  Simulation simulation(with_particles(coasting_life(), {{25, 25}, {100, 130}}), {});
  drag(simulation, "box", {{20, 20}, {30, 30}});
  drag(simulation, "line", {{0, 100}, {9, 100}});
  drag(simulation, "move", {{70, 70}, {80, 80}});  // It holds nothing.
  drag(simulation, "move", {{30, 22}, {50, 22}, {70, 22}});
  CHECK(ends_of_walls(simulation) == Rows{{0, 100, 9, 100},
                                          {60, 20, 70, 20},
                                          {70, 20, 70, 30},
                                          {70, 30, 60, 30},
                                          {60, 30, 60, 20}});
  CHECK(largest_difference(rows_of(simulation, 2), {{61, 25}, {100, 130}}) < 0.01);
}

TEST_CASE("Drawn walls are undone, replayed and saved") {
  History history(scene_of("lar", {"count=100", "view.wall_tool=box"}), {});
  const auto hash = [&] { return hash_of(history.simulation()); };
  history.step();
  history.apply(Dab{{.tool = "walls", .at = {-40, -40}, .previous = {-40, -40}, .begins = true}},
                1);
  history.apply(Dab{{.tool = "walls", .at = {40, 40}, .previous = {-40, -40}}}, 1);
  for (int step = 0; step < 9; ++step) history.step();
  const std::uint64_t with_walls = hash();
  CHECK(with_walls != hash_after(scene_of("lar", {"count=100"}), 10));

  std::vector<std::string> warnings;
  History reopened(parse_snapshot(snapshot_bytes(document_so_far(history), warnings)), {});
  for (const std::uint64_t step : {0U, 10U}) {
    reopened.seek(step);
    reopened.catch_up();
  }
  CHECK(hash_of(reopened.simulation()) == with_walls);

  history.undo();
  history.catch_up();
  CHECK(history.scene().params["walls"].list().empty());
}

TEST_CASE("Walls stretch with life's world, and rest in 3-D") {
  Simulation simulation(walled(coasting_life({"count=9"}), {{{10, 20}, {30, 40}, 2}}), {});
  simulation.apply(SetParams{{{"world_width", 288}}});
  CHECK(ends_of_walls(simulation) == Rows{{20, 20, 60, 40}});
  simulation.apply(SetParams{{{"dimensions", 3}}});
  advance(simulation, 1);
  CHECK_THAT(simulation.model().advise(simulation.world()).at(0).text, mentions("only in 2-D"));
}

TEST_CASE("A rule sets walls in its text, and one with a slider of that name still runs") {
  const Scene scene =
      typed_rule("set walls = [{from: [1, -9], to: [1, 9], width: 1}]\nvel = vec(0.7, 0)");
  check_every_engine(with_particles(scene, {{0, 0}}), 1, {{0.3, 0}}, 0.01);
  check_every_engine(
      with_particles(typed_rule("slider walls = 2 from 0 to 3\nvel = vec(walls, 0)"), {{0, 0}}), 1,
      {{2, 0}}, 1e-6);
}

}  // namespace motes::test
