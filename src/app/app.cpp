#include "app/app.hpp"

#include <algorithm>
#include <future>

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
constexpr int idle_wait_ms = 500;

Size first_size(std::optional<Size> wanted) {
  if (wanted) return *wanted;
  const float scale = ui::scale_for_display(0);
  SDL_Rect room{0, 0, 1280, 800};
  SDL_GetDisplayUsableBounds(0, &room);
  return {std::min(static_cast<int>(1440 * scale), room.w * 15 / 16),
          std::min(static_cast<int>(900 * scale), room.h * 15 / 16)};
}

/// The window and its loop. It draws only when there is something new, and never waits for a step.
class Window {
 public:
  Window(const Video& video, const WindowOptions& options)
      : options_(options),
        context_(video, first_size(options.size)),
        stepping_context_(video, {16, 16}, true),
        gpu_([this] { stepping_context_.make_current(); }),
        chosen_scale_(options.ui_scale) {
    context_.make_current();
    SDL_GL_SetSwapInterval(1);
    EngineOptions engine = options.engine;
    engine.gpu = &gpu_;
    session_.emplace(options.scene, engine,
                     Player::Hooks{.after_step = options.record,
                                   .on_news = wake_up,
                                   .on_exit = [this] { stepping_context_.release(); },
                                   .steps = options.steps});
    workspace_.emplace(*session_, options.output_folder);
    session_->player().call(options.record);
    SDL_ShowWindow(context_.window());
  }

  void run() {
    draw_frame();
    session_->player().set_playing(!options_.paused);
    const Clock::time_point began = Clock::now();
    double frames = 0;
    for (; !quitting_ && !session_->status().finished; ++frames) {
      take_events();
      draw_frame();
    }
    const double fps = frames / Seconds(Clock::now() - began).count();

    // Whatever step was under way ends first, so that the picture and the files show one moment.
    session_->player().set_playing(false);
    session_->player().call([](Simulation&) {});
    session_->player().call([](Simulation&) {});  // Runs once the frame before it is published.
    draw_frame();
    // It is drawn here, but a failure surfaces only when its turn to be written comes.
    std::packaged_task<Image()> capture([&] { return workspace_->stage().capture(options_.size); });
    if (options_.wants_picture) capture();
    const auto picture = [&] { return capture.get_future().get(); };
    SDL_HideWindow(context_.window());
    session_->player().call(
        [&](Simulation& simulation) { options_.finish(simulation, picture, fps); });
  }

 private:
  static void wake_up() {
    SDL_Event event{};
    event.type = SDL_USEREVENT;
    if (SDL_HasEvent(SDL_USEREVENT) == SDL_FALSE) SDL_PushEvent(&event);
  }

  void take_events() {
    std::this_thread::sleep_until(frame_began_ + shortest_frame);
    const bool animated =
        Clock::now() < last_input_ + settling_time || workspace_->stage().moving();
    const bool timed = !session_->notices().empty() || workspace_->typing();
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
      quitting_ = true;
    if (event.type == SDL_DROPFILE) {
      const std::unique_ptr<char, void (*)(void*)> file(event.drop.file, SDL_free);
      session_->open_file(file.get());
    }
    if (workspace_->typing()) return;
    if (const auto action = shortcut_of(event)) perform(*action);
    if (event.type == SDL_TEXTINPUT && event.text.text[0] >= '1' && event.text.text[0] <= '9') {
      workspace_->choose_tool(static_cast<std::size_t>(event.text.text[0] - '1'));
    }
  }

  void perform(Action action) {
    if (action == Action::quit) {
      quitting_ = true;
    } else if (action == Action::full_screen) {
      const bool full = (SDL_GetWindowFlags(context_.window()) & SDL_WINDOW_FULLSCREEN) != 0;
      SDL_SetWindowFullscreen(context_.window(), full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    } else if (action == Action::larger || action == Action::smaller) {
      chosen_scale_ =
          std::clamp(gui_->scale() + (action == Action::larger ? 0.25f : -0.25f), 0.75f, 4.0f);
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
    workspace_->stage().draw();
    times.world = lap();
    ui::Gui::end_frame();
    SDL_GL_SwapWindow(context_.window());
    times.display = lap();
    workspace_->status_line().count_frame(*session_, times);
  }

  const WindowOptions& options_;
  GlContext context_;
  GlContext stepping_context_;
  Gpu gpu_;
  std::optional<Session> session_;
  std::optional<Workspace> workspace_;
  std::optional<ui::Gui> gui_;
  std::optional<float> chosen_scale_;
  Clock::time_point frame_began_;
  Clock::time_point last_input_ = Clock::now();
  bool quitting_ = false;
};

}  // namespace

void run_window(const Video& video, const WindowOptions& options) { Window(video, options).run(); }

}  // namespace motes
