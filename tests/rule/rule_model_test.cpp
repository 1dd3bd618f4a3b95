#include "core/edit.hpp"
#include "io/preset.hpp"
#include "io/snapshot.hpp"
#include "models/rule/rule.hpp"
#include "motes/engine.hpp"
#include "play/documents.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/rules.hpp"

namespace motes::test {
namespace {

const std::string walkers = R"(# Walkers that age.
set count = 100
slider pace = 0.1 from 0 to 1  # How far they walk.
slider aging = 1 from 0 to 2
state age = 0
state way = random_direction()
vel = pace * way
age += aging
color = age
measure mean_age = average(age)
)";

std::string with(std::string text, const std::string& old, const std::string& replacement) {
  return text.replace(text.find(old), old.size(), replacement);
}

void type(History& history, const std::string& text) {
  history.apply(SetParams{{{"source", text}}});
}

void take_steps(History& history, int count) {
  for (int i = 0; i < count; ++i) history.step();
}

}  // namespace

TEST_CASE("A rule's text declares its parameters, columns and measures") {
  const Scene scene =
      rule_scene(walkers + "slider turn = -pi / 2 from -tau to tau\nset view.glow = 0.5\n");
  const ModelInfo& info = scene.model->info();
  CHECK(info.summary == "Walkers that age.");
  CHECK(scene.params.declaration("pace").help == "How far they walk.");
  CHECK_THAT(scene.params["turn"].number(), near(-1.5707963268, 1e-9));
  CHECK(scene.params["view.glow"] == Value(0.5));
  CHECK(edited(scene, {{"pace", 7}}).params["pace"] == Value(7));
  CHECK(info.measures.at(0).key == "mean_age");
}

TEST_CASE("Particles, states and sliders stay across a change of text") {
  History history(rule_scene(walkers), {});
  history.apply(SetParams{{{"pace", 0.3}, {"aging", 2}, {"count", 120}}});
  take_steps(history, 5);
  const Rows before = rows_of(history.simulation(), 4);
  const std::vector<double> way = column_of(history.simulation(), "way_y");

  type(history, with(with(walkers, "state age", "state side = pos.x > 0\nstate age"), "aging = 1",
                     "aging = 0.5"));
  const Simulation& simulation = history.simulation();
  CHECK(history.world().step == 5);
  CHECK(rows_of(simulation, 4) == before);
  CHECK(column_of(simulation, "way_y") == way);
  CHECK(measured(simulation, "mean_age") == 10);
  CHECK(history.world().params["pace"] == Value(0.3));
  CHECK(history.world().params["aging"] == Value(0.5));
  std::vector<double> sides;
  for (const auto& row : before) sides.push_back(row[0] > 0 ? 1 : 0);
  CHECK(column_of(simulation, "side") == sides);

  type(history, with(walkers, "count = 100", "count = 60"));
  CHECK(rows_of(simulation, 4) == Rows(before.begin(), before.begin() + 60));
  CHECK_THROWS_WITH(type(history, walkers + "vel = 1"), mentions("line 11, column 7"));
  CHECK(history.world().particles.size() == 60);
}

TEST_CASE("A change of text is one step in the timeline, in undo and in a snapshot") {
  for (const Backend backend : {Backend::cpu, Backend::gpu}) {
    History history(rule_scene(walkers), on(backend));
    take_steps(history, 4);
    const std::uint64_t early = hash_of(history.simulation());
    take_steps(history, 2);
    type(history,
         with(walkers, "vel = pace * way", "state near = 0\nnear = sum(1)\nvel = mean(d) / 9"));
    take_steps(history, 4);
    const std::uint64_t late = hash_of(history.simulation());

    std::vector<std::string> warnings;
    History reopened(parse_snapshot(snapshot_bytes(whole_document(history), warnings)),
                     on(backend));
    CHECK(hash_of(reopened.simulation()) == late);
    for (const auto& [step, hash] : {std::pair(4U, early), std::pair(10U, late)}) {
      reopened.seek(step);
      reopened.catch_up();
      CHECK(hash_of(reopened.simulation()) == hash);
    }
    history.undo();
    history.catch_up();
    CHECK(history.world().params["source"].text() == walkers);
  }
}

TEST_CASE("A new number of species in the text resizes a matrix that the user has edited") {
  const std::string text = "set count = 90\nset species = 2\nvel += sum(matrix * e) / 100";
  History history(rule_scene(text), {});
  history.apply(SetParams{{{"matrix[0][1]", 0.125}}});
  type(history, with(text, "species = 2", "species = 3"));
  CHECK(history.world().params["matrix"].list().size() == 3);
  CHECK(history.world().params["matrix[0][1]"] == Value(0.125));
  type(history, with(text, "species = 2", "matrix = [[4]]"));
  CHECK(column_of(history.simulation(), "species") == std::vector<double>(90, 0));
}

TEST_CASE("The dimensions of a rule come from its text or its parameter, and survive saving") {
  const std::string any = "set count = 20\nvel += mean(d) / 9\n";
  for (const std::string& text : {any, "set dimensions = 3\n" + any}) {
    for (const std::size_t dimensions : {2U, 3U}) {
      const Scene scene = rule_scene(text, {"dimensions=" + std::to_string(dimensions)});
      CHECK(scene.start().particles.read().dimensions() == dimensions);
      CHECK(hash_after(parse_preset(preset_text(scene)), 2) == hash_after(scene, 2));
    }
  }
  CHECK(parse_preset(R"({"model": "rule", "params": {"source": "set dimensions = 3"}})")
            .model->info()
            .dimensions == 3);
  Engine engine(rule_scene(any));
  engine.set("source", "set dimensions = 3\n" + any);
  CHECK(engine.world().particles.read().dimensions() == 3);
}

