#include "play/simulation.hpp"

#include <algorithm>

#include "core/cancellation.hpp"
#include "core/creatures/editing.hpp"
#include "core/events.hpp"
#include "core/key_path.hpp"
#include "core/memory.hpp"
#include "core/param_math.hpp"
#include "cpu/cpu_driver.hpp"
#include "motes/species.hpp"
#include "motes/tools.hpp"

namespace motes {
namespace {

/// A step that took less is not worth the copy of the world that canceling it needs.
constexpr std::chrono::milliseconds quick_step{150};

std::span<const Event> events_at(const Scene& scene, std::uint64_t step) {
  return events_between(scene, step, step + 1);
}

}  // namespace

Simulation::Simulation(const Document& document, EngineOptions options)
    : options_(std::move(options)),
      pool_(std::make_unique<ThreadPool>(options_.threads)),
      world_{.params = document.scene.params},
      look_(document.look) {
  instruction_set(options_.simd);  // Throws if there is no such set.
  require_backend(options_, *document.scene.model,
                  document.moment ? document.moment->world.params : document.scene.params);
  replay(document.opening());
  set_automation(document.opening_automation());
}

void Simulation::apply(const Command& command) {
  const Look look = look_;
  run(command, {look, true});
}

void Simulation::replay(const Command& command, const Look& look_then) {
  run(command, {look_then, false});
}

void Simulation::run(const Command& command, const Context& context) {
  const CancellationScope uninterrupted(nullptr);  // Half an edit could not be taken back.
  pool_->run([&] {
    without_look([&] { std::visit([&](const auto& each) { execute(each, context); }, command); });
  });
  if (!std::holds_alternative<HoldBrush>(command)) step_known_quick_ = false;
  update_backend();
}

/// Commands and events act on the world's own parameters, so that a replay does the same under any
/// look.
void Simulation::without_look(const std::function<void()>& work) {
  if (!hidden_by_look_.empty()) world_.params.set(hidden_by_look_);
  try {
    work();
  } catch (...) {
    hidden_by_look_ = look_.apply_to(world_.params);
    throw;
  }
  hidden_by_look_ = look_.apply_to(world_.params);
}

void Simulation::set_look(Look look) {
  without_look([&] { look_ = std::move(look); });
  scene_with_look_ = nullptr;
}

void Simulation::set_scene(std::shared_ptr<const Scene> scene) {
  scene_ = with_present_tracks(std::move(scene));
  tracks_.compile_for(model());
  settled_scene_.reset();
  scene_with_look_ = nullptr;
}

const std::shared_ptr<const Scene>& Simulation::shared_scene() const {
  if (look_.overrides().empty()) return scene_;
  if (!scene_with_look_) {
    const auto scene = std::make_shared<Scene>(*scene_);
    look_.apply_to(scene->params);
    scene_with_look_ = scene;
  }
  return scene_with_look_;
}

void Simulation::rename(std::string name) {
  if (name == scene_->name) return;
  const auto scene = std::make_shared<Scene>(*scene_);
  scene->name = std::move(name);
  set_scene(scene);
}

void Simulation::set_lesson(const Lesson& lesson) {
  if (lesson == Lesson::of(*scene_)) return;
  const auto scene = std::make_shared<Scene>(*scene_);
  scene->tags = lesson.tags;
  scene->notes = lesson.notes;
  scene->pinned = lesson.pinned;
  set_scene(scene);
}

void Simulation::execute(const Open& command, const Context& context) {
  const auto scene = std::make_shared<Scene>(command.scene);
  std::ranges::stable_sort(scene->events, {},
                           &Event::step);  // A library's caller may not sort them.
  check_memory(*scene->model, count_in(scene->params));
  if (context.is_new && scene->model->info().law != nullptr)
    require_backend(options_, *scene->model, scene->params);
  replace(scene, scene->start(), context);
  if (context.is_new) gpu_failure_.reset();
}

void Simulation::execute(const Resume& command, const Context& context) {
  replace(command.moment->scene, command.moment->world, context);
  tracks_.set_bases(command.moment->bases);
}

void Simulation::replace(std::shared_ptr<const Scene> scene, World world, const Context& context) {
  if (context.is_new) set_automation(Automation::of(*scene));
  tracks_.set_bases({});
  stepper_ = nullptr;
  world_ = std::move(world);
  set_scene(std::move(scene));
  ++epoch_;
}

void Simulation::execute(const Restart& command, const Context& context) {
  Open restarted{*scene_};
  restarted.scene.seed = command.seed;
  execute(restarted, context);
}

void Simulation::execute(const SetParams& command, const Context& context) {
  if (command.changes.empty()) return;  // It marks a change of engine.
  if (needs_only_storing(world_.params, command.changes)) {
    store(command.changes);
    const auto scene = std::make_shared<Scene>(*scene_);
    scene->params.set(command.changes);
    return set_scene(scene);
  }
  EditedScene edit = edit_scene(*scene_, command.changes);
  if (edit.restarts) return execute(Open{std::move(edit.scene)}, context);

  const Model& variant = *edit.scene.model;
  // The world also gets the seed-generated values that the edit changed, such as a random matrix.
  if (!settled_scene_) settled_scene_ = scene_->settled_params();
  for (Change& change : edit.settled.changes_since(*settled_scene_))
    edit.changes.push_back(std::move(change));
  EditedParams for_world{
      &variant, &variant == &model() ? world_.params : carried_over(world_.params, variant),
      std::move(edit.changes)};
  for_world.params.set(for_world.changes);
  // A path like matrix[1][2] edits the world's own value, so that what events did to the other
  // cells stays.
  if (std::ranges::all_of(command.changes, [](const Change& each) { return is_path(each.key); }))
    for_world = edit_params(model(), world_.params, command.changes, world_.seed);
  if (context.is_new && variant.info().law != nullptr)
    require_backend(options_, variant, for_world.params);

  // The look gives way to what the user sets here, or in the text of a new variant.
  std::vector<Change> written = command.changes;
  if (&variant != &model()) written = edit.scene.params.changes_since(scene_->params);
  edit_under_tracks(std::move(for_world), command.changes);
  if (context.is_new) look_ = look_.yielding_to(written, world_.params);
  set_scene(std::make_shared<Scene>(std::move(edit.scene)));
  settled_scene_ = std::move(edit.settled);
}

void Simulation::execute(const HoldBrush& command, const Context& /*context*/) {
  world_.brush = command.brush;
}

void Simulation::execute(const Dab& command, const Context& context) {
  use_tool(context, [&] { apply_tool(model(), world_, command.brush); });
  touched_ = true;
}

void Simulation::execute(const RemoveSpecies& command, const Context& context) {
  use_tool(context, [&] { remove_species(model(), world_, command.species); });
}

void Simulation::execute(const EditSelection& command, const Context& context) {
  if (const auto* recolor = std::get_if<EditSelection::Recolor>(&command.action))
    check_scene_takes(recolor->changes);
  use_tool({Look(), context.is_new}, [&] { edit_selection(model(), world_, command); });
  touched_ = true;
}

void Simulation::execute(const Paste& command, const Context& context) {
  check_scene_takes(command.changes);
  use_tool({Look(), context.is_new}, [&] { paste_particles(model(), world_, command); });
  touched_ = true;
}

/// The scene's events may not suit new species, and then it could not be opened again.
void Simulation::check_scene_takes(std::span<const Change> changes) const {
  if (changes.empty()) return;
  Scene scene = *scene_;
  scene.params.set(changes);
  scene.check();
}

/// A tool sees the look, which holds such settings as the width of a new wall. What it does to the
/// parameters is the user's edit, and so belongs to the scene.
void Simulation::use_tool(const Context& context, const std::function<void()>& tool) {
  const Params own = world_.params;
  context.look.apply_to(world_.params);
  const Params before = world_.params;
  try {
    tool();
  } catch (...) {
    world_.params = own;
    throw;
  }
  const std::vector<Change> changes = world_.params.changes_since(before);
  world_.params = own;
  if (changes.empty()) return;
  world_.params.set(changes);
  tracks_.rebase(own, world_.params, {});
  if (context.is_new) look_ = look_.yielding_to(changes, world_.params);
  const auto scene = std::make_shared<Scene>(*scene_);
  scene->params.set(changes);
  if (changes_non_view_key(own, changes)) {
    stepper_ = nullptr;
    scene->particles = nullptr;  // A start from a file may no longer fit the scene.
  }
  set_scene(scene);
}

void Simulation::reconfigure(const EngineOptions& options) {
  if (options.backend != options_.backend) require_backend(options, model(), world_.params);
  instruction_set(options.simd);  // Throws if there is no such set.
  world_.particles.write();       // Throws if the GPU has lost them.
  if (options.backend != options_.backend) gpu_failure_.reset();
  if (options.threads != options_.threads) pool_ = std::make_unique<ThreadPool>(options.threads);
  options_ = options;
  make_driver();
}

void Simulation::ask_for_backend(Backend backend) {
  options_.backend = backend;
  update_backend();
}

void Simulation::prefer_device(const std::optional<Device>& device) {
  if (device == preferred_device_) return;
  preferred_device_ = device;
  update_backend();
}

EngineOptions Simulation::usable_options() const {
  EngineOptions options = options_;
  if (gpu_failure_) options.gpu = nullptr;
  return options;
}

Backend Simulation::wanted_backend() const {
  EngineOptions options = usable_options();
  if (options.backend == Backend::automatic) options.backend = trial_.winner();
  return choose_backend(options, model(), world_.params, preferred_device_);
}

/// Needs particles that the failure has left intact.
void Simulation::move_to_cpu(const DeviceFailure& failure) {
  world_.particles.write();
  gpu_failure_ = failure.what();
  update_backend();
  if (options_.backend == Backend::gpu) throw std::runtime_error(failure.what());
}

void Simulation::give_up_gpu(const DeviceFailure& failure) {
  world_.particles = ParticleStore(Particles(model().info().dimensions, model().info().columns));
  gpu_failure_ = failure.what();
  update_backend();
}

void Simulation::update_backend() {
  if (wanted_backend() != backend_ || driver_scene_->model != scene_->model) make_driver();
}

/// If it throws, the old driver stays, and `backend_` still names that.
void Simulation::make_driver() {
  world_.particles.write();  // Fetches them before the driver that holds them goes.
  const Backend backend = wanted_backend();
  if (backend == Backend::gpu) {
    driver_ = options_.gpu->make_driver(model(), options_.neighbors);
  } else if (backend == Backend::reference) {
    driver_ = make_reference_driver(model(), options_.neighbors);
  } else {
    driver_ = make_cpu_driver(model(), options_.neighbors, instruction_set(options_.simd));
  }
  backend_ = backend;
  driver_scene_ = scene_;
  step_known_quick_ = false;
}

void Simulation::step() {
  if (options_.measures_speed && !preferred_device_) {
    pool_->run([&] {
      if (trial_.run_if_due(usable_options(), model(), world_, last_step_)) update_backend();
    });
  }
  const auto began = Clock::now();
  const bool may_be_slow = !step_known_quick_ || !events_at(*scene_, world_.step).empty();
  if (may_be_slow && CancellationScope::current() != nullptr &&
      has_memory_for_copy(model(), world_.particles.size())) {
    if (!take_cancelable_step()) take_cancelable_step();
  } else {
    const CancellationScope uninterrupted(nullptr);
    take_step();
  }
  last_step_ = Clock::now() - began;
  step_known_quick_ = last_step_ < quick_step;
  ++world_.step;
  ++steps_taken_;
  touched_ = false;
}

/// Returns false if the GPU failed instead, and the CPU has the world as it was.
bool Simulation::take_cancelable_step() {
  finish();  // A failure from here on is that of this step.
  // An event or a track may replace the driver, and with it any backup on its device.
  if (tracks_.may_rebuild() ||
      !std::ranges::all_of(events_at(*scene_, world_.step), [&](const Event& event) {
        return needs_only_storing(world_.params, event.changes);
      }))
    world_.particles.write();
  Driver::Restore restore_particles;
  Params params = world_.params;
  auto hidden = hidden_by_look_;
  auto scalars = world_.scalars;
  auto bases = tracks_.bases();
  const auto roll_back = [&] {
    stepper_ = nullptr;  // Its caches may be half updated.
    if (restore_particles) restore_particles(world_.particles);
    world_.params = std::move(params);
    hidden_by_look_ = std::move(hidden);
    world_.scalars = std::move(scalars);
    tracks_.set_bases(std::move(bases));
    update_backend();
  };
  try {
    restore_particles = driver_->back_up(world_.particles);
    take_step();
    finish();  // A driver may report a failure late, and only now is there a way back.
    return true;
  } catch (const Canceled&) {
    roll_back();
    throw;
  } catch (const DeviceFailure& failure) {
    roll_back();
    move_to_cpu(failure);
    return false;
  }
}

void Simulation::take_step() {
  apply_events();
  apply_tracks();
  pool_->run([&] {
    if (!stepper_) stepper_ = model().stepper(world_.params);
    const auto began = Clock::now();
    const auto set_up = driver_->set_up_time();
    stepper_(world_, *driver_);
    stepping_time_ += Clock::now() - began - (driver_->set_up_time() - set_up);
  });
}

void Simulation::finish() {
  const auto began = Clock::now();
  driver_->finish();
  stepping_time_ += Clock::now() - began;
}

std::shared_ptr<Moment> Simulation::copy_moment() {
  auto moment = std::make_shared<Moment>(Moment{scene_, world_, tracks_.bases()});
  moment->world.params.set(hidden_by_look_);
  return moment;
}

Device Simulation::device() const {
  return backend_ == Backend::gpu ? Device{options_.gpu->renderer()} : Device{};
}

std::string Simulation::simd() const {
  const bool vectorized = backend_ == Backend::cpu && model().info().law != nullptr;
  return vectorized ? instruction_set(options_.simd).name : "scalar";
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

std::shared_ptr<Frame> Simulation::frame() {
  finish();
  std::shared_ptr<Frame> frame;
  const auto make = [&] {
    const std::vector<Change> hidden = tracks_.lay_over(world_.params, world_.step);
    try {
      frame = frames_.make(model(), world_);
    } catch (...) {
      world_.params.set(hidden);
      throw;
    }
    if (!hidden.empty()) world_.params.set(hidden);
  };
  try {
    pool_->run(make);
  } catch (const DeviceFailure& failure) {
    move_to_cpu(failure);
    pool_->run(make);
  }
  frame->epoch = epoch_;
  frame->touched = touched_;
  return frame;
}

}  // namespace motes
