#include "app/app.hpp"

#include <algorithm>
#include <cstdio>
#include <future>

#include "app/desktop/placement.hpp"
#include "app/ui/gui.hpp"
#include "app/workspace.hpp"
#include "core/about.hpp"
#include "core/embedded.hpp"
#include "gpu/gpu.hpp"
#include "io/png.hpp"
#include "platform/display.hpp"
#include "platform/signals.hpp"
#include "window/gpu_choice.hpp"

namespace motes {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// How long frames go on after the last input, so that tooltips appear and layouts settle.
constexpr std::chrono::milliseconds settling_time{700};
constexpr std::chrono::microseconds min_frame_time{6500};
constexpr int animation_wait_ms = 18;
constexpr int idle_wait_ms = 250;
constexpr int no_timeout = -1;
constexpr std::chrono::seconds settings_interval{2};
/// How long closing waits for a video before the window says why it is still there.
constexpr std::chrono::milliseconds quiet_wait{400};

enum class Visibility { shown, hidden };

void set_icon(SDL_Window* window) {
  const Image icon = decode_thumbnail(embedded_file(embedded_thumbnails(), "icon.png"));
  const auto [width, height] = icon.size;
  Image top_down(icon.size);
  for (int y = 0; y < height; ++y)
    std::copy_n(icon.pixel(0, y), 4 * width, top_down.pixel(0, height - 1 - y));
  const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface(
      SDL_CreateRGBSurfaceWithFormatFrom(top_down.rgba.data(), width, height, 32, 4 * width,
                                         SDL_PIXELFORMAT_RGBA32),
      SDL_FreeSurface);
  SDL_SetWindowIcon(window, surface.get());
}

/// The window and its loop. It draws only when there is something new, and never waits for a step.
class Window {
 public:
  Window(const SdlVideo& video, const WindowOptions& options)
      : options_(options),
        wanted_gpu_(ask_for_gpu(options.gpu, settings_)),
        context_(video, options.size.value_or(default_window_size())),
        stepping_context_(video, {16, 16}, true),
        render_queue_context_(video, {16, 16}, true),
        gpu_([this] { stepping_context_.make_current(); }),
        chosen_scale_(options.ui_scale) {
    context_.make_current();
    SDL_GL_SetSwapInterval(1);
    if (const float scale = settings_["ui_scale"].real(); !chosen_scale_ && scale >= 0.5f)
      chosen_scale_ = scale;
    EngineOptions engine = options.engine;
    engine.gpu = &gpu_;
    engine.measures_speed = true;
    session_.emplace(options.document, engine,
                     Player::Hooks{.after_step = options.record,
                                   .on_update = wake_window,
                                   .on_exit = [this] { stepping_context_.release(); },
                                   .steps = options.steps},
                     history_limits(settings_));
    workspace_.emplace(*session_, settings_, render_queue_context_,
                       Workspace::Options{options.output_folder, !options.steps,
                                          options.offers_last_scene, options.live});
    if (const std::string found = GlCapabilities::of_current_context().renderer;
        !wanted_gpu_.empty() && wanted_gpu_ != found) {
      session_->notices().add(Notices::Tone::problem, "The chosen GPU cannot be used",
                              "Motes runs on " + found + " instead of " + wanted_gpu_ + ".");
    }
    session_->thread().call(options.record);
    set_icon(context_.window());
    if (options.live.full_screen) fill_display(context_.window(), options.live.display);
    if (options.size || options.live.full_screen) {
      SDL_ShowWindow(context_.window());
    } else {
      show_in_remembered_place(context_.window(), settings_);
    }
    if (std::optional<VideoPlan> plan = options.video) {
      if (plan->size == Size{})
        plan->size = default_picture_size(options.document.scene.params, context_.size_in_pixels());
      plan->sound = workspace_->sound().sound();
      workspace_->recorder().start(*plan, 0);
    }
    display_guard_.emplace(context_.window(), [this] { return close_without_display(); });
  }

  void run() {
    draw_frame();
    session_->player().set_playing(!options_.paused);
    began_ = Clock::now();
    try {
      for (; !may_close() && !session_->status().finished; ++frames_) {
        take_events();
        draw_frame();
        if (const auto action = workspace_->take_searched_action()) perform(*action);
        if (Clock::now() > settings_due_) save_settings();
      }
    } catch (const std::exception&) {
      save_after_failure();
      throw;
    }
    close();
  }

 private:
  bool may_close() const { return quit_requests_ > (workspace_->rendering() ? 1 : 0); }

