#include <numbers>
#include <sstream>

#include "core/edit.hpp"
#include "models/crowd/plan/files.hpp"
#include "models/crowd/plan/plan.hpp"
#include "models/crowd/plan/regions.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test::crowd_plan_tests {

using crowd::Plan;
using crowd::Point;
using crowd::Polygon;
using lattice::Cell;

const std::string room_with_pillar =
    "POLYGON ((100 50, 108 50, 108 56, 100 56, 100 50), (103 52, 105 52, 105 54, 103 54, 103 52))";

Scene opened(const std::string& wkt) { return parse_document("room.wkt", wkt).scene; }

/// Runs until the floor is empty, and returns how many have left.
double drained(const Scene& scene) {
  Simulation simulation(scene, {.threads = 1});
  for (int step = 0; step < 5000 && simulation.world().particles.size() > 0; ++step)
    simulation.step();
  return measured(simulation, "left");
}

std::size_t rooms_in(const Plan& plan) {
  return crowd::Regions(plan.field(), [&](Cell cell) { return !plan.walls().contains(cell); })
      .boxes()
      .size();
}

TEST_CASE("WKT is read as other programs and people write it") {
  const std::vector<Polygon> expected{{{{0, 0}, {8, 0}, {-0.5, 6}}}};
  for (const char* text :
       {"POLYGON ((0 0, 8 0, -0.5 6, 0 0))", "polygon((0 0,8.000 0,-.5 6e0))",
        "\xEF\xBB\xBFPOLYGON (\r\n\t(0 0, 8 0,\r\n -0.5 6, 0 0)\r\n)\r\n",
        "SRID=25832;POLYGON Z ((0 0 3, 8 0 3, -0.5 6 3, 0 0 3))",
        "\"MULTIPOLYGON (((0 0, 8 0, -0.5 6, 0 0)), EMPTY)\"",
        "GEOMETRYCOLLECTION (GEOMETRYCOLLECTION (POLYGON ((0 0, 8 0, -0.5 6, 0 0))))"}) {
    CAPTURE(text);
    CHECK(crowd::parse_wkt(text) == expected);
  }
}

TEST_CASE("A faulty plan is refused with its cause") {
  std::string nested;
  for (int depth = 0; depth < 10'000; ++depth) nested += "GEOMETRYCOLLECTION(";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "no polygon"},
           {"LINESTRING (0 0, 1 1)", "found \"LINESTRING\""},
           {"POLYGON ((0 0, 8 0,\n 8 6m, 0 0))", "line 2, column 4: expected a number"},
           {"POLYGON ((0 0, 8 0, 8 6,5, 0 0))", "decimal points"},
           {"POLYGON ((0 0, 8 0 8 6, 0 0))", "needs 2 numbers, but has 4"},
           {"POLYGON ((0 0, 8 0, 8 6, 0 0)", "the end of the text"},
           {"POLYGON ((0 0, 8 0, 0 0))", "fewer than 3 corners"},
           {"POLYGON ((0 0, 8000 0, 8000 6000, 0 0))", "8000 by 6000 m"},
           {"POLYGON ((6.41 50.9, 6.42 50.9, 6.42 50.91))", "no room for a walker"},
           {nested, "nested too deeply"}}) {
    CAPTURE(cause);
    CHECK_THROWS_WITH(opened(text), mentions(cause));
  }
}

/// A ring whose corners lie at random distances around a center.
crowd::Ring random_star(Random& random, Point center, float radius) {
  crowd::Ring ring(static_cast<std::size_t>(5 + random.below(8)));
  for (double i = 0; Point & corner : ring) {
    const double angle = 2 * std::numbers::pi * i++ / static_cast<double>(ring.size());
    const double reach = random.between(radius / 2, radius);
    corner = {center.x + reach * std::cos(angle), center.y + reach * std::sin(angle)};
  }
  return ring;
}

/// The distance to a ring, which is negative outside it.
double depth_in(const crowd::Ring& ring, Point p) {
  double distance = 1e9;
  bool is_inside = false;
  for (Point a = ring.back(); const Point b : ring) {
    const Point along{b.x - a.x, b.y - a.y};
    const double t = std::clamp(
        ((p.x - a.x) * along.x + (p.y - a.y) * along.y) / (along.x * along.x + along.y * along.y),
        0.0, 1.0);
    distance = std::min(distance, std::hypot(a.x + t * along.x - p.x, a.y + t * along.y - p.y));
    if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + along.x * (p.y - a.y) / along.y)
      is_inside = !is_inside;
    a = b;
  }
  return is_inside ? distance : -distance;
}

