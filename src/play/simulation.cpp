#include "play/simulation.hpp"

#include <algorithm>

#include "core/extent.hpp"
#include "core/memory.hpp"
#include "core/param_math.hpp"
#include "core/species.hpp"
#include "cpu/cpu_driver.hpp"

namespace motes {
namespace {

bool touches_physics(const Params& params, std::span<const Change> changes) {
  return std::any_of(changes.begin(), changes.end(), [&](const Change& change) {
    return !params.declaration(change.key).is_view();
  });
}

}  // namespace

Simulation::Simulation(const Document& document, EngineOptions options)
    : options_(std::move(options)),
      pool_(std::make_unique<ThreadPool>(options_.threads)),
      scene_(document.scene),
      world_{.params = scene_.params} {
  instruction_set(options_.simd);
  apply(document.opening());
}

std::string Simulation::simd() const {
  const bool vectorized = backend_ == Backend::cpu && model().info().law != nullptr;
  return vectorized ? instruction_set(options_.simd).name : "scalar";
}

void Simulation::apply(const Command& command) {
  pool_->run([&] { std::visit([&](const auto& each) { execute(each); }, command); });
}

void Simulation::execute(const Open& command) {
  const Scene& scene = command.scene;
  check_memory(*scene.model, count_in(scene.params));
  const Backend backend = choose_backend(options_, *scene.model, scene.params);
  replace(scene, scene.start(), backend);
}

void Simulation::execute(const Resume& command) {
  const auto& [scene, world] = *command.moment;
  replace(scene, world, choose_backend(options_, *scene.model, world.params));
}

void Simulation::replace(const Scene& scene, World world, Backend backend) {
  world_ = std::move(world);
  if (!driver_ || backend != backend_ || scene.model != scene_.model)
    use_backend(backend, *scene.model);
  scene_ = scene;
  stepper_ = nullptr;
  ++epoch_;
}

void Simulation::execute(const Restart& command) {
  Open restarted{scene_};
  restarted.scene.seed = command.seed;
  execute(restarted);
}

void Simulation::execute(const SetParams& command) {
  std::vector<Change> changes = model().revise(scene_.params, command.changes, world_.seed);
  Scene edited = scene_;
  edited.params.set(changes);
  edited.check();
  const auto restarts = [&](const Change& change) {
    return edited.params.declaration(change.key).restarts;
  };
  if (std::any_of(changes.begin(), changes.end(), restarts)) {
    edited.particles = nullptr;
    return execute(Open{edited});
  }
  // What the scene leaves to the seed follows too, so that saving writes what is running.
  for (Change& change : edited.settled_params().changes_since(scene_.settled_params()))
    changes.push_back(std::move(change));
  const std::size_t count = count_in(world_.params);
  change_world(changes);
  // A start from a file would undo the new count at the next restart.
  if (count_in(world_.params) != count) edited.particles = nullptr;
  scene_ = std::move(edited);
}

void Simulation::change_world(std::span<const Change> changes) {
  Params params = world_.params;
  params.set(changes);
  model().settle(params, world_.seed);
  check_memory(model(), count_in(params));
  const Backend backend = choose_backend(options_, model(), params);
  std::swap(params, world_.params);
  if (!touches_physics(params, changes)) return;
  model().adapt(world_, params);
  stepper_ = nullptr;
  if (backend != backend_) use_backend(backend, model());
}

void Simulation::execute(const HoldBrush& command) { world_.brush = command.brush; }

void Simulation::execute(const Dab& command) {
  const Params before = world_.params;
  model().dab(world_, command.brush);
  touched_ = true;
  adopt_changes_since(before);
}

void Simulation::execute(const RemoveSpecies& command) {
  const Params before = world_.params;
  if (model().info().species != nullptr) model().info().species->remove(world_, command.species);
  adopt_changes_since(before);
}

/// What a tool did to the parameters is the user's edit, and so belongs to the scene.
void Simulation::adopt_changes_since(const Params& before) {
  const std::vector<Change> changes = world_.params.changes_since(before);
  scene_.params.set(changes);
  if (!touches_physics(before, changes)) return;
  stepper_ = nullptr;
  scene_.particles = nullptr;  // A start from a file may no longer fit the scene.
  // The choice follows from the parameters alone, so that a replay makes the same one.
  if (options_.backend != Backend::automatic) return;
  if (const Backend backend = choose_backend(options_, model(), world_.params); backend != backend_)
    use_backend(backend, model());
}

void Simulation::reconfigure(const EngineOptions& options) {
  const Backend backend = choose_backend(options, model(), world_.params);
  instruction_set(options.simd);
  if (options.threads != options_.threads) pool_ = std::make_unique<ThreadPool>(options.threads);
  options_ = options;
  use_backend(backend, model());
}

void Simulation::use_backend(Backend backend, const Model& model) {
  world_.particles.write();  // Brings them home before the driver that holds them goes.
  if (backend == Backend::gpu) {
    driver_ = options_.gpu->make_driver(model, options_.neighbors);
  } else if (backend == Backend::reference) {
    driver_ = make_reference_driver(model, options_.neighbors);
  } else {
    driver_ = make_cpu_driver(model, options_.neighbors, instruction_set(options_.simd));
  }
  backend_ = backend;
}

void Simulation::step() {
  pool_->run([&] {
    for (const Event& event : scene_.events) {
      if (event.step != world_.step) continue;
      change_world(model().revise(world_.params, event.changes, world_.seed));
    }
    if (!stepper_) stepper_ = model().stepper(world_.params);
    const auto began = Clock::now();
    const auto set_up = driver_->set_up_time();
    stepper_(world_, *driver_);
    stepping_time_ += Clock::now() - began - (driver_->set_up_time() - set_up);
  });
  ++world_.step;
  ++steps_taken_;
  touched_ = false;
}

std::shared_ptr<Moment> Simulation::snapshot() {
  world_.particles.read();
  auto moment = std::make_shared<Moment>(Moment{scene_, world_});
  moment->world.particles.write();
  return moment;
}

PairCensus Simulation::counted_step() {
  PairCensus census;
  driver_->census = &census;
  step();
  driver_->census = nullptr;
  return census;
}

double Simulation::timed_step() {
  return driver_->time([this] { step(); });
}

std::size_t Simulation::state_bytes() const {
  return sizeof(float) * world_.particles.size() * (model().info().columns.size() + 1);
}

std::size_t Simulation::memory_bytes() const { return state_bytes() + driver_->memory_bytes(); }

void Simulation::finish() {
  const auto began = Clock::now();
  driver_->finish();
  stepping_time_ += Clock::now() - began;
}

std::vector<double> Simulation::measure() const {
  std::vector<double> values;
  pool_->run([&] { values = model().measure(world_); });
  return values;
}

Fate Simulation::judge() const {
  Fate fate{};
  pool_->run([&] { fate = model().judge(world_); });
  return fate;
}

Box Simulation::extent(const Drawing& drawing) {
  if (drawing.bounds) return *drawing.bounds;
  // Looking at particles on the GPU means fetching them, so that gets a fiftieth of the time.
  const auto began = Clock::now();
  if (!world_.particles.on_device() || began >= extent_due_) {
    extent_ = extent_of(world_.particles.read(), 2048);
    extent_due_ = began + 50 * (Clock::now() - began);
  }
  const Vec3 margin =
      Vec3{1, 1, model().info().dimensions == 3 ? 1.0f : 0.0f} * (4 * drawing.sprites.radius);
  return {extent_.min - margin, extent_.max + margin};
}

std::shared_ptr<Frame> Simulation::frame() {
  auto frame = frames_.make({.model = scene_.model,
                             .params = world_.params,
                             .step = world_.step,
                             .epoch = epoch_,
                             .touched = touched_,
                             .count = world_.particles.size()});
  finish();
  pool_->run([&] { frame->drawing = model().draw(world_); });
  frame->advice = model().advise(world_);
  frame->extent = extent(frame->drawing);
  frame->device = driver_->share(world_.particles);
  if (!frame->device) pool_->run([&] { frames_.fill(*frame, world_.particles.read()); });
  return frame;
}

}  // namespace motes
