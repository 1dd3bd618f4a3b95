#include "app/app.hpp"

#include <algorithm>
#include <future>

#include "app/placement.hpp"
#include "app/ui/gui.hpp"
#include "app/workspace.hpp"
#include "gpu/gpu.hpp"

namespace motes {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// How long frames go on after the last input, so that tooltips appear and layouts settle.
constexpr std::chrono::milliseconds settling_time{700};
constexpr std::chrono::microseconds shortest_frame{6500};
constexpr int animation_wait_ms = 18;
constexpr int idle_wait_ms = 250;
constexpr std::chrono::seconds settings_interval{2};

/// The window and its loop. It draws only when there is something new, and never waits for a step.
class Window {
 public:
  Window(const SdlVideo& video, const WindowOptions& options)
      : options_(options),
        context_(video, options.size.value_or(usual_window_size())),
        stepping_context_(video, {16, 16}, true),
        darkroom_context_(video, {16, 16}, true),
        gpu_([this] { stepping_context_.make_current(); }),
        chosen_scale_(options.ui_scale) {
    context_.make_current();
    SDL_GL_SetSwapInterval(1);
    if (const float scale = settings_["ui_scale"].real(); !chosen_scale_ && scale >= 0.5f)
      chosen_scale_ = scale;
    EngineOptions engine = options.engine;
    engine.gpu = &gpu_;
    session_.emplace(options.document, engine,
                     Player::Hooks{.after_step = options.record,
                                   .on_news = wake_window,
                                   .on_exit = [this] { stepping_context_.release(); },
                                   .steps = options.steps},
                     history_limits(settings_));
    workspace_.emplace(
        *session_, settings_, darkroom_context_,
        Workspace::Options{options.output_folder, !options.steps, options.offers_last_scene});
    session_->player().call(options.record);
    if (!options.size) restore_placement(context_.window(), settings_);
    if (std::optional<VideoPlan> plan = options.video) {
      if (plan->size == Size{})
        SDL_GetWindowSize(context_.window(), &plan->size.width, &plan->size.height);
      workspace_->recorder().start(*plan, 0);
    }
    SDL_ShowWindow(context_.window());
  }

  void run() {
    draw_frame();
    session_->player().set_playing(!options_.paused);
    const Clock::time_point began = Clock::now();
    double frames = 0;
    try {
      for (; !may_close() && !session_->status().finished; ++frames) {
        take_events();
        draw_frame();
        if (Clock::now() > settings_due_) save_settings();
      }
    } catch (const std::exception&) {
      rescue();
      throw;
    }
    close(frames / Seconds(Clock::now() - began).count());
  }

 private:
  bool may_close() const { return quit_requests_ > (workspace_->developing() ? 1 : 0); }

  void ask_to_quit() {
    if (++quit_requests_ > 1 || !workspace_->developing()) return;
    session_->player().set_playing(false);
    session_->notices().add(Notices::Tone::note, "Motes closes once this is rendered",
                            "Cancel it, or close again, to leave now.");
  }

  void close(double fps) {
    // Whatever step was under way ends first, so that the picture and the files show one moment.
    session_->player().halt();
    session_->player().call([](History&) {});
    session_->player().call([](History&) {});  // Runs once the frame before it is published.
    draw_frame();
    std::packaged_task<Image()> picture(
        [&] { return workspace_->stage().capture(options_.size, options_.transparent); });
    std::packaged_task<void()> video([&] { workspace_->recorder().finish(); });
    if (options_.wants_picture) picture();
    save_settings();
    SDL_HideWindow(context_.window());
    video();
    if (options_.video)
      session_->notices().remove(Recorder::failure_title);  // It is thrown instead.
    workspace_->finish();
    const WindowOptions::Ending ending{[&] { return picture.get_future().get(); },
                                       [&] {
                                         if (options_.video) video.get_future().get();
                                       },
                                       session_->notices().unseen_problems(), fps};
    session_->player().call([&](History& history) { options_.finish(history, ending); });
  }

  /// The window is past drawing, but the scene and a recording can still be kept.
  void rescue() {
    session_->player().halt();
    // A failure here must not hide the first.
    session_->attempt("", [&] { workspace_->finish(); });
    session_->attempt("", [&] { workspace_->recorder().finish(); });
  }

