#include "app/show/show.hpp"

#include <set>
#include <thread>

#include "app/desktop/actions.hpp"
#include "app/desktop/placement.hpp"
#include "app/live/remote_control.hpp"
#include "app/live/sound_source.hpp"
#include "app/show/playlist.hpp"
#include "app/show/stage.hpp"
#include "app/ui/gui.hpp"
#include "platform/display.hpp"
#include "render/window_copy.hpp"

namespace motes {
namespace {

constexpr double fade_seconds = 2;
/// A visitor who is stirring keeps the scene for this many seconds after letting go.
constexpr double visitor_seconds = 8;
/// The ring of the tool stands in for the pointer this long after it has moved.
constexpr double ring_seconds = 2;
constexpr std::chrono::microseconds min_show_frame_time{6500};
constexpr int show_wait_ms = 100;
/// A show that has been running tries again after this long when none of its files opens.
constexpr std::chrono::seconds retry_interval{5};
constexpr std::size_t max_remembered_problems = 1000;

/// Two stages take turns: one is in front, and the next scene opens on the other and fades in.
class Show {
 public:
  Show(const SdlVideo& video, const ShowOptions& options)
      : options_(options),
        wanted_gpu_(ask_for_gpu(options.gpu, settings_)),
        context_(video, options.size.value_or(default_window_size())),
        stage_contexts_{{{video, {16, 16}, true}, {video, {16, 16}, true}}},
        playlist_(options.scenes),
        sound_(options.live.sensitivity.value_or(settings_["sensitivity"].number())),
        remote_(settings_, options.live.osc, notices_) {
    context_.make_current();
    SDL_GL_SetSwapInterval(1);
    for (std::size_t i = 0; i < stages_.size(); ++i)
      stages_.at(i) =
          std::make_unique<Stage>(stage_contexts_.at(i), options.engine, options.live.speed);
    gui_.emplace(context_, 1);
    if (options.live.audio) sound_.loop_file(notices_, *options.live.audio);
    if (options.live.microphone) sound_.listen(front().session(), "");
    if (!options.size || options.live.full_screen)
      fill_display(context_.window(), options.live.display);
    SDL_ShowWindow(context_.window());
    SDL_DisableScreenSaver();
    display_guard_.emplace(context_.window(), [] { return 1; });
  }

  ShowTally run() {
    open_next();
    for (auto began = Clock::now(); !quits_ && tally_.steps < options_.steps.value_or(max_seed);) {
      std::this_thread::sleep_until(began + min_show_frame_time);
      take_events();
      began = Clock::now();
      DisplayLossGuard::exit_if_lost();
      gui_->begin_frame();
      update();
      draw();
    }
    return tally_;
  }

 private:
  using Clock = std::chrono::steady_clock;

  enum class Phase {
    playing,  ///< Only the front stage runs.
    opening,  ///< The back stage is getting the next scene.
    fading,   ///< The new scene is in front, and the old one still runs behind.
  };

  Stage& front() { return *stages_[0]; }
  Stage& back() { return *stages_[1]; }

  void take_events() {
    SDL_Event event;
    for (bool more = wait_for_event(event, show_wait_ms); more; more = take_queued_event(event)) {
      const std::optional<Action> action = shortcut_of(event);
      quits_ = quits_ || asks_to_quit(event) || action == Action::leave;
      if (action == Action::forward && phase_ == Phase::playing) open_next();
      if (gui_->feed(event)) break;
    }
  }

  void open(const std::string& name, std::optional<std::uint64_t> seed = std::nullopt) {
    back().open(name, seed);
    is_restart_ = seed.has_value();
    phase_ = Phase::opening;
  }

  void open_next() {
    if (const std::optional<std::string> name = playlist_.next()) return open(*name);
    give_up_round();
  }

  void give_up_round() {
    if (!front().is_ready()) throw InputError("--show: there is no scene that can be shown");
    failures_in_a_row_ = 0;
    retry_at_ = Clock::now() + retry_interval;
    phase_ = Phase::playing;
  }

  void skip_failed(const Stage& stage) {
    report("skipping " + stage.failure().value_or(""));
    ++tally_.failures;
    if (++failures_in_a_row_ > playlist_.size()) return give_up_round();
    open_next();
  }

  void bring_to_front() {
    seconds_used_ = is_restart_ ? seconds_used_ + front().seconds() : 0;
    ++(is_restart_ ? tally_.restarts : tally_.scenes);
    failures_in_a_row_ = 0;
    std::swap(stages_[0], stages_[1]);
    front().session().player().set_playing(true);
    phase_ = Phase::fading;
  }

