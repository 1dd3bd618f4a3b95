#include "app/show/stage.hpp"

#include "io/scenes.hpp"
#include "models/registry.hpp"
#include "platform/display.hpp"

namespace motes {
namespace {

/// Many scenes begin at rest, so they get this long before they are judged.
constexpr double seconds_before_judging = 6;
constexpr double seconds_between_judgments = 2;
constexpr int judgments_of_death = 3;

constexpr HistoryLimits show_history{.bytes = std::size_t{16} << 20U,
                                     .checkpoint_seconds = no_checkpoints.checkpoint_seconds};

EngineOptions with_gpu(EngineOptions engine, Gpu& gpu) {
  engine.gpu = &gpu;
  engine.measures_speed = true;
  return engine;
}

}  // namespace

Stage::Stage(const GlContext& context, EngineOptions engine, double speed)
    : gpu_([&context] { context.make_current(); }),
      session_(Scene(*all_models().front()), with_gpu(std::move(engine), gpu_),
               {.on_update = wake_window, .on_exit = [&context] { context.release(); }},
               show_history) {
  session_.player().set_speed(speed);
  viewport_.is_for_visitors = true;
}

void Stage::open(const std::string& name, std::optional<std::uint64_t> seed) {
  name_ = name;
  is_ready_ = false;
  failure_.reset();
  session_.player().set_playing(false);
  session_.ask<std::optional<std::string>>(
      [name, seed](History& history) -> std::optional<std::string> {
        try {
          Document document = open_document(name);
          if (seed) {
            document = document.scene;
            document.scene.seed = *seed;
          }
          history.open(document);
          history.forget_undos();
          return std::nullopt;
        } catch (const std::exception& error) {
          return error.what();
        }
      },
      [this, opening = ++openings_](std::optional<std::string> failure) {
        if (opening != openings_) return;
        failure_ = std::move(failure);
        is_ready_ = !failure_;
        played_at_start_ = session_.frame().played;
        clock_seconds_ = 0;
        next_judgment_ = seconds_before_judging;
        lifeless_judgments_ = 0;
      },
      Player::Urgency::ends_seeking);
}

void Stage::update() {
  session_.poll();
  viewport_.take_frames(session_);
  if (!is_ready_) return;
  if (session_.player().playing()) clock_seconds_ += ImGui::GetIO().DeltaTime;
  // The player pauses when a step fails.
  if (!session_.new_errors().empty() && !session_.player().playing())
    failure_ = name_ + ": " + session_.new_errors().front();
  watch_fate();
}

double Stage::seconds() const { return is_ready_ ? std::max(scene_seconds(), clock_seconds_) : 0; }

double Stage::scene_seconds() const {
  return static_cast<double>(session_.frame().played - played_at_start_) /
         session_.model().info().steps_per_second;
}

void Stage::watch_fate() {
  if (scene_seconds() < next_judgment_) return;
  next_judgment_ = scene_seconds() + seconds_between_judgments;
  session_.ask<Fate>([](History& history) { return history.simulation().judge(); },
                     [this, opening = openings_](Fate fate) {
                       if (opening != openings_) return;
                       const bool lives = fate == Fate::lively || fate == Fate::gas;
                       lifeless_judgments_ = lives ? 0 : lifeless_judgments_ + 1;
                     },
                     Player::Urgency::background);
}

bool Stage::has_died_down() const { return is_ready_ && lifeless_judgments_ >= judgments_of_death; }

}  // namespace motes