TEST_CASE("The open cells of a random plan are those where a body has room") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Random random(seed, "stars");
    // The holes overlap each other and the outer ring.
    const Polygon polygon{random_star(random, {0, 0}, 5), random_star(random, {1, 0}, 1.5f),
                          random_star(random, {2.5, 0}, 1.5f)};
    const int body = 1 + random.below(5);
    const Plan plan({polygon}, 1, body);
    const double cell_meters = 0.4 / body;
    const double clearance = std::max(0.2 - cell_meters / 2, cell_meters / 2);
    int mistakes = 0;
    for (int y = 0; y < plan.field().height; ++y) {
      for (int x = 0; x < plan.field().width; ++x) {
        const Point at = plan.in_units({static_cast<double>(x), static_cast<double>(y)});
        const double depth = std::min(
            {depth_in(polygon[0], at), -depth_in(polygon[1], at), -depth_in(polygon[2], at)});
        // The edges are sampled every quarter of a cell along each axis.
        const bool is_near_limit = std::abs(depth - clearance) < cell_meters * std::sqrt(2) / 4;
        if (!is_near_limit && plan.walls().contains({x, y}) != (depth < clearance)) ++mistakes;
      }
    }
    CHECK(mistakes == 0);
  }
}

TEST_CASE("The thinnest wall parts two rooms, and the edge that two polygons share does not") {
  Random random(1, "thin walls");
  for (int trial = 0; trial < 60; ++trial) {
    const double left = random.between(2, 6);
    const double right = trial % 2 == 0 ? left : random.between(2, 6);
    for (const double thickness : {0.0, 0.001}) {
      std::vector<Polygon> halves{
          {{{0, 0}, {8, 0}, {8, right}, {0, left}}},
          {{{0, left + thickness}, {8, right + thickness}, {8, 8}, {0, 8}}}};
      if (trial % 4 < 2) crowd::move_corners(halves, [](Point at) { return Point{at.y, at.x}; });
      CAPTURE(trial, thickness);
      CHECK(rooms_in(Plan(halves, 1, 1 + trial % 5)) == (thickness == 0 ? 1 : 2));
    }
  }
}

TEST_CASE("A WKT file runs at once, and its trajectories lie in the plan's own coordinates") {
  const Scratch folder;
  const Outcome outcome = run_motes({"run", folder.write("room.wkt", room_with_pillar), "--steps",
                                     "400", "--every", "1", "--trajectory", folder / "t.txt"});
  const Value metrics = outcome.summary().at("metrics");
  // Half a person per square meter of the 44, less the strip along the walls.
  CHECK_THAT(metrics.at("left").number(), between(18, 22));
  CHECK(metrics.at("present").number() == 0);
  const std::string text = folder.read("t.txt");
  std::istringstream rows(text.substr(text.find("z/m") + 3));
  int count = 0;
  for (double id = 0, frame = 0, x = 0, y = 0, z = 0; rows >> id >> frame >> x >> y >> z; ++count) {
    REQUIRE(std::abs(x - 104) < 3.9);
    REQUIRE(std::abs(y - 53) < 2.9);
    REQUIRE(std::max(std::abs(x - 104), std::abs(y - 53)) > 1);
  }
  CHECK(count > 500);
}

TEST_CASE("A plan in millimeters gives the same run at its scale, and is written in meters") {
  const Scene scene = edited(scene_of("crowd", {"pace=measured", "max_wait=3", "unjam=true"}),
                             {{"plan",
                               "POLYGON ((100000 50000, 108000 50000, 108000 56000, 100000 56000), "
                               "(103000 52000, 105000 52000, 105000 54000, 103000 54000))"},
                              {"plan_scale", 0.001}});
  CHECK(hash_after(scene, 30) == hash_after(opened(room_with_pillar), 30));
  const Scratch folder;
  write_document(folder / "out.wkt", scene);
  CHECK(folder.read("out.wkt") == room_with_pillar + "\n");
}

TEST_CASE("A floor without a plan is written as the outline of its open cells") {
  const Scratch folder;
  write_document(folder / "out.wkt",
                 scene_of("crowd", {"world_width=10", "world_height=8", "body_size=1",
                                    R"(groups=[{"entrance":[0,9],"corridor":[4,5]}])",
                                    R"(walls=[{"from":[2,2],"to":[3,2],"width":1}])"}));
  CHECK(folder.read("out.wkt") ==
        "POLYGON ((3.8 -0.2, 3.8 1.8, 2.2 1.8, 2.2 3, 1.4 3, 1.4 1.8, -0.2 1.8, -0.2 -0.2, 3.8 "
        "-0.2), (1.4 1, 1.4 0.6, 0.6 0.6, 0.6 1, 1.4 1))\n");
}

