#include "support/catch.hpp"
#include "support/fake_gpu.hpp"
#include "support/rules.hpp"

namespace motes::test {
namespace {

/// Moves no particle, and claims to take a given time for that.
struct ClaimingGpu final : FakeGpu {
  struct IdleDriver final : Driver {
    IdleDriver(const Model& model, ClaimingGpu& card) : Driver(model), owner(card) {}
    void run_checked(const Pass& /*pass*/, const Law& /*law*/, ParticleStore& /*store*/) override {}
    std::size_t memory_bytes() const override { return 0; }
    double time(const std::function<void()>& /*work*/) override {
      ++owner.timed_steps;
      return owner.seconds;
    }
    ClaimingGpu& owner;
  };

  std::unique_ptr<Driver> make_driver(const Model& model, Neighbors /*neighbors*/) override {
    return std::make_unique<IdleDriver>(model, *this);
  }

  double seconds = 0;
  int timed_steps = 0;
};

}  // namespace

TEST_CASE("A measurement gives a small but heavy world to a fast GPU, and is not repeated") {
  // A step has a billion pairs, which no single core does in 2 ms.
  const Scene heavy =
      rule_scene("set count = 1000\nset reach = 0\nset substeps = 1000\nvel += mean(e)");
  ClaimingGpu card;
  CHECK(Simulation(heavy, {.gpu = &card}).backend() == Backend::cpu);
  Simulation simulation(heavy, {.threads = 1, .gpu = &card, .measures_speed = true});
  advance(simulation, 3);
  CHECK(simulation.backend() == Backend::gpu);
  CHECK(card.timed_steps == 3);

  simulation.apply(SetParams{{{"count", 1500}}});
  simulation.step();
  CHECK(card.timed_steps == 3);
  simulation.apply(SetParams{{{"count", 2500}}});
  simulation.step();
  CHECK(card.timed_steps == 6);
}

TEST_CASE("A measurement keeps a large world from a slow GPU, and leaves no trace in it") {
  const Scene large = rule_scene("set count = 30000\nvel.x = 0.01");
  ClaimingGpu card;
  card.seconds = 1000;
  CHECK(Simulation(large, {.gpu = &card}).backend() == Backend::gpu);
  Simulation simulation(large, {.gpu = &card, .measures_speed = true});
  advance(simulation, 2);
  CHECK(simulation.backend() == Backend::cpu);
  CHECK(hash_of(simulation) == hash_after(large, 2));
}

TEST_CASE("A GPU in software is never measured") {
  ClaimingGpu card;
  card.hardware = false;
  Simulation simulation(scene_of("lar", {"count=5000"}), {.gpu = &card, .measures_speed = true});
  simulation.step();
  CHECK(simulation.backend() == Backend::cpu);
  CHECK(card.timed_steps == 0);
}

}  // namespace motes::test