  void move_on_when_due() {
    if (Clock::now() < retry_at_) return;
    if (front().failure()) return skip_failed(front());
    if (ImGui::GetTime() < stirred_at_ + visitor_seconds) return;
    if (seconds_used_ + front().seconds() >= options_.seconds_per_scene) return open_next();
    if (front().has_died_down()) open(front().name(), fresh_random().bits() & max_seed);
  }

  void update() {
    tally_.steps = 0;
    for (const auto& stage : stages_) {
      stage->update();
      tally_.steps += stage->session().frame().played;
    }
    if (phase_ == Phase::playing) {
      move_on_when_due();
    } else if (phase_ == Phase::opening && back().failure()) {
      skip_failed(back());
    } else if (phase_ == Phase::opening && back().is_ready()) {
      bring_to_front();
    } else if (phase_ == Phase::fading &&
               (front().seconds() >= fade_seconds || front().failure())) {
      back().session().player().set_playing(false);
      phase_ = Phase::playing;
    }

    Session& session = front().session();
    sound_.update(session, false);
    if (phase_ != Phase::opening) {
      remote_.update(session, [&](const std::string& name) {
        const std::optional<std::string> found = playlist_.find(name);
        if (found) open(*found);
        return found.has_value();
      });
    }
    for (const auto& stage : stages_) {
      // A show that ends after so many steps must not take them behind the window's back.
      stage->session().player().set_requests(
          {.every_frame = options_.steps.has_value(),
           .idle_brush = stage->viewport().hover(),
           .inputs = {.sound = sound_.live_levels(), .controllers = remote_.positions()}});
      report_problems(stage->session().notices());
    }
    report_problems(notices_);
  }

  void draw() {
    const ImGuiIO& io = ImGui::GetIO();
    const ui::Rect window{{0, 0}, io.DisplaySize};
    if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0) pointed_at_ = ImGui::GetTime();
    if (io.MouseDown[0]) stirred_at_ = pointed_at_ = ImGui::GetTime();
    ImGui::SetMouseCursor(ImGuiMouseCursor_None);

    Renderer::clear_window({0, 0, 0});
    if (phase_ == Phase::fading) {
      if (back().is_ready()) draw_stage(back());
      const double progress = std::min(1.0, front().seconds() / fade_seconds);
      const auto opacity = static_cast<int>(255 * (1 - progress * progress * (3 - 2 * progress)));
      ImGui::GetBackgroundDrawList()->AddImage(
          ui::texture_id(old_picture_.copy(context_.size_in_pixels())), window.min, window.max,
          {0, 1}, {1, 0}, IM_COL32(255, 255, 255, opacity));
    }
    if (front().is_ready()) {
      front().viewport().shows_tool = ImGui::GetTime() < pointed_at_ + ring_seconds;
      front().viewport().update(front().session(), window);
      draw_stage(front());
    }
    ui::Gui::end_frame();
    SDL_GL_SwapWindow(context_.window());
  }

  static void draw_stage(Stage& stage) {
    stage.viewport().feed_renderer(stage.session().notices(), [](const Frame&) {});
    stage.viewport().draw();
  }

  void report_problems(Notices& notices) {
    for (const std::string& problem : notices.unseen_problems()) report(problem);
    notices = {};
  }

  void report(const std::string& problem) {
    if (reported_.size() < max_remembered_problems && reported_.insert(problem).second)
      options_.report(problem);
  }

  const ShowOptions& options_;
  Settings settings_;
  std::string wanted_gpu_;  ///< Declared before the contexts, which are made on it.
  GlContext context_;
  std::array<GlContext, 2> stage_contexts_;
  std::array<std::unique_ptr<Stage>, 2> stages_;
  Playlist playlist_;
  Notices notices_;
  SoundSource sound_;
  RemoteControl remote_;
  std::optional<ui::Gui> gui_;
  WindowCopy old_picture_;
  std::optional<DisplayLossGuard> display_guard_;

  Phase phase_ = Phase::playing;
  bool is_restart_ = false;  ///< Whether the scene that is opening is the present one again.
  double seconds_used_ = 0;  ///< By the present scene before it was restarted.
  std::size_t failures_in_a_row_ = 0;
  Clock::time_point retry_at_;
  double pointed_at_ = -ring_seconds;
  double stirred_at_ = -visitor_seconds;
  bool quits_ = false;
  ShowTally tally_;
  std::set<std::string> reported_;
};

}  // namespace

ShowTally run_show(const SdlVideo& video, const ShowOptions& options) {
  return Show(video, options).run();
}

}  // namespace motes