  void ask_to_quit() {
    if (++quit_requests_ > 1 || !workspace_->rendering()) return;
    session_->player().set_playing(false);
    session_->notices().add(Notices::Tone::note, "Motes closes once this is rendered",
                            "Cancel it, or close again, to leave now.");
  }

  void close() {
    const WindowOptions::Rates rates = mean_rates();
    // Stepping ends first, so that the picture and the files show one moment.
    session_->player().halt();
    session_->thread().flush();
    draw_frame(Visibility::hidden);
    std::packaged_task<Image()> picture(
        [&] { return workspace_->viewport().capture(picture_size(), options_.transparent); });
    if (options_.wants_picture) picture();
    save_settings();
    workspace_->finish();
    await_recording();
    SDL_HideWindow(context_.window());
    display_guard_.reset();
    write_outputs([&] { return picture.get_future().get(); }, rates);
  }

  Size picture_size() { return options_.size.value_or(workspace_->viewport().picture_size()); }

  WindowOptions::Rates mean_rates() const {
    const double seconds = Seconds(Clock::now() - began_).count();
    return {frames_ / seconds, static_cast<double>(session_->status().steps_taken) / seconds};
  }

  /// The window stays while the encoder works, so that the user can give up one that is stuck.
  void await_recording() {
    Recorder& recorder = workspace_->recorder();
    recorder.stop();
    const Clock::time_point explain_at = Clock::now() + quiet_wait;
    while (recorder.writing()) {
      // If something was being rendered, the first two requests were needed to get here.
      if (quit_requests_ > (workspace_->rendering() ? 2 : 1)) recorder.give_up();
      SDL_Event event;
      if (wait_for_event(event, idle_wait_ms) && asks_to_quit(event)) ++quit_requests_;
      if (Clock::now() < explain_at) continue;
      session_->notices().add(Notices::Tone::note, "Motes closes once the video is written",
                              "Close again to discard the video. Everything else is kept.");
      if (recorder.writing() && Clock::now() > frame_began_ + quiet_wait) draw_frame();
    }
  }

  void write_outputs(std::function<Image()> picture, WindowOptions::Rates rates) {
    std::packaged_task<void()> video([&] { workspace_->recorder().finish(); });
    video();
    if (options_.video)
      session_->notices().remove(Recorder::failure_title);  // It is reported on the console.
    const WindowOptions::Ending ending{std::move(picture),
                                       [&] {
                                         if (options_.video) video.get_future().get();
                                       },
                                       session_->notices().unseen_problems(), rates,
                                       !session_->status().finished};
    session_->thread().call([&](History& history) { options_.finish(history, ending); });
  }

  /// The display server has ended, in the middle of some call to it. Returns the exit status.
  int close_without_display() try {
    const Interruption interruption(Interruption::Second::is_noted);
    const WindowOptions::Rates rates = mean_rates();
    workspace_->render_queue().cancel_all();
    session_->player().halt();
    History* present = nullptr;
    session_->thread().call([&](History& history) { present = &history; });
    session_->poll();
    save_settings();
    workspace_->finish();
    Recorder& recorder = workspace_->recorder();
    for (recorder.stop(); recorder.writing(); std::this_thread::sleep_for(min_frame_time)) {
      if (Interruption::requested_again()) recorder.give_up();
    }
    // The picture is asked for on the player's thread, once all other files are safe.
    const std::vector<Change> view = workspace_->viewport().exact_view_params(picture_size());
    write_outputs(
        [&] {
          DisplayLossGuard::make_current_without_window(stepping_context_.handle());
          return picture_of_present(*present, {.size = picture_size(),
                                               .transparent = options_.transparent,
                                               .view = view_if_compatible(*present, view)});
        },
        rates);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "motes: %s\n", error.what());
    return 1;
  }

  /// After an exception the window can no longer draw, but the scene and a recording can be saved.
  void save_after_failure() {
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
    std::this_thread::sleep_until(frame_began_ + min_frame_time);
    const bool animated =
        Clock::now() < last_input_ + settling_time || workspace_->viewport().moving();
    const bool timed =
        workspace_->needs_periodic_frames() || last_input_ + 2 * settings_interval > Clock::now();
    int timeout_ms = timed ? idle_wait_ms : no_timeout;
    if (animated) timeout_ms = animation_wait_ms;
    SDL_Event event;
    for (bool more = wait_for_event(event, timeout_ms); more; more = take_queued_event(event)) {
      if (event.type != SDL_USEREVENT) last_input_ = Clock::now();
      handle(event);
      if (gui_->feed(event)) break;
    }
  }

