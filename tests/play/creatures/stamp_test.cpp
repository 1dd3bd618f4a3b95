#include "io/base64.hpp"
#include "io/stamps.hpp"
#include "motes/species.hpp"
#include "play/creature_actions.hpp"
#include "release/released.hpp"
#include "support/creature_edits.hpp"
#include "support/performances.hpp"

namespace motes::test {
namespace {

Stamp stamp_of_all(const Scene& scene) {
  const World world = scene.start();
  const auto ids = world.particles.read().ids();
  return lift_stamp(scene, world, {ids.begin(), ids.end()});
}

/// It uses species 0 and 2 of three, and lies across an edge.
Scene visitor_scene(std::vector<std::string> settings = {}) {
  settings.insert(settings.end(), {"law=tent", "jitter=0", "radius=6", "core_radius=1.5",
                                   "matrix=[[1,9,-0.5],[9,9,9],[2,9,0.25]]"});
  return with_particles(scene_of("life", settings),
                        {{143, 70, 0, 0, 0}, {2, 70, 0, 0, 2}, {0, 73, 0, 0, 2}});
}

Scene resident_scene() {
  return with_particles(scene_of("life", {"law=tent", "jitter=0", "matrix=[[0.5,-1],[1,0]]"}),
                        {{10, 10, 0, 0, 0}, {14, 10, 0, 0, 1}});
}

Rows rows_after_steps(Simulation& simulation, int steps) {
  advance(simulation, steps);
  return rows_of(simulation, 4);
}

/// The residents and the visitor must each go on as if the other were not there.
void check_both_live_on(const Scene& visitor, const Scene& residents_rules, Bring bring) {
  const Stamp stamp = stamp_of_all(visitor);
  History history(resident_scene(), {});
  CHECK(place_stamp(history, stamp, {72, 72}, bring, 1) == ParticleIds{2, 3, 4});
  Simulation residents(residents_rules, {});
  Simulation at_home(document_of(stamp), {});
  Rows expected = rows_after_steps(residents, 30);
  for (const auto& row : rows_after_steps(at_home, 30)) expected.push_back(row);
  CHECK(largest_difference(rows_after_steps(history.simulation(), 30), expected) < 1e-3);
}

}  // namespace

TEST_CASE("A stamp is in one piece, and leaves its scene's walls behind") {
  const Stamp stamp = stamp_of_all(visitor_scene({R"(walls=[{"from":[9,9],"to":[20,9]}])"}));
  CHECK(stamp.offsets() == std::vector<Vec3>{{-1.5f, -1.5f}, {1.5f, -1.5f}, {-0.5f, 1.5f}});
  CHECK(stamp.scene.params["walls"].list().empty());
  CHECK(stamp.scene.params["count"] == Value(3));
}

TEST_CASE("In life a stamp brings the species that it uses as further ones, and only once") {
  const Stamp stamp = stamp_of_all(visitor_scene({R"(colors=["#112233","#445566","#778899"])"}));
  History history(resident_scene(), {});
  const Model& life = history.simulation().model();
  const Params& params = history.world().params;
  const std::vector<Color> old_colors = species_of(life.info()).shown_colors(params);
  CHECK(fit_of(stamp, life, params).lacks_species);
  place_stamp(history, stamp, {72, 72}, Bring::species, 1);
  CHECK(params["matrix"] == parse_json("[[0.5,-1,0,0],[1,0,0,0],[0,0,1,-0.5],[0,0,2,0.25]]"));
  CHECK(params["radii"] == parse_json("[[8,8,8,8],[8,8,8,8],[8,8,6,6],[8,8,6,6]]"));
  CHECK(species_of(life.info()).shown_colors(params) ==
        std::vector<Color>{old_colors[0], old_colors[1], {0x11, 0x22, 0x33}, {0x77, 0x88, 0x99}});

  CHECK(fit_of(stamp, life, params).is_at_home());
  place_stamp(history, stamp, {100, 20}, Bring::nothing, 2);
  std::vector<double> species;
  for (const auto& row : rows_of(history.simulation(), 5)) species.push_back(row[4]);
  CHECK(species == std::vector<double>{0, 1, 2, 3, 3, 2, 3, 3});

  history.undo();
  history.undo();
  history.catch_up();
  CHECK(!history.outline().undo);
  CHECK((history.world().params == resident_scene().start().params));
}

TEST_CASE("A creature that brings its species or its rules lives as it did at home") {
  check_both_live_on(visitor_scene(), resident_scene(), Bring::species);
  const Scene stronger = visitor_scene({"gain=0.03"});
  const Scene resident = resident_scene();
  CHECK(fit_of(stamp_of_all(stronger), *resident.model, resident.settled_params())
            .differences.size() == 1);
  check_both_live_on(stronger, edited(resident, {{"gain", 0.03}}), Bring::rules);
}

TEST_CASE("A stamp brings another rule's text into a world that keeps its size and particles") {
  const Stamp stamp = stamp_of_all(scene_of("rule/fireflies", {"count=10"}));
  History history(scene_of("rule/boids", {"count=30"}), {});
  const Params before = history.world().params;
  place_stamp(history, stamp, {}, Bring::rules, 1);
  const Params& params = history.world().params;
  CHECK(params["source"] == stamp.scene.params["source"]);
  CHECK(params["world_width"] == before["world_width"]);
  CHECK(params["count"] == Value(40));
  CHECK(fit_of(stamp, history.simulation().model(), params).is_at_home());
  const std::size_t phase = stamp.scene.model->column("phase").value();
  CHECK(history.world().particles.read()[phase][39] == stamp.particles[phase][9]);
}

TEST_CASE("Pasted particles get a rule's start for the states that they lack") {
  History history(scene_of("rule/water", {"count=10"}), {});
  place_stamp(history, stamp_of_all(in_three_dimensions(scene_of("lar", {"count=3"}))), {},
              Bring::nothing, 1);
  const std::size_t density = history.simulation().model().column("density").value();
  CHECK(history.world().particles.read()[density][12] == 1);
}

TEST_CASE("New colors for a creature change no motion") {
  const Scene scene = scene_of("life/bugs", {"count=200", "world_width=45", "world_height=45"});
  History history(scene, {});
  give_own_colors(history, std::make_shared<ParticleIds>(ParticleIds{1, 2, 5}), 1);
  CHECK(history.world().params["species"] == Value(6));
  CHECK(rows_of(history.simulation(), 5)[5][4] == 4);
  Simulation plain(scene, {});
  CHECK(rows_after_steps(history.simulation(), 20) == rows_after_steps(plain, 20));
}

TEST_CASE("Base64 gives the examples of RFC 4648") {
  for (const auto& [bytes, text] : {std::pair{"", ""},
                                    {"f", "Zg=="},
                                    {"fo", "Zm8="},
                                    {"foo", "Zm9v"},
                                    {"foobar", "Zm9vYmFy"}}) {
    CHECK(to_base64(bytes) == text);
    CHECK(from_base64(text) == bytes);
  }
}

TEST_CASE("A stamp comes back whole from the clipboard and from its picture") {
  const Stamp stamp = stamp_of_all(visitor_scene());
  const auto check_same = [&](const Stamp& other) {
    CHECK(other.particles.hash() == stamp.particles.hash());
    CHECK((other.scene.params == stamp.scene.params));
  };
  const std::string text = stamp_text(stamp);
  check_same(parse_stamp_text(text));
  check_same(parse_stamp_text("\uFEFFLook:\r\n```\r\n" + text.substr(0, 70) + "\r\n " +
                              text.substr(70) + "\r\n```"));
  CHECK_THROWS_AS(parse_stamp_text(text.substr(0, 200)), InputError);
  CHECK_THROWS_AS(parse_stamp_text(text.substr(0, 70) + text.substr(74)), InputError);

  const Scratch folder;
  write_stamp(folder / "Crab.png", stamp, Image({4, 4}));
  check_same(read_stamp(folder / "Crab.png"));
  CHECK(read_stamp(folder / "Crab.png").scene.name == "Crab");
  // It opens as a scene too, whose own pictures are no stamps.
  const Value opened = summary_of_run(
      {folder / "Crab.png", "--steps", "0", "--png", folder / "Shot.png", "--size", "32x32"});
  CHECK(opened.at("hash").text() == hex_hash(stamp.particles.hash()));
  CHECK(!is_stamp_file(folder / "Shot.png"));
}

// These files stand for what users have stored. They must open forever, and are never made anew.
TEST_CASE("Stored selections, pastes and stamps give the hashes that they had") {
  const Value pinned = parse_json(read_file(fixture("creatures/hashes.json"), 1U << 20U));
  for (const char* name : {"life.motes", "lar-3d.motes", "rule.motes"}) {
    INFO(name);
    CHECK(hash_of_run({fixture("creatures") / name, "--replay"}) == pinned.at(name).text());
  }
  const Stamp copied = parse_stamp_text(read_file(fixture("creatures/copied.txt"), 1U << 20U));
  CHECK(hex_hash(copied.particles.hash()) == pinned.at("stamp.png").text());
  CHECK(read_stamp(fixture("creatures/stamp.png")).particles.hash() == copied.particles.hash());
}

}  // namespace motes::test
