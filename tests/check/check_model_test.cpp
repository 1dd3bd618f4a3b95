#include "check/contracts.hpp"
#include "faulty_law.hpp"
#include "models/registry.hpp"
#include "motes/check.hpp"
#include "motes/kit.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test::check_model_tests {

using Sentences = std::vector<std::string>;

constexpr float side = 8;
constexpr Box square{{0, 0}, {side, side}};

/// The numbers of faulty.law.
enum LawFault { none, takes_maximum, beyond_reach, at_zero, in_vectors, on_gpu, never_wraps };

/// A model that keeps every contract, until a test changes one of these.
struct Parts {
  ModelInfo info{.name = "faulty",
                 .law = &faulty_law(),
                 .params = {{.key = "count",
                             .kind = Kind::integer,
                             .initial = 200,
                             .limits = {0, 1000},
                             .role = Param::Role::count},
                            {.key = "push", .initial = 0.05, .limits = {0, 1}}},
                 .columns = {{"x"}, {"y"}, {"vx"}, {"vy"}, {"species"}},
                 .measures = {mean_speed_measure()}};
  LawFault fault = none;
  Pass pass{.links = {{1}}, .bounds = square, .wraps = true};
  Drawing drawing{.bounds = square, .wraps = true};
  std::function<void(World&)> after_start = [](World&) {};
  std::function<void(World&)> after_step = [](World&) {};  ///< Each stepper has its own copy.
  std::function<void(Params&)> settle = [](Params&) {};
  bool follows_count = true;

  Param& count() { return info.params[0]; }
  Param& push() { return info.params[1]; }
};

struct Faulty final : Model {
  explicit Faulty(Parts given) : Model(given.info), parts(std::move(given)) {}

  void settle(Params& params, std::uint64_t /*seed*/) const override { parts.settle(params); }

  void start(World& world) const override {
    Particles& particles = world.particles.write();
    particles.append(count_in(world.params));
    for (std::size_t row = 0; row < particles.size(); ++row) {
      Random random = world.random("start").of(row);
      particles.set_position(row, Vec3{random.unit(), random.unit()} * side);
      particles[4][row] = static_cast<float>(row % 2);
    }
    parts.after_start(world);
  }

  void adapt(World& world, const Params& before) const override {
    if (parts.follows_count) Model::adapt(world, before);
  }

  Stepper stepper(const Params& params) const override {
    Pass pass = parts.pass;
    pass.constants = pack(FaultyLaw<>::Constants{params["push"].real(), side, parts.fault});
    return [pass, after_step = parts.after_step](World& world, PassRunner& runner) {
      runner.run(pass, world.particles);
      after_step(world);
    };
  }

  Drawing draw(const World& /*world*/) const override { return parts.drawing; }

  Parts parts;
};

struct Breach {
  const char* expected;  ///< Words of the one sentence that must come back.
  void (*make)(Parts&);
};

void check_each(std::initializer_list<Breach> breaches, Accelerator* accelerator = nullptr) {
  for (const Breach& breach : breaches) {
    Parts parts;
    breach.make(parts);
    const Faulty model(parts);
    const Sentences problems = check::check_scene(Scene(model), accelerator);
    CAPTURE(breach.expected, problems);
    CHECK(problems.size() == 1);
    CHECK_THAT(problems.empty() ? "" : problems.front(), mentions(breach.expected));
  }
}

void nudge(World& world, float by) { world.particles.write()[2][0] += by; }

std::shared_ptr<LawTable> table(LawTable values) {
  return std::make_shared<LawTable>(std::move(values));
}

TEST_CASE("A model that keeps its contracts passes") {
  const Faulty model{Parts()};
  CHECK_THAT(check_model(model), Catch::Matchers::Equals(std::vector<std::string>{}));
  CHECK_THAT(check::check_scene(Scene(model), &gpu()),
             Catch::Matchers::Equals(std::vector<std::string>{}));
}

TEST_CASE("All built-in models pass, on the GPU too") {
  for (const Model* model : all_models()) {
    INFO(model->info().name);
    Scene scene(*model);
    // Software OpenGL is slow.
    if (const auto count = static_cast<double>(count_in(scene.params)); count > 400)
      scene.params.set(model->resized(scene.params, 400 / count));
    CHECK_THAT(check::check_scene(scene, &gpu()),
               Catch::Matchers::Equals(std::vector<std::string>{}));
  }
}