  /// A scripted run leaves the user's settings alone.
  void save_settings() {
    settings_due_ = Clock::now() + settings_interval;
    if (options_.steps) return;
    if (quit_requests_ > 0) settings_.set("hints", false);
    session_->attempt("Your settings cannot be kept", [&] {
      if (!options_.size) remember_placement(context_.window(), settings_);
      settings_.save();
    });
  }

  void take_events() {
    std::this_thread::sleep_until(frame_began_ + shortest_frame);
    const bool animated =
        Clock::now() < last_input_ + settling_time || workspace_->stage().moving();
    const bool timed = workspace_->ticking() || last_input_ + 2 * settings_interval > Clock::now();
    const int patience = animated ? animation_wait_ms : (timed ? idle_wait_ms : -1);
    SDL_Event event;
    for (int more = SDL_WaitEventTimeout(&event, patience); more != 0;
         more = SDL_PollEvent(&event)) {
      if (event.type != SDL_USEREVENT) last_input_ = Clock::now();
      handle(event);
      if (gui_->feed(event)) break;
    }
  }

  void handle(const SDL_Event& event) {
    if (event.type == SDL_QUIT ||
        (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE))
      ask_to_quit();
    if (event.type == SDL_DROPFILE) {
      const std::unique_ptr<char, void (*)(void*)> file(event.drop.file, SDL_free);
      workspace_->open_file(file.get());
    }
    if (const auto action = shortcut_of(event)) perform(*action);
    if (!workspace_->typing() && event.type == SDL_TEXTINPUT && event.text.text[0] >= '1' &&
        event.text.text[0] <= '9') {
      workspace_->choose_tool(static_cast<std::size_t>(event.text.text[0] - '1'));
    }
  }

  void perform(Action action) {
    if (action == Action::quit) {
      ask_to_quit();
    } else if (action == Action::full_screen) {
      const bool full = (SDL_GetWindowFlags(context_.window()) & SDL_WINDOW_FULLSCREEN) != 0;
      SDL_SetWindowFullscreen(context_.window(), full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    } else if (!workspace_->typing()) {
      perform_in_panels(action);
    }
  }

  void perform_in_panels(Action action) {
    if (action == Action::larger || action == Action::smaller) {
      chosen_scale_ =
          std::clamp(gui_->scale() + (action == Action::larger ? 0.25f : -0.25f), 0.75f, 4.0f);
      settings_.set("ui_scale", double{*chosen_scale_});
    } else if (action == Action::usual_size) {
      chosen_scale_.reset();
      settings_.set("ui_scale", 0);
    } else {
      workspace_->perform(action);
    }
  }

  /// Unless the user chose one: the display's, but no larger than lets the toolbar fit the window.
  float scale() const {
    int width = 0;
    SDL_GetWindowSize(context_.window(), &width, nullptr);
    const float fitting = std::max(1.0f, std::floor(static_cast<float>(width) / 240) / 4);
    return chosen_scale_.value_or(
        std::min(fitting, ui::scale_for_display(SDL_GetWindowDisplayIndex(context_.window()))));
  }

  void draw_frame() {
    frame_began_ = Clock::now();
    Clock::time_point lap_began = frame_began_;
    const auto lap = [&] {
      const Clock::time_point before = std::exchange(lap_began, Clock::now());
      return Seconds(lap_began - before).count();
    };
    if (!gui_ || gui_->scale() != scale()) gui_.emplace(context_, scale());

    FrameTimes times;
    gui_->begin_frame();
    workspace_->update();
    times.panels = lap();
    workspace_->draw_worlds();
    times.world = lap();
    ui::Gui::end_frame();
    SDL_GL_SwapWindow(context_.window());
    times.display = lap();
    workspace_->status_line().count_frame(*session_, times);
  }

  const WindowOptions& options_;
  Settings settings_;
  GlContext context_;
  GlContext stepping_context_;
  GlContext darkroom_context_;
  Gpu gpu_;
  std::optional<Session> session_;
  std::optional<Workspace> workspace_;
  std::optional<ui::Gui> gui_;
  std::optional<float> chosen_scale_;
  Clock::time_point frame_began_;
  Clock::time_point settings_due_ = Clock::now() + settings_interval;
  Clock::time_point last_input_ = Clock::now();
  int quit_requests_ = 0;
};

}  // namespace

void run_window(const SdlVideo& video, const WindowOptions& options) {
  Window(video, options).run();
}

}  // namespace motes
