#include "models/registry.hpp"
#include "motes/engine.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

/// As someone else might write one: a single particle, and whatever `step` does.
struct Homemade : Model {
  explicit Homemade(
      ModelInfo info, Stepper each_step = [](World&, PassRunner&) {})
      : Model(std::move(info)), step(std::move(each_step)) {}

  void start(World& world) const override { world.particles.write().append(1); }
  Stepper stepper(const Params& /*params*/) const override { return step; }
  std::vector<double> measure(const World& /*world*/) const override { return {}; }
  Drawing draw(const World& /*world*/) const override { return {}; }

  Stepper step;
};

ModelInfo homemade_info() {
  return {.name = "homemade", .columns = {{"x"}, {"y"}, {"vx"}, {"vy"}}};
}

}  // namespace

TEST_CASE("The library's engine steps and edits a scene as the program does") {
  Engine engine(open_scene("lar/vortex"));
  engine.step(5);
  engine.set("lead", 0.1);
  CHECK_THROWS_AS(engine.set("lead", "far"), InputError);
  engine.step(5);
  Scene scripted = scene_of("lar/vortex");
  scripted.events = {{5, {{"lead", 0.1}}}};
  CHECK(engine.world().particles.read().hash() == hash_after(scripted, 10));
  engine.set("layout", "ring");
  CHECK(engine.world().step == 0);
}

TEST_CASE("A mistake in a model's declaration is named") {
  ModelInfo info = homemade_info();
  info.params = {{.key = "heights", .kind = Kind::list, .initial = Value::List{1}}};
  CHECK_THROWS_WITH(Homemade(info), mentions("parts in heights"));
  info = homemade_info();
  info.law = model_named("life").info().law;
  CHECK_THROWS_WITH(Homemade(info), mentions("a column for each field"));

  info = homemade_info();
  info.formats = {model_named("life").info().formats.at(0)};
  info.formats[0].ending = ".png";
  CHECK_THROWS_WITH(register_model(Homemade(info)), mentions("\".png\" is taken"));
  info.name = "lar";
  CHECK_THROWS_WITH(register_model(Homemade(info)), mentions("not a new model name"));
}

TEST_CASE("A pass that does not fit its law is refused on every backend") {
  ModelInfo info = homemade_info();
  info.law = model_named("lar").info().law;
  const Homemade model(info, [](World& world, PassRunner& runner) {
    runner.run({.constants = pack(1.0f), .links = {{1}}}, world.particles);
  });
  for (const EngineOptions& options : every_engine())
    CHECK_THROWS_WITH(Simulation(Scene(model), options).step(), mentions("its law's Constants"));
}

TEST_CASE("A column's limits hold for a start from a file, and for what is saved") {
  ModelInfo info = homemade_info();
  info.columns[1].limits = Range{0, 1};
  const Homemade model(info,
                       [](World& world, PassRunner&) { world.particles.write()[0][0] = NAN; });
  CHECK_THROWS_WITH(with_particles(Scene(model), {{0, 2}}).start(), mentions("y holds 2"));

  const Scratch folder;
  Simulation simulation(Scene(model), {});
  simulation.step();
  CHECK_THROWS_WITH(
      write_document(folder.write("a.motes", "old"), Document(simulation.copy_moment())),
      mentions("x holds nan"));
  CHECK(folder.read("a.motes") == "old");
}

}  // namespace motes::test
