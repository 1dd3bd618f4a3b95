// Without a graphics card, speed and safety are shown by counting what OpenGL is asked to do.

#include <deque>

#include "play/history.hpp"
#include "play/tracker.hpp"
#include "support/budgeted_gpu.hpp"
#include "support/catch.hpp"
#include "support/gl_spy.hpp"
#include "support/rules.hpp"

namespace motes::test {
namespace {

/// The pass's block and the law's constants.
constexpr std::size_t bytes_to_a_pass = 512;
/// Two words for each of 64 chunks, and a count of two words.
constexpr std::size_t bytes_of_a_survey = 520;

GlSpy::Traffic second_step_of(const Scene& scene, Neighbors neighbors = Neighbors::automatic) {
  GlSpy spy;
  BudgetedGpu card(GpuBudget::hardware());
  Simulation simulation(scene, card.engine(neighbors));
  simulation.step();
  spy.take();
  simulation.step();
  return spy.take();
}

std::vector<std::string> shaders_in(const GlSpy::Traffic& traffic) {
  std::vector<std::string> names;
  for (const GlSpy::Dispatch& dispatch : traffic.dispatches) names.push_back(dispatch.shader);
  return names;
}

/// For a world in which each of `count` particles has all as its candidates.
std::map<std::size_t, std::size_t> pairs_by_submission(const GlSpy::Traffic& traffic,
                                                       const std::string& shader,
                                                       std::size_t count) {
  std::map<std::size_t, std::size_t> pairs;
  for (const GlSpy::Dispatch& each : traffic.dispatches) {
    if (each.shader != shader) continue;
    const std::size_t rows =
        std::min(count, 256 * (each.first_group + each.groups)) - 256 * each.first_group;
    REQUIRE(each.first_turn < count);
    pairs[each.submission] += rows * (std::min(count, each.end_turn) - each.first_turn);
  }
  return pairs;
}

}  // namespace

TEST_CASE("A million particles step in six dispatches, and only the survey is read back") {
  const auto step = second_step_of(scene_of("life", {"count=1e6", "radius=1", "core_radius=0.3",
                                                     "world_width=1000", "world_height=1000"}));
  CHECK(shaders_in(step) == std::vector<std::string>{"grid_count.comp", "grid_scan.comp",
                                                     "grid_scan.comp", "grid_scatter.comp",
                                                     "grid_gather.comp", "grid_pairs.comp"});
  CHECK(step.allocations == 0);
  CHECK(step.reads == 1);
  CHECK(step.bytes_read == bytes_of_a_survey);
  CHECK(step.bytes_written <= bytes_to_a_pass);
  CHECK(step.submissions == 3);
  CHECK(step.most_unawaited == 1);
}

TEST_CASE("All pairs takes two dispatches and a field one, and neither reads anything back") {
  const auto all_pairs = second_step_of(scene_of("lar", {"count=3000"}), Neighbors::all_pairs);
  const auto field = second_step_of(scene_of("silk", {"count=3000"}));
  CHECK(shaders_in(all_pairs) == std::vector<std::string>{"all_pairs.comp", "advance.comp"});
  CHECK(shaders_in(field) == std::vector<std::string>{"advance.comp"});
  for (const auto& step : {all_pairs, field}) {
    CHECK(step.allocations + step.reads == 0);
    CHECK(step.bytes_written <= bytes_to_a_pass);
    CHECK(step.submissions == 1);
    CHECK(step.most_unawaited == 1);
  }
}

TEST_CASE("A rule's averages stay on the GPU") {
  // A world this large is not asked on each step whether its states are finite.
  const auto step = second_step_of(
      rule_scene("set count = 30000\nset substeps = 5\nvel += (average(pos) - pos) / 100"));
  CHECK(step.reads == 0);
  CHECK(step.allocations == 0);
  CHECK(step.dispatches.size() ==
        5UL * (1 + 2 * 2 + 1));  // Two stages, and two rounds for each axis.
}

TEST_CASE("Birds are caught without fetching the flock") {
  GlSpy spy;
  Simulation simulation(
      with_particles(scene_of("flock"),
                     {{0, 0, 0, 1, 0, 0, 0}, {1, 0, 0, 1, 0, 0, 1}, {900, 0, 0, 1, 0, 0, 0}}),
      on(Backend::gpu));
  std::size_t steps = 0;
  for (; steps < 200 && simulation.world().particles.size() == 3; ++steps) simulation.step();
  REQUIRE(simulation.world().particles.size() == 2);
  CHECK(spy.take().bytes_read == 8 * (steps + 1));
}

TEST_CASE("In a fully clumped world no submission has more pairs than its budget") {
  constexpr std::size_t count = 3000;
  constexpr std::size_t budget = 700'000;
  const Neighbors neighbors = GENERATE(Neighbors::grid, Neighbors::all_pairs);
  const bool is_long = GENERATE(false, true);
  // Ten powers, which are taken for 40 operations each, where a compiled law has 64.
  std::string powers = "0";
  for (int i = 1; i <= 10; ++i) powers += " + (r + " + std::to_string(i) + ")^(d.x / 99)";
  const std::size_t cost = is_long ? 10 * 40 / 64 : 1;
  const Scene scene =
      with_particles(is_long ? rule_scene("vel.x = sum(" + powers + ") / 1e9") : scene_of("life"),
                     Rows(count, {0.5, 0.5}));
  GlSpy spy;
  BudgetedGpu card({budget, 500, 0, 1, 1, 256});
  Simulation simulation(scene, card.engine(neighbors));
  simulation.step();
  const GlSpy::Traffic step = spy.take();
  CHECK(step.most_unawaited == 1);

  const auto check = [&](const char* shader, std::size_t most) {
    std::size_t total = 0;
    for (const auto& [submission, pairs] : pairs_by_submission(step, shader, count)) {
      CHECK(pairs <= most);
      total += pairs;
    }
    CHECK(total == count * count);
  };
  check(neighbors == Neighbors::grid ? "grid_pairs.comp" : "all_pairs.comp", budget / cost);
  // Ranking two particles of a bin is an eighth of a pair.
  if (neighbors == Neighbors::grid) check("grid_gather.comp", 8 * budget);
}

TEST_CASE("A long rule without neighbors is cut into submissions too") {
  std::string text = "set count = 20000\nstate s = 0\n";
  for (int i = 1; i <= 16; ++i) text += "s += (id + 1)^(s * 0)\n";
  GlSpy spy;
  spy.skips_dispatches = true;
  BudgetedGpu card({100'000, 500, 0, 1, 1, 256});
  Simulation(rule_scene(text), card.engine()).step();
  std::map<std::size_t, std::size_t> rows;
  for (const auto& each : spy.take().dispatches) {
    if (each.shader == "advance.comp") rows[each.submission] += 256 * each.groups;
  }
  CHECK(rows.size() > 1);
  for (const auto& [submission, taken] : rows) CHECK(taken * (16 * 40 / 64) <= 100'000);
}

TEST_CASE("A frame copies the drawn columns into a buffer that is used again") {
  constexpr std::size_t count = 5000;
  GlSpy spy;
  BudgetedGpu card(GpuBudget::hardware());
  // Without the pull to the center the flock has no bounds, so its extent is sampled.
  const bool is_open = GENERATE(false, true);
  Simulation simulation(
      scene_of("flock", {"count=5000", is_open ? "center_pull=false" : "center_pull=true"}),
      card.engine());
  std::deque<std::shared_ptr<const Frame>> held;
  for (int frame = 0; frame < 6; ++frame) {
    simulation.step();
    spy.take();
    held.push_back(simulation.frame());
    const GlSpy::Traffic traffic = spy.take();
    if (held.size() > 2) held.pop_front();
    if (frame < 3) continue;
    const std::size_t sample_bytes = is_open ? 2048 * 4 * 21 : 0;
    CHECK(held[0]->device->buffer != held[1]->device->buffer);
    CHECK(traffic.allocations + traffic.bytes_written == 0);
    CHECK(traffic.dispatches.size() == (is_open ? 1 : 0));
    CHECK(traffic.bytes_read == sample_bytes);
    // Of 20 columns: the position, the velocity, the species and the size.
    CHECK(traffic.bytes_copied == count * 8 * 4 + sample_bytes);
  }
  const Box sampled = held.back()->extent;
  simulation.reconfigure(on(Backend::cpu));
  CHECK(simulation.frame()->extent == sampled);
  CHECK(spy.take().reads_without_staging == 0);
}

TEST_CASE("A stroke with any stock tool reads back a few counts, and writes only new particles") {
  const std::string model = GENERATE("life", "lar", "flock", "silk", "rule/boids");
  CAPTURE(model);
  GlSpy spy;
  History history(scene_of(model, {"count=4000"}), on(Backend::gpu), no_checkpoints);
  history.step();
  const Params& params = history.world().params;
  const Drawing drawing = history.simulation().model().draw(history.world());
  Brush brush{.at = drawing.bounds.value_or(Box{}).center(),
              .radius = params["view.tool_radius"].real(),
              .strength = params["view.tool_strength"].real()};
  const std::size_t row_bytes = history.simulation().state_bytes() / 4000;
  History::Gesture gesture = 0;
  for (const char* tool : {"add", "repel", "attract", "erase"}) {
    CAPTURE(tool);
    brush.tool = tool;
    const std::size_t before = history.world().particles.size();
    spy.take();
    history.apply(Dab{brush}, ++gesture);
    DeviceParticles::of(history.world().particles);  // Sends what was added.
    const GlSpy::Traffic dab = spy.take();
    const std::size_t after = history.world().particles.size();
    CHECK((after > before) == (brush.tool == "add"));
    CHECK((after < before) == (brush.tool == "erase"));
    CHECK(history.world().particles.on_device());
    CHECK(dab.bytes_read <= 3UL * 8);
    CHECK(dab.bytes_written == row_bytes * (std::max(after, before) - before));
    CHECK(dab.dispatches.size() <= 5);
  }
  brush.tool = "repel";
  history.apply(HoldBrush{brush}, ++gesture);
  CHECK(spy.take().reads == 0);
}

TEST_CASE("Following a creature fetches only its surroundings, and finds what the CPU does") {
  GlSpy spy;
  Simulation simulation(scene_of("life", {"count=10000", "radius=1", "core_radius=0.3",
                                          "world_width=100", "world_height=100"}),
                        on(Backend::gpu));
  const Brush at_corner{.at = {99.5f, 0.5f}, .radius = 2};
  const Domain domain{{{}, {100, 100}}, {true, true, false}};
  simulation.step();
  spy.take();
  Tracker on_gpu(simulation.world().particles, at_corner, domain);
  on_gpu.update(simulation.world().particles);
  // Five radii hold about 314 particles of 24 bytes.
  CHECK(spy.take().bytes_read < 500UL * 24);
  const ParticleStore fetched = simulation.world().particles;
  Tracker on_cpu(fetched, at_corner, domain);
  on_cpu.update(fetched);
  CHECK(!on_gpu.lost());
  CHECK(on_gpu.position() == on_cpu.position());
}

}  // namespace motes::test