TEST_CASE("So do their other laws, links and boundaries") {
  for (const Scene& scene :
       {scene_of("lar", {"count=200", "swirl=1", "use_ranges=false"}),
        scene_of("life", {"count=300", "law=tent", "boundary=bounce", "passes=[[0,1],[2,2]]"}),
        scene_of("life",
                 {"count=300", "law=flat", "matrix=[[1,-1],[2,0]]", "radii=[[4,9],[12,6]]"}),
        scene_of("flock", {"count=300", "predators=5"}),
        scene_of("swarm", {"margin_stop=false", "manipulator_share=0.2", "view.path=true"})}) {
    INFO(scene.model->info().name);
    CHECK_THAT(check_model(scene), Catch::Matchers::Equals(std::vector<std::string>{}));
  }
}

TEST_CASE("Each broken declaration is named") {
  check_each({
      {"Particle has \"x y vx vy species\"",
       [](Parts& p) { std::swap(p.info.columns[2], p.info.columns[3]); }},
      {"Two parameters are called push", [](Parts& p) { p.info.params.push_back(p.push()); }},
      {"Two measures are called mean_speed",
       [](Parts& p) { p.info.measures.push_back(mean_speed_measure()); }},
      {"follow", [](Parts& p) { p.info.tools = {{.key = "follow"}}; }},
      {"slider of push goes beyond",
       [](Parts& p) {
         p.push().slider = {0, 2};
       }},
      {"must begin above 0",
       [](Parts& p) {
         p.push().slider = {0, 1};
         p.push().logarithmic = true;
       }},
      {"shown_if of push names pull",
       [](Parts& p) {
         p.push().shown_if = {"pull", true};
       }},
      {"view_defaults names view.trails",
       [](Parts& p) {
         p.info.view_defaults = {{"view.trails", 0.9}};
       }},
  });
}

TEST_CASE("Dimensions that do not fit the columns are named") {
  ModelInfo info = model_named("flock").info();
  info.dimensions = 2;
  check::Problems problems;
  check::check_declarations(info, problems);
  REQUIRE(problems.sentences().size() == 1);
  CHECK_THAT(problems.sentences()[0], mentions("declares 2 dimensions"));
}

TEST_CASE("Each broken role is named") {
  check_each({
      {"count must be an integer", [](Parts& p) { p.count().kind = Kind::number; }},
      {"push must be a matrix", [](Parts& p) { p.push().role = Param::Role::species_matrix; }},
      {"push must be a list of colors",
       [](Parts& p) { p.push().role = Param::Role::species_colors; }},
      {"push must be an integer with limits within 1",
       [](Parts& p) { p.push().role = Param::Role::species_count; }},
      {"count and number have the same role",
       [](Parts& p) {
         p.info.params.push_back(p.count());
         p.info.params.back().key = "number";
       }},
      {"no column is named species",
       [](Parts& p) {
         p.info.law = nullptr;
         p.info.columns[4].name = "kind";
         p.count().counted_species = 0;
       }},
      {"not the role of a count", [](Parts& p) { p.push().counted_species = 1; }},
      {"count is marked read_every_step", [](Parts& p) { p.count().read_every_step = true; }},
      {"is 200, but `start` makes 100", [](Parts& p) { p.count().counted_species = 1; }},
      {"do not follow an edit", [](Parts& p) { p.follows_count = false; }},
      {"scalar phase", [](Parts& p) { p.after_step = [](World& w) { w.scalars["phase"] = 1; }; }},
      {"must be from 0 to 1",
       [](Parts& p) {
         p.info.scalars = {{{.key = "phase", .limits = {0, 1}}}};
         p.after_step = [](World& w) { ++w.scalars["phase"]; };
       }},
  });
}

