// Mesa accepts some GLSL that other drivers refuse, so Khronos's reference compiler has its say
// too.

#include <map>
#include <set>

#include "core/embedded.hpp"
#include "gpu/gl.hpp"
#include "render/renderer.hpp"
#include "support/catch.hpp"
#include "support/gl_spy.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

void step_with_each_search(const Scene& scene) {
  for (const Neighbors neighbors : {Neighbors::grid, Neighbors::all_pairs})
    Simulation(scene, on(Backend::gpu, neighbors)).step();
}

void compile_laws() {
  for (const char* law : {"law=tent", "law=flat", "law=linear", "law=lj_sine", "law=formula"})
    step_with_each_search(scene_of("life", {"count=50", law}));
  for (const char* swirl : {"swirl=0", "swirl=1"})
    step_with_each_search(scene_of("lar", {"count=50", "use_ranges=true", swirl}));
  for (const char* model : {"lar/berries", "life/serpents"})
    Simulation(scene_of(model, {"count=50"}), on(Backend::gpu, Neighbors::grid)).step();
  Simulation(scene_of("lar", {"count=50", "walls=[{}]"}), on(Backend::gpu)).step();
  for (const char* predators : {"predators=0", "predators=2"})
    step_with_each_search(scene_of("flock", {"count=50", predators}));
  Simulation(scene_of("silk", {"count=50"}), on(Backend::gpu)).step();
}

void compile_rules() {
  step_with_each_search(scene_of(fixture("rules/everything.rule")));
  for (const BuiltInPreset& preset : built_in_presets()) {
    if (preset.key.starts_with("rule/"))
      Simulation(scene_of(preset.key, {"count=50"}), on(Backend::gpu, Neighbors::grid)).step();
  }
}

void compile_tools_and_drawing() {
  Renderer with_triangles(DrawingBudget{});
  Renderer with_trails_on_cpu({.trails_on_cpu = true});
  Renderer with_splats({.min_count_to_splat = 0});
  for (const char* model : {"life", "flock"}) {
    Simulation simulation(scene_of(model, {"count=50", "view.trail=0.9", "view.glow=1"}),
                          on(Backend::gpu));
    simulation.step();
    simulation.apply(Dab{{.tool = "repel", .radius = 1e4, .strength = 1e4}});
    DeviceParticles::of(simulation.world().particles)->sample(1);
    const Camera camera = Camera::of(*simulation.frame(), {32, 32});
    for (Renderer* renderer : {&with_triangles, &with_trails_on_cpu, &with_splats}) {
      renderer->set_frame(simulation.frame(), camera);
      renderer->capture(camera);
    }
  }
}

void compile_styles() {
  Renderer renderer(DrawingBudget{});
  for (const char* style : {"soft", "sphere", "streak", "liquid"}) {
    Simulation simulation(
        scene_of("flock", {"count=50", "view.glow=1", std::string("view.style=") + style}), {});
    const Camera camera = Camera::of(*simulation.frame(), {32, 32});
    renderer.set_frame(simulation.frame(), camera);
    renderer.capture(camera);
  }
}

/// Shaders that differ only in these are alike to a compiler.
std::string without_column_numbers(std::string source) {
  for (const char* macro : {"#define COLUMNS", "#define SPECIES_COLUMN"}) {
    if (const std::size_t at = source.find(macro); at != std::string::npos)
      source.erase(at, source.find('\n', at) - at);
  }
  return source;
}

/// What glslang or spirv-val has against it, or nothing.
std::string objections_to(const GlSpy::Shader& shader) {
  const std::map<GLenum, std::string> endings{
      {GL_COMPUTE_SHADER, "comp"}, {GL_VERTEX_SHADER, "vert"}, {GL_FRAGMENT_SHADER, "frag"}};
  const Scratch folder;
  const std::string file = folder.write("shader." + endings.at(shader.stage), shader.source);
  // By Vulkan's relaxed rules, since for OpenGL it makes invalid SPIR-V of any `uniform bool`.
  Outcome outcome = Process({"glslangValidator", "-V", "-R", "--auto-map-locations",
                             "--auto-map-bindings", "-o", folder / "shader.spv", file})
                        .wait();
  if (outcome.status == 0)
    outcome = Process({"spirv-val", "--target-env", "vulkan1.0", folder / "shader.spv"}).wait();
  return outcome.status == 0 ? "" : "refused: " + outcome.out + outcome.errors;
}

}  // namespace

TEST_CASE("Every shader is valid for glslang, and so is the SPIR-V made of it") {
  GlSpy spy;
  compile_tools_and_drawing();
  compile_styles();
  spy.skips_dispatches = true;
  compile_laws();
  compile_rules();

  // A new file fails here until one of the functions above leads to its being compiled.
  for (const EmbeddedFile& file : embedded_shaders()) {
    CAPTURE(file.name);
    CHECK(std::ranges::any_of(spy.shaders, [&](const GlSpy::Shader& shader) {
      return shader.source.find(file.content) != std::string::npos;
    }));
  }

  std::set<std::string> seen;
  for (const GlSpy::Shader& shader : spy.shaders) {
    if (!seen.insert(without_column_numbers(shader.source)).second) continue;
    INFO(shader.source.substr(shader.source.rfind("void main")));
    const std::string objections = objections_to(shader);
    INFO(objections);
    CHECK(objections.empty());
  }
}

TEST_CASE("The validators refuse a faulty shader") {
  CHECK_THAT(objections_to({GL_COMPUTE_SHADER, "#version 430\nvoid main() { int i = 0.5; }"}),
             mentions("cannot convert"));
}

}  // namespace motes::test