  void handle(const SDL_Event& event) {
    if (asks_to_quit(event)) return ask_to_quit();
    if (event.type == SDL_DROPFILE) {
      const std::unique_ptr<char, void (*)(void*)> file(event.drop.file, SDL_free);
      workspace_->open_file(file.get());
    }
    if (const auto action = shortcut_of(event)) {
      if (workspace_->typing() && action != Action::full_screen) {
        workspace_->perform_while_typing(*action);
      } else {
        perform(*action);
      }
    }
    if (const auto tool = tool_chosen_by(event); tool && !workspace_->typing())
      workspace_->choose_tool(*tool);
  }

  void perform(Action action) {
    if (action == Action::full_screen) {
      const bool full = (SDL_GetWindowFlags(context_.window()) & SDL_WINDOW_FULLSCREEN) != 0;
      SDL_SetWindowFullscreen(context_.window(), full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    } else if (action == Action::quit) {
      ask_to_quit();
    } else if (action == Action::larger || action == Action::smaller) {
      chosen_scale_ =
          std::clamp(scale() + (action == Action::larger ? 0.25f : -0.25f), 0.75f, 4.0f);
      settings_.set("ui_scale", double{*chosen_scale_});
    } else if (action == Action::default_size) {
      chosen_scale_.reset();
      settings_.set("ui_scale", 0);
    } else {
      workspace_->perform(action);
    }
  }

  /// The scale of the panels, in points. Unless the user chose one, it suits the display and is
  /// limited by the window's width.
  float scale() const {
    int width = 0;
    SDL_GetWindowSize(context_.window(), &width, nullptr);
    const float fitting = std::max(1.0f, std::floor(static_cast<float>(width) / 240) / 4);
    return chosen_scale_.value_or(
        std::min(fitting, ui::scale_for_display(SDL_GetWindowDisplayIndex(context_.window()))));
  }

  /// A hidden frame handles all that is new, but skips the particles, which may be slow to draw.
  void draw_frame(Visibility visibility = Visibility::shown) {
    DisplayLossGuard::exit_if_lost();
    frame_began_ = Clock::now();
    Clock::time_point lap_began = frame_began_;
    const auto lap = [&] {
      const Clock::time_point before = lap_began;
      lap_began = Clock::now();
      return Seconds(lap_began - before).count();
    };
    // Rounded to eighths, since a fractional pixel density varies slightly with the window's size.
    const float pixel_scale = scale() * std::round(8 * context_.pixels_per_point()) / 8;
    if (!gui_ || gui_->scale() != pixel_scale) gui_.emplace(context_, pixel_scale);

    FrameTimes times;
    gui_->begin_frame();
    workspace_->update();
    times.panels = lap();
    workspace_->feed_renderer_and_captures();
    // Some drivers limit a minimized window to one swap per second, which would stall a recording.
    const bool shown = visibility == Visibility::shown &&
                       (SDL_GetWindowFlags(context_.window()) & SDL_WINDOW_MINIMIZED) == 0;
    if (shown) workspace_->draw_worlds();
    times.world = lap();
    ui::Gui::end_frame();
    if (shown) SDL_GL_SwapWindow(context_.window());
    times.display = lap();
    workspace_->status_line().count_frame(*session_, times);
  }

  const WindowOptions& options_;
  Settings settings_;
  std::string wanted_gpu_;  ///< Declared before the contexts, which are made on it.
  GlContext context_;
  GlContext stepping_context_;
  GlContext render_queue_context_;
  Gpu gpu_;
  std::optional<Session> session_;
  std::optional<Workspace> workspace_;
  std::optional<ui::Gui> gui_;
  std::optional<DisplayLossGuard> display_guard_;
  std::optional<float> chosen_scale_;
  Clock::time_point began_ = Clock::now();
  double frames_ = 0;
  Clock::time_point frame_began_;
  Clock::time_point settings_due_ = Clock::now() + settings_interval;
  Clock::time_point last_input_ = Clock::now();
  int quit_requests_ = 0;
};

}  // namespace

std::string ask_for_gpu(const std::optional<std::string>& named, const Settings& settings) {
  if (named) return about("--gpu", [&] { return choose_gpu(*named); });
  try {
    return choose_gpu(settings["gpu"].text());
  } catch (const InputError&) {
    return settings["gpu"].text();  // It has been unplugged, which must not keep the window shut.
  }
}

void run_window(const SdlVideo& video, const WindowOptions& options) {
  Window(video, options).run();
}

}  // namespace motes
