#include "motes/engine.hpp"

#include "play/simulation.hpp"

namespace motes {

struct Engine::State : Simulation {
  using Simulation::Simulation;
};

Engine::Engine(const Scene& scene, int threads) {
  scene.check();
  check_tracks(scene);
  state_ =
      std::make_unique<State>(scene, EngineOptions{.backend = Backend::cpu, .threads = threads});
}
Engine::~Engine() = default;
Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;

void Engine::step(std::uint64_t count) {
  for (; count > 0; --count) state_->step();
}

void Engine::set(std::string_view key, const Value& value) {
  state_->apply(SetParams{completed_edit(state_->scene(), {{std::string(key), value}})});
}

const World& Engine::world() const { return state_->world(); }
std::vector<double> Engine::measure() const { return state_->measure(); }

}  // namespace motes