TEST_CASE("Each broken pass is named") {
  check_each({
      {"leave a species open",
       [](Parts& p) {
         p.pass.links = {{1}, {2}};
       }},
      {"leave a species open", [](Parts& p) { p.pass.links = {{.reach = 1, .neighbor = 0}}; }},
      {"name 3 species",
       [](Parts& p) {
         p.pass.links = {{1, 0, 1}, {1, 1, 2}};
       }},
      {"reach is 0", [](Parts& p) { p.pass.links = {{}}; }},
      {"one to four links", [](Parts& p) { p.pass.links = {}; }},
      {"pass has `wraps` without `bounds`", [](Parts& p) { p.pass.bounds.reset(); }},
      {"disagree on where the world wraps", [](Parts& p) { p.drawing.wraps = false; }},
      {"outside the wrapped bounds", [](Parts& p) { p.fault = never_wraps; }},
      {"needs 4 values",
       [](Parts& p) {
         p.pass.table = table({{1, 2, 3}, 2, 1, 1});
       }},
      {"`varying` is 0",
       [](Parts& p) {
         p.pass.table = table({{1, 2, 3, 4}, 2, 1, 0});
       }},
      {"beyond the 1 that",
       [](Parts& p) {
         p.pass.table = table({{1}, 1, 1, 1});
       }},
  });
}

TEST_CASE("Each broken law is named") {
  check_each({
      {"does not just add to Sum::fy", [](Parts& p) { p.fault = takes_maximum; }},
      {"adds to Sum::fx beyond the reach", [](Parts& p) { p.fault = beyond_reach; }},
      {"adds to Sum::fx at distance zero", [](Parts& p) { p.fault = at_zero; }},
      {"other bits than the reference", [](Parts& p) { p.fault = in_vectors; }},
  });
}

TEST_CASE("A law that does something else on the GPU is named only there") {
  Parts parts;
  parts.fault = on_gpu;
  const Faulty model(parts);
  CHECK_THAT(check_model(model), Catch::Matchers::Equals(std::vector<std::string>{}));
  const Sentences problems = check::check_scene(Scene(model), &gpu());
  REQUIRE(problems.size() == 2);
  CHECK_THAT(problems[0], mentions("One step on the GPU gives other values"));
  CHECK_THAT(problems[1], mentions("over all pairs on the GPU"));
}

TEST_CASE("Whatever keeps a run from repeating is named") {
  static float calls = 0;
  check_each({
      {"Two starts", [](Parts& p) { p.after_start = [](World& w) { nudge(w, ++calls / 1e4f); }; }},
      {"second time", [](Parts& p) { p.after_step = [](World& w) { nudge(w, ++calls / 1e4f); }; }},
      {"A new stepper",
       [](Parts& p) {
         p.after_step = [steps = 0.0f](World& w) mutable { nudge(w, ++steps / 1e4f); };
       }},
      {"three threads",
       [](Parts& p) {
         p.after_step = [](World& w) {
           const auto vx = w.particles.write()[2];
           parallel_for(vx.size(), 8, [&](std::size_t begin, std::size_t) { vx[begin] = 0; });
         };
       }},
      {"`settle` changes push again",
       [](Parts& p) { p.settle = [](Params& all) { all.set("push", all["push"].number() / 2); }; }},
      {"push belongs to the look", [](Parts& p) { p.push().appearance = true; }},
      {"storing it is not enough", [](Parts& p) { p.push().read_every_step = true; }},
  });
}

TEST_CASE("Broken particles, measures, drawings and tools are named") {
  check_each({
      {"same id",
       [](Parts& p) { p.after_start = [](World& w) { w.particles.write().ids()[1] = 0; }; }},
      {"whole numbers",
       [](Parts& p) { p.after_start = [](World& w) { w.particles.write()[4][1] = 0.5f; }; }},
      {"the column vx holds inf",
       [](Parts& p) { p.after_start = [](World& w) { nudge(w, INFINITY); }; }},
      {"measure order needs `compute`", [](Parts& p) { p.info.measures = {{"order"}}; }},
      {"mean_speed is not finite",
       [](Parts& p) {
         p.info.measures[0].compute = [](const Model&, const World&) { return NAN; };
       }},
      {"drawing has `wraps` without `bounds`", [](Parts& p) { p.drawing.bounds.reset(); }},
      {"read column 5", [](Parts& p) { p.drawing.sprites.scale_column = 5; }},
      {"ignore `world.brush`", [](Parts& p) { p.info.tools = {repel_tool()}; }},
  });
}

}  // namespace motes::test::check_model_tests
