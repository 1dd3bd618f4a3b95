#include "motes/matrix.hpp"
#include "motes/roles.hpp"
#include "motes/species.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"
#include "support/zips.hpp"

namespace motes::test {
namespace {

const std::string mohr_matrix = "0.5\t-1\n0.75\t0\n";

Document mohr_save(const std::map<std::string, std::string>& entries) {
  return parse_document("save.zip", zip_of(entries));
}

/// That program's step, in its own units: rows of x, y, vx, vy and color.
Rows mohr_step(Rows rows, double radius, double friction, double force, bool wraps) {
  constexpr double dt = 0.02;
  constexpr double beta = 0.3;
  const Rows strengths{{0.5, -1}, {0.75, 0}};
  for (auto& self : rows) {
    for (const std::size_t axis : {2U, 3U}) self[axis] *= std::pow(friction, 60 * dt);
    for (const auto& other : rows) {
      std::array offset{other[0] - self[0], other[1] - self[1]};
      for (double& each : offset) each -= wraps ? std::round(each) : 0;
      const double d = std::hypot(offset[0], offset[1]) / radius;
      if (d == 0 || d > 1) continue;
      const double a =
          strengths[static_cast<std::size_t>(self[4])][static_cast<std::size_t>(other[4])];
      const double pull =
          d < beta ? d / beta - 1 : a * (1 - std::abs(1 + beta - 2 * d) / (1 - beta));
      for (const std::size_t axis : {0U, 1U})
        self[2 + axis] += pull * offset[axis] / d * force * dt;
    }
  }
  for (auto& self : rows) {
    for (const std::size_t axis : {0U, 1U}) {
      const double moved = self[axis] + self[2 + axis] * dt;
      self[axis] = wraps ? moved - std::floor(moved) : std::clamp(moved, 0.0, 1.0);
    }
  }
  return rows;
}

std::string hunar_line(const std::string& green_to_red,
                       const std::string& end = "100 200 0 100 0.55") {
  std::string line = "0 " + green_to_red + " 0 0 80 80 80 80 ";
  for (int species = 1; species < 4; ++species) line += "0 0 0 0 80 80 80 80 ";
  return line + end;
}

}  // namespace

TEST_CASE("A save of particle-life-app follows that program's equations") {
  for (const bool wraps : {true, false}) {
    Rows rows{{0.01, 0.5, -0.3, 2.5E-4, 0},
              {0.95, 0.52, 0, 0, 1},
              {0.06, 0.55, 0.1, 0, 1},
              {0.07, 0.56, 0, 0, 0}};
    const Document document =
        mohr_save({{"my save/particles.tsv",
                    "x\ty\tvx\tvy\tcolor\r\n0.01\t0.5\t-0.3\t2.5E-4\t0\r\n0.95\t0.52\t0\t0\t1\r\n"
                    "0.06\t0.55\t0.1\t0\t1\r\n0.07\t0.56\t0\t0\t0\r\n"},
                   {"my save/matrix.tsv", mohr_matrix},
                   {"my save/physics.toml",
                    std::string("radius = 0.125\nfriction = 0.9\nforce = 2\nboundaries = ") +
                        (wraps ? "\"periodic\"" : "\"clamped\"")}});
    Simulation simulation(document, {});
    advance(simulation, 5);
    for (int step = 0; step < 5; ++step) rows = mohr_step(rows, 0.125, 0.9, 2, wraps);
    for (auto& row : rows) row.resize(2);
    CHECK(largest_difference(rows_of(simulation, 2), rows) < 1e-6);
    CHECK(document.scene.params["view.flip_y"].flag());
  }
}

TEST_CASE("What a zip or a bare matrix leaves out is assumed, and said") {
  const Document only_matrix = mohr_save({{"matrix.tsv", mohr_matrix}});
  CHECK_THAT(only_matrix.notes.at(0), mentions("radius 0.02, friction 0.85, force 1, periodic"));
  CHECK_THAT(only_matrix.notes.back(), mentions("10,000"));
  CHECK(parse_document("copied.txt", mohr_matrix).scene.params == only_matrix.scene.params);

  CHECK(parse_document("quoted.csv", "\"0.5\",\"-1\"\r\n\"0.75\",\"0\"").scene.params ==
        only_matrix.scene.params);
  CHECK_THROWS_WITH(parse_document("note.txt", "Dear all"),
                    mentions("Not a Motes preset") && mentions("\"Dear all\""));

  const Document only_particles =
      mohr_save({{"particles.tsv", "x\ty\tvx\tvy\tcolor\n0.5\t0.5\t0\t0\t6\n"}});
  CHECK(only_particles.scene.settled_params()["matrix"].list().size() == 7);
  CHECK_THAT(only_particles.notes.back(), mentions("no matrix"));
}

TEST_CASE("A zip's particles keep their colors below a title") {
  const Document document =
      mohr_save({{"particles.tsv", "Three colors\nx\ty\tColor\n0.5\t0.5\t2\n"}});
  CHECK(document.scene.params["species"].integer() == 3);
}

TEST_CASE("A bad zip is refused with the entry and the cause") {
  const std::string header = "x\ty\tvx\tvy\tcolor\n";
  CHECK_THROWS_WITH(mohr_save({{"notes.txt", "hello"}}),
                    mentions("not a save of particle-life-app"));
  CHECK_THROWS_WITH(mohr_save({{"a/matrix.tsv", "1"}, {"b/matrix.tsv", "1"}}),
                    mentions("more than one"));
  CHECK_THROWS_WITH(mohr_save({{"physics.toml", "radius = -1"}}),
                    mentions("physics.toml: radius is -1"));
  CHECK_THROWS_WITH(mohr_save({{"physics.toml", "\nradius ="}}), mentions("physics.toml: line 2"));
  CHECK_THROWS_WITH(
      mohr_save({{"matrix.tsv", mohr_matrix}, {"particles.tsv", header + "0\t0\t0\t0\t2"}}),
      mentions("particles.tsv: particle 0 has species 2"));
  CHECK_THROWS_WITH(mohr_save({{"particles.tsv", header + std::string(5'000'000, ' ')}}),
                    mentions("more than its 2 rows can need"));
  CHECK_THROWS_WITH(parse_document("cut.zip", zip_of({{"matrix.tsv", mohr_matrix}}).substr(0, 60)),
                    mentions("cannot be read as a zip"));
}

TEST_CASE("A model of hunar4321's program takes its sixteen passes in order") {
  const Document document = parse_document("worm", hunar_line("4.66666") + " \r\n");
  CHECK(document.scene.params["count"] == Value(400));
  CHECK(document.scene.params["species_shares"][1] == Value(200));
  std::string order;
  for (const Value& pass : document.scene.params["passes"].list())
    order += {"GRWB"[pass[0].integer()], "GRWB"[pass[1].integer()], ' '};
  CHECK(order == "GG GR GW GB RR RG RW RB WW WG WR WB BW BG BR BB ");

  // After pass GR the velocity is (0.0126, 0.0168); GW and GB each keep 0.45 of it, and move.
  Simulation simulation(with_particles(document.scene, {{100, 100, 0, 0, 0}, {130, 140, 0, 0, 1}}),
                        {});
  simulation.step();
  const double kept = 0.45 * 0.45;
  const double moved = 1 + 0.45 + kept;
  CHECK(largest_difference(rows_of(simulation, 4), {{100 + 0.0126 * moved, 100 + 0.0168 * moved,
                                                     0.0126 * kept, 0.0168 * kept},
                                                    {130, 140, 0, 0}}) < 2e-5);

  CHECK_THROWS_WITH(parse_document("fork", hunar_line("1") + " 1 2 3"),
                    mentions("has 40 numbers") && mentions("forks"));
  CHECK_THROWS_WITH(parse_document("short", "1 2 3"), mentions("has 3 numbers"));
  CHECK_THROWS_WITH(parse_document("typo", hunar_line("4.x")), mentions("number 2 is \"4.x\""));
  CHECK_THROWS_WITH(parse_document("thick", hunar_line("1", "1 1 1 1 7")), mentions("viscosity"));
}

TEST_CASE("A Sandbox Science preset has that program's force") {
  const Document document =
      parse_document("a.json", R"({"v": 1, "meta": {"name": "Pair", "description": "Two"},
      "types": ["forces", "radii", "colors", "settings"], "settings": {"anything": 1}, "colors": ["#FF0000"],
      "matrices": {"forces": [[0.5]], "minRadius": [[20]], "maxRadius": [[60]]}})");
  CHECK(document.scene.name == "Pair");
  CHECK(document.scene.params["count"] == Value(64'000));
  Simulation simulation(with_particles(document.scene, {{100, 100, 0, 0, 0}, {140, 100, 0, 0, 0}}),
                        {});
  simulation.step();
  CHECK_THAT(rows_of(simulation, 4)[0][2], near(0.005833, 1e-6));

  const Document bare = parse_document(
      "b.json", R"({"v": 1, "types": ["forces"], "matrices": {"forces": [[1, 0], [0, 1]]}})");
  CHECK_THAT(bare.notes.at(0), mentions("inner radius of 18") && mentions("outer radius of 48"));
  CHECK_THROWS_WITH(parse_document("c.json", R"({"v": 2})"), mentions("version 2"));
  CHECK_THROWS_WITH(parse_document("d.json", R"({"v": 1, "types": ["forces"]})"),
                    mentions("forces is missing"));
  CHECK_THROWS_WITH(
      parse_document(
          "e.json", R"({"v": 1, "matrices": {"forces": [[1]]}, "colors": ["#000000", "#FFFFFF"]})"),
      mentions("colors is for 2 species, but forces is for 1"));
}

TEST_CASE("A Sandbox Science preset may have empty fields, and is told what is ignored") {
  const Document document = parse_document("a.json", R"({"v": 1, "colors": null,
      "meta": {"name": "Pair", "description": null}, "settings": {"numParticles": 500},
      "matrices": {"forces": [[0.5]], "minRadius": null}})");
  CHECK(document.scene.name == "Pair");
  CHECK_THAT(document.notes.at(0), mentions("settings") && mentions("ignored"));
  CHECK_THAT(document.notes.at(1), mentions("Not in the file") && !mentions("particles"));
}

TEST_CASE("Randomize draws on the scale of the file") {
  const auto largest_drawn = [](const std::string& text) {
    const Scene scene = parse_document("save", text).scene;
    const Matrix drawn(
        species_of(scene.model->info())
            .generate(scene.params, "matrix", species_count_in(scene.params), Random(1, "test"))
            .value());
    double largest = 0;
    for (const double value : drawn.cells()) largest = std::max(largest, std::abs(value));
    return largest;
  };
  std::string model;
  for (int species = 0; species < 4; ++species) model += "20 -10 30 0 80 80 80 80 ";
  CHECK_THAT(largest_drawn(model + "9 9 9 9 0.5"), between(40, 80));
  CHECK_THAT(largest_drawn("0 0 0 0\n0 -10 0 0\n0 0 0 0\n0 0 0 5"), between(5, 10));
}

}  // namespace motes::test