TEST_CASE("What a table of particles leaves out starts from what it gives") {
  const Scene scene = rule_scene("start vel = pos / 8\nstate side = vel.x > 0");
  CHECK(rows_of(Simulation(with_particles(scene, {{2, 4}, {-8, 0}}), {}), 6) ==
        Rows{{2, 4, 0.25, 0.5, 0, 1}, {-8, 0, -1, 0, 0, 0}});
}

TEST_CASE("The hash of a rule covers its states, and not its color or size") {
  const std::uint64_t hash = hash_after(rule_scene(walkers), 3);
  CHECK(hash_after(rule_scene(with(walkers, "color = age", "size = 2")), 3) == hash);
  CHECK(hash_after(rule_scene(with(walkers, "color = age", "")), 3) == hash);
  CHECK(hash_after(rule_scene(walkers, {"aging=2"}), 3) != hash);
}

TEST_CASE("The tools push, add and erase a rule's particles") {
  const Scene scene =
      with_particles(rule_scene("set species = 3\nstate home = pos.x"), {{19, 0}, {0, 0}});
  for (const Backend backend : {Backend::cpu, Backend::gpu}) {
    Simulation simulation(scene, on(backend));
    // The brush is 2 away across the edge, which is half of its radius.
    simulation.apply(
        HoldBrush{Brush{.tool = "repel", .at = {-19, 0}, .radius = 4, .strength = 0.5f}});
    advance(simulation, 1);
    CHECK(largest_difference(rows_of(simulation, 4), {{18.75, 0, -0.25, 0}, {0, 0, 0, 0}}) < 1e-6);

    simulation.apply(
        Dab{{.tool = "add", .at = {5, 5}, .radius = 1, .strength = 0.04f, .species = 2}});
    CHECK(simulation.world().params["count"] == Value(6));
    CHECK(column_of(simulation, "species").back() == 2);
    CHECK(column_of(simulation, "home").back() == column_of(simulation, "x").back());
    simulation.apply(Dab{{.tool = "erase", .at = {5, 5}, .radius = 1.5f}});
    CHECK(simulation.world().params["count"] == Value(2));
  }
}

TEST_CASE("A rule that reads the mouse gets it from its first tool") {
  Simulation simulation(
      rule_scene("set count = 1\nstate seen = 9\nseen = mouse.x + 100 * mouse_down"), {});
  const auto seen_with = [&](const std::optional<Brush>& brush) {
    simulation.apply(HoldBrush{brush});
    advance(simulation, 1);
    return column_of(simulation, "seen")[0];
  };
  const std::string first = simulation.model().info().tools[0].key;
  CHECK(seen_with(std::nullopt) == 0);
  CHECK(seen_with(Brush{.tool = rule::hover_tool, .at = {3, 0}, .radius = 99, .strength = 1}) == 3);
  CHECK(seen_with(Brush{.tool = first, .at = {4, 0}, .radius = 99, .strength = 1}) == 104);
  CHECK(seen_with(std::nullopt) == 4);
  CHECK(column_of(simulation, "vx")[0] == 0);
}

TEST_CASE("A .rule file is a scene for every command") {
  const Scratch folder;
  const std::string file = folder.write("walkers.rule", walkers);
  const Outcome run =
      run_motes({"run", file, "--steps", "3", "--set", "aging=2", "--csv", folder / "end.csv",
                 "--metrics", folder / "metrics.csv", "--save", folder / "end.motes"});
  REQUIRE(run.errors.empty());
  CHECK(run.summary().at("hash").text() ==
        hex_hash(hash_after(rule_scene(walkers, {"aging=2"}), 3)));
  CHECK(folder.read("end.csv").starts_with("id,x,y,vx,vy,species,age,way_x,way_y\n"));
  CHECK_THAT(folder.read("metrics.csv"), mentions("\n3,6\n"));
  CHECK(run_motes({"run", folder / "end.motes", "--steps", "0"}).summary().at("hash") ==
        run.summary().at("hash"));
  CHECK(run_motes({"run", file, "--steps", "0", "--particles", folder / "end.csv"})
            .summary()
            .at("hash") == run.summary().at("hash"));

  CHECK(run_motes({"convert", folder / "end.motes", folder / "again.rule"}).errors.find("aging") !=
        std::string::npos);
  CHECK(folder.read("again.rule") == walkers);

  CHECK_THAT(run_motes({"describe", file}).out, mentions("How far they walk."));

  const Outcome broken = run_motes({"check", folder.write("broken.rule", "\nvel = 3")});
  CHECK(broken.status == 2);
  CHECK_THAT(broken.errors, mentions("broken.rule: line 2, column 7: `vel` is a vector"));
  CHECK_THAT(run_motes({"check", folder.write("a.rule.txt", walkers)}).errors,
             mentions("must end in .rule"));
  const Outcome doubtful = run_motes({"check", folder.write("twice.rule", "pos += vel")});
  CHECK(doubtful.status == 0);
  CHECK_THAT(doubtful.errors, mentions("moves the particle twice"));
}

}  // namespace motes::test