TEST_CASE("Boxes, walls and the line keep their places on a plan at another scale") {
  // The cell x spans x - 3 to x - 2 cells from the plan's corner, and at twice the scale twice
  // that.
  const Scene before = scene_of("crowd/classroom", {R"(walls=[{"from":[10,10],"to":[20,10]}])"});
  const Scene after = edited(before, {{"plan_scale", 2}});
  CHECK(after.params["groups[0].to[0]"] == Value(Value::List{165, 105, 170, 116}));
  CHECK(after.params["walls[0].to"] == Value(Value::List{37.5, 17.5}));
  CHECK(after.params["walls[0].width"] == Value(6));
  CHECK(after.params["line[0]"] == Value(152.5));
  CHECK(drained(after) == 30);
  CHECK(drained(edited(before, {{"body_size", 2}})) == 30);
}

struct Canvas {
  explicit Canvas(Size size) : image(size) { std::ranges::fill(image.rgba, 255); }

  void paint(const crowd::CellBox& box, Color color) {
    box.for_each_cell([&](Cell cell) {
      std::ranges::copy(std::array{color.r, color.g, color.b, color.a},
                        image.pixel(cell.x, cell.y));
    });
  }
  /// Walls one pixel thick, around 1,500 by 400 pixels, so that a pixel is taken for 0.02 m.
  void paint_room() {
    paint({{100, 1599}, {50, 449}}, {40, 40, 40});
    paint({{101, 1598}, {51, 448}}, {255, 255, 255});
  }
  Scene scene() const {
    const Scene crowd = scene_of("crowd/crossing");
    return edited(crowd, crowd::plan_from_picture(image, crowd.params));
  }

  Image image;
};

/// Where a scene's first exit lies, in pixels.
Point exit_of(const Scene& scene) {
  const Vec3 center = crowd::groups_in(scene.params)[0].to[0].bounds().center();
  return crowd::plan_in(scene.params)->in_units({center.x, center.y});
}

TEST_CASE("A picture's dark lines are walls, and its gaps or green patches lead out") {
  Canvas canvas({1700, 500});
  canvas.paint_room();

  SECTION("a gap") {
    canvas.paint({{100, 100}, {300, 379}}, {255, 255, 255});
    Scene scene = canvas.scene();
    CHECK(scene.params["plan_scale"] == Value(0.02));
    // All of them pass the gap, which is in the upper half of the left wall.
    const auto plan = crowd::plan_in(scene.params);
    const Point low = plan->in_cells({100, 300});
    const Point high = plan->in_cells({100, 380});
    scene.params.set("line", Value::List{low.x, low.y, high.x, high.y});
    Simulation simulation(scene, {.threads = 1});
    const double placed = measured(simulation, "present");
    CHECK_THAT(placed, between(110, 120));  // Half a person on each of 30 by 8 square meters.
    advance(simulation, 1500);
    CHECK(measured(simulation, "left") == placed);
    CHECK(measured(simulation, "line_crossings") == placed);
  }
  SECTION("a green patch") {
    canvas.paint({{800, 879}, {430, 460}}, {34, 177, 76});
    const Scene scene = canvas.scene();
    CHECK_THAT(exit_of(scene).x, near(840, 7));
    CHECK_THAT(exit_of(scene).y, near(445, 7));
    CHECK(drained(scene) == scene.params["groups[0].size"].number());
  }
  SECTION("nobody starts in the yard of a closed building") {
    // The yard takes 12 by 4 m of the 30 by 8, and the exit opens onto it.
    canvas.paint({{1000, 1599}, {50, 250}}, {40, 40, 40});
    canvas.paint({{1001, 1599}, {50, 249}}, {255, 255, 255});
    canvas.paint({{1200, 1279}, {240, 260}}, {34, 177, 76});
    CHECK_THAT(canvas.scene().params["groups[0].placed"].number(), between(88, 97));
  }
  SECTION("neither") {
    const Scene scene = canvas.scene();
    CHECK_THAT(exit_of(scene).x, near(1599, 10));
    CHECK(drained(scene) > 100);
  }
}

TEST_CASE("A blank picture, a transparent one and noise are refused as plans") {
  Canvas canvas({700, 700});
  CHECK_THROWS_WITH(canvas.scene(), mentions("no walls"));
  canvas.paint({{0, 699}, {0, 699}}, {0, 0, 0, 0});
  canvas.image.transparent = true;
  CHECK_THROWS_WITH(canvas.scene(), mentions("no walls"));
  Random random(1, "noise");
  for (std::size_t i = 3; i < canvas.image.rgba.size(); i += 4)
    canvas.image.rgba[i] = static_cast<std::uint8_t>(random.below(256));
  CHECK_THROWS_WITH(canvas.scene(), mentions("too detailed"));
}

}  // namespace motes::test::crowd_plan_tests
