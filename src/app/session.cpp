#include "app/session.hpp"

#include <random>

#include "app/panels/param_editor.hpp"
#include "core/text.hpp"
#include "io/scenes.hpp"

namespace motes {

std::string event_text(const Event& event, const Params& params) {
  std::vector<std::string> parts;
  for (const Change& change : event.changes) {
    const Param& param = params.declaration(change.key);
    parts.push_back(param.label + ": " + shown_value(param, change.value));
  }
  return joined(parts);
}

Session::Session(Scene scene, EngineOptions engine, Player::Hooks hooks)
    : player_(scene, std::move(engine), std::move(hooks)),
      status_{.scene = std::move(scene)},
      params_(status_.scene.settled_params()),
      baseline_(params_) {}

std::vector<std::shared_ptr<const Frame>> Session::poll() {
  Player::News news = player_.take_news();
  for (const std::string& error : news.errors)
    notices_.add(Notices::Tone::problem, "That did not work", error);
  if (news.status) {
    const std::shared_ptr<const Frame> before = std::exchange(frame_, news.frames.back());
    const bool other_model = news.status->scene.model != status_.scene.model;
    status_ = std::move(*news.status);
    if (other_model) edits_.clear();
    if (other_model || (status_.current && edits_.empty())) params_ = frame_->params;
    if (before) announce_events(*before, *frame_);
  }
  for (const auto& done : news.done) done();
  if (!player_.busy()) flush_edits();
  return std::move(news.frames);
}

void Session::announce_events(const Frame& before, const Frame& after) {
  if (before.epoch != after.epoch) return;
  for (const Event& event : scene().events) {
    if (event.step >= before.step && event.step < after.step)
      notices_.add(Notices::Tone::event, event_text(event, params_));
  }
}

bool Session::attempt(const std::string& failure, const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    notices_.add(Notices::Tone::problem, failure, error.what());
    return false;
  }
}

void Session::set(const std::vector<Change>& changes) {
  if (!attempt("That value is not allowed", [&] { params_.set(changes); })) return;
  for (const Change& change : changes) {
    std::erase_if(edits_, [&](const Change& edit) { return edit.key == change.key; });
    edits_.push_back(change);
  }
  if (!player_.busy()) flush_edits();
}

void Session::flush_edits() {
  if (!edits_.empty()) player_.send(SetParams{std::exchange(edits_, {})});
}

void Session::send(Command command) {
  flush_edits();
  player_.send(std::move(command));
}

void Session::restart(bool with_new_seed) {
  flush_edits();
  const std::uint64_t fresh = std::random_device()() % 1'000'000;
  player_.post([=](Simulation& simulation) {
    simulation.apply(Restart{with_new_seed ? fresh : simulation.scene().seed});
  });
}

void Session::open(Scene scene) {
  flush_edits();
  const Params opened = scene.settled_params();
  const bool leaves_gpu =
      status_.options.backend == Backend::gpu && scene.model->info().law == nullptr;
  if (leaves_gpu) {
    reconfigure(Backend::automatic, status_.options.neighbors);
    notices_.add(Notices::Tone::done, "Switched to the CPU",
                 scene.model->info().title + " does not run on the GPU.");
  }
  player_.post(
      [scene = std::move(scene)](Simulation& simulation) { simulation.apply(Open{scene}); },
      [this, opened] {
        baseline_ = opened;
        params_ = frame_->params;
        ++opened_count_;
      });
}

void Session::open_file(const Path& path) {
  attempt("Could not open " + path.filename().string(), [&] {
    Scene scene = read_scene(path);
    if (scene.name.empty()) scene.name = path.stem().string();
    open(std::move(scene));
  });
}

void Session::save(const Path& path, const std::string& name, const std::vector<Change>& view) {
  flush_edits();
  const auto warnings = std::make_shared<std::vector<std::string>>();
  player_.post(
      [=](Simulation& simulation) {
        Scene saved = simulation.scene();
        saved.name = name;
        saved.params.set(view);
        *warnings = write_scene(path, saved);
        if (ending_of(path) == preset_ending) simulation.rename(name);
      },
      [this, path, warnings] {
        if (ending_of(path) == preset_ending) baseline_ = scene().settled_params();
        notices_.add(Notices::Tone::done, "Saved", path.string());
        if (!warnings->empty())
          notices_.add(Notices::Tone::problem, "Not everything was kept", joined(*warnings, "\n"));
      });
}

void Session::reconfigure(Backend backend, Neighbors neighbors) {
  player_.post([=](Simulation& simulation) {
    EngineOptions options = simulation.options();
    options.backend = backend;
    options.neighbors = neighbors;
    simulation.reconfigure(options);
  });
}

}  // namespace motes
