#include "io/snapshot.hpp"
#include "models/registry.hpp"
#include "support/catch.hpp"
#include "support/fake_gpu.hpp"
#include "support/performances.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

constexpr std::uint64_t steps_per_stretch = 15;

/// A stretch of steps on each backend in turn. Returns the state after each stretch.
std::vector<std::uint64_t> play_on(History& history, std::initializer_list<Backend> backends) {
  std::vector<std::uint64_t> states;
  for (const Backend backend : backends) {
    history.use_engine(backend, Neighbors::automatic);
    for (std::uint64_t step = 0; step < steps_per_stretch; ++step) history.step();
    states.push_back(state_of(history.world()));
  }
  return states;
}

/// Without its last moment, so that getting there takes a replay.
Document saved_and_reopened(History& history) {
  std::vector<std::string> warnings;
  Document document = parse_snapshot(snapshot_bytes(whole_document(history), warnings));
  document.moment = nullptr;
  return document;
}

}  // namespace

TEST_CASE("Switching the backend keeps the particles, also those that were only on the GPU") {
  const Backend next = GENERATE(Backend::cpu, Backend::reference);
  // Asking for a hash fetches the particles, so it is asked of a twin that does not switch.
  Simulation switched(scene_of("lar"), on(Backend::gpu));
  Simulation twin(scene_of("lar"), on(Backend::gpu));
  advance(switched, 3);
  advance(twin, 3);
  REQUIRE(switched.frame()->particles.size() == 0);
  switched.reconfigure(on(next));
  CHECK(switched.backend() == next);
  CHECK(hash_of(switched) == hash_of(twin));

  switched.reconfigure(on(Backend::gpu));
  advance(switched, 2);
  advance(twin, 2);
  CHECK(hash_of(switched) == hash_of(twin));
}

TEST_CASE("Auto takes the GPU only for a large scene, and only if it is hardware with room") {
  FakeGpu card;
  const auto choice_for = [&](const std::string& count) {
    return choose_backend({.gpu = &card}, model_named("life"), scene_of("life", {count}).params);
  };
  CHECK(choice_for("count=2000") == Backend::cpu);
  CHECK(choice_for("count=1e6") == Backend::gpu);
  card.max_count = 999'999;
  CHECK(choice_for("count=1e6") == Backend::cpu);
  card.hardware = false;
  CHECK(choice_for("count=5e5") == Backend::cpu);
}

TEST_CASE("A scene too large for the GPU's buffers is refused, at the start and as an edit") {
  FakeGpu card;
  card.max_count = 1000;
  const EngineOptions options{.backend = Backend::gpu, .gpu = &card};
  CHECK_THROWS_WITH(Simulation(scene_of("lar", {"count=1001"}), options),
                    mentions("count is 1,001, but its buffers hold 1,000"));
  Simulation simulation(scene_of("lar", {"count=1000"}), options);
  CHECK_THROWS_WITH(simulation.apply(SetParams{{{"count", 1001}}}), mentions("buffers hold"));
  CHECK(simulation.world().particles.size() == 1000);
}

TEST_CASE("Each stretch replays on the backend that took it, whichever is asked for") {
  History history(scene_of("lar", {"count=300"}), {.backend = Backend::cpu, .gpu = &gpu()});
  const auto states = play_on(history, {Backend::cpu, Backend::gpu, Backend::cpu});
  // Otherwise any backend would pass.
  REQUIRE(hash_of(history.simulation()) != hash_after(scene_of("lar", {"count=300"}), 45));

  History reopened(saved_and_reopened(history),
                   {.backend = GENERATE(Backend::cpu, Backend::gpu), .gpu = &gpu()});
  for (std::size_t stretch = 0; stretch < states.size(); ++stretch) {
    reopened.seek((stretch + 1) * steps_per_stretch);
    reopened.catch_up();
    CHECK(state_of(reopened.world()) == states[stretch]);
  }
  CHECK(reopened.take_warnings().empty());
  reopened.step();
  CHECK(reopened.simulation().backend() == reopened.simulation().options().backend);
}

TEST_CASE("A replay says once that the recording's GPU is missing") {
  FakeGpu card;
  History history(scene_of("lar", {"count=20"}), {.backend = Backend::cpu, .gpu = &card});
  play_on(history, {Backend::cpu, Backend::gpu});
  const Document saved = saved_and_reopened(history);

  card.name = "Another GPU";
  History reopened(saved, {.gpu = GENERATE(true, false) ? &card : nullptr});
  reopened.seek(steps_per_stretch);
  reopened.catch_up();
  CHECK(reopened.take_warnings().empty());
  reopened.seek(2 * steps_per_stretch);
  reopened.catch_up();
  const std::vector<std::string> warnings = reopened.take_warnings();
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings[0], mentions("from step 15 the recording was made on the GPU \"Fake GPU\""));
}

}  // namespace motes::test
