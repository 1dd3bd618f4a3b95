#include "app/capture/captures.hpp"

#include <fmt/chrono.h>

#include "app/session/wording.hpp"
#include "core/text.hpp"
#include "gpu/gpu.hpp"
#include "io/folders.hpp"
#include "io/screenshot.hpp"
#include "play/documents.hpp"
#include "tracks/camera_path.hpp"

namespace motes {
namespace {

/// An excerpt that begins early enough for the trails to be complete at `from`.
Document excerpt_with_trails(History& history, std::uint64_t from, std::uint64_t to) {
  return excerpt(
      history, start_of_trails(history, from, OffscreenRenderer::trail_steps(history.simulation())),
      to);
}

bool has_own_camera(const Player::Status& take) {
  return !take.automation->signals.camera.empty() ||
         std::ranges::any_of(take.scene->tracks,
                             [](const Track& track) { return is_camera_key(track.key); });
}

}  // namespace

Image picture_of_present(History& history, OffscreenRenderer::Options options) {
  const std::uint64_t step = history.world().step;
  Gpu gpu([] {});
  EngineOptions engine = history.simulation().options();
  engine.gpu = &gpu;
  History again(excerpt_with_trails(history, step, step), engine, no_checkpoints);
  return picture_at(again, step, std::move(options), [](double) { return true; }).value();
}

Captures::Captures(Session& session, Viewport& viewport, RenderQueue& render_queue,
                   const SoundSource& sound, const Settings& settings, const Path& folder)
    : session_(session),
      viewport_(viewport),
      render_queue_(render_queue),
      sound_(sound),
      settings_(settings),
      folder_(full_path(folder)),
      recorder_(session.notices()) {}

void Captures::update() {
  writer_.poll();
  recorder_.update();
}

Path Captures::reserve_path(const std::string& ending) {
  const std::string stem =
      fmt::format("{}-{:%Y%m%d-%H%M%S}", file_stem_for(title_of(session_.scene())),
                  fmt::localtime(std::time(nullptr)));
  make_folder(folder_);
  Path path = unused_path(folder_, stem, ending);
  for (int number = 2; !reserved_.insert(path).second; ++number)
    path = unused_path(folder_, fmt::format("{}-{}", stem, number), ending);
  return path;
}

Size Captures::size_of(const std::string& medium) const {
  const Size seen = viewport_.picture_size();
  // Most video formats need even sides.
  const Size even{std::max(2, seen.width / 2 * 2), std::max(2, seen.height / 2 * 2)};
  return settings_.size_of(medium, session_.params()).value_or(medium == "video" ? even : seen);
}

void Captures::take_screenshot() {
  const Size size = size_of("picture");
  session_.ask<Screenshot>(
      [size, view = viewport_.view_params(),
       exact = viewport_.exact_view_params(size)](History& history) {
        const std::uint64_t step = history.world().step;
        return Screenshot{document_so_far(history, view_if_compatible(history, view)),
                          history.simulation().frame(), excerpt_with_trails(history, step, step),
                          size, exact};
      },
      [this](Screenshot screenshot) { screenshots_.push_back(std::move(screenshot)); });
}

void Captures::capture_pending() {
  for (const Screenshot& screenshot : std::exchange(screenshots_, {}))
    session_.attempt("Could not save the screenshot", [&] { capture(screenshot); });
}

void Captures::capture(const Screenshot& screenshot) {
  const Path path = reserve_path(".png");
  const auto warnings = std::make_shared<std::vector<std::string>>();
  const auto write = [path, warnings, document = screenshot.document,
                      with_snapshot = settings_["with_snapshot"].flag()](const Image& image) {
    write_png(path, image, payload_of(document, with_snapshot, *warnings));
  };
  const auto report = [this, path, warnings](const std::optional<std::string>& failure) {
    Notices& notices = session_.notices();
    if (failure)
      return notices.add(Notices::Tone::problem, "Could not save the screenshot", *failure);
    warnings->insert(warnings->begin(), path.string());
    notices.add(Notices::Tone::done, "Screenshot saved", joined(*warnings, "\nNote: "));
  };
  const bool transparent = settings_["transparent"].flag();
  const Size size = screenshot.size;
  if (size == viewport_.camera().framed()) {
    return writer_.post(
        [write, image = viewport_.capture(size, transparent, screenshot.frame)] { write(image); },
        report);
  }
  // Another size needs trails of its own, and a large one takes long.
  const OffscreenRenderer::Options options{
      .size = size, .transparent = transparent, .view = screenshot.view};
  render_queue_.post(
      fmt::format("Drawing a picture of {} × {}", size.width, size.height),
      screenshot.trail_excerpt, session_.status().options,
      [=, step = screenshot.frame->step](History& history, const KeepGoing& keep_going) {
        if (const auto image = picture_at(history, step, options, keep_going);
            image && keep_going(1))
          write(*image);
      },
      report);
}

VideoPlan Captures::plan_video(const std::string& format) {
  Path path = reserve_path(format == "png" ? "" : "." + format);
  if (format == "png") path /= "frame.png";
  return {.path = path,
          .size = size_of("video"),
          .fps = settings_["video_fps"].integer(),
          .every = static_cast<std::uint64_t>(settings_["video_every"].number()),
          .sound = sound_.sound(),
          .steps_per_second = session_.model().info().steps_per_second};
}

void Captures::toggle_recording() {
  if (recorder_.recording()) return recorder_.stop();
  session_.attempt("Could not start recording", [&] {
    try {
      recorder_.start(plan_video(settings_["video_format"].text()), session_.frame().played);
    } catch (const NoEncoder&) {
      recorder_.start(plan_video("png"), session_.frame().played);
      session_.notices().add(Notices::Tone::problem, "Recording numbered PNGs instead",
                             "MP4, WebM and GIF need the program ffmpeg, which is not installed.");
    }
  });
}

void Captures::render_video(StepRange stretch) {
  session_.attempt("Could not render the video", [&] {
    VideoPlan plan = plan_video(settings_["video_format"].text());
    plan.loop = static_cast<std::uint64_t>(settings_["video_loop"].number());
    plan.slow = static_cast<std::uint64_t>(settings_["video_slow"].number());
    plan.motion_blur = settings_["video_blur"].flag();
    check_loop(plan, stretch.to - stretch.from);
    std::vector<Change> view;
    if (settings_["video_camera"] == Value("present") || !has_own_camera(session_.status()))
      view = viewport_.moving_view_params(plan.size);
    const auto work = [=](History& history, const KeepGoing& keep_going) {
      double done = 0;
      VideoRenderer video(
          plan, stretch.from, [&] { return !keep_going(done); }, view);
      const auto watch = [&](Simulation& simulation) { video.after_step(simulation); };
      const auto note_progress = [&](double share) {
        done = share;
        return keep_going(share);
      };
      if (run_until(history, stretch.to, watch, note_progress)) video.finish(history.simulation());
    };
    const auto report = [this, place = plan.place()](const std::optional<std::string>& failure) {
      session_.notices().add(failure ? Notices::Tone::problem : Notices::Tone::done,
                             failure ? "Could not render the video" : "Video saved",
                             failure.value_or(place.string()));
    };
    session_.ask<Document>(
        [=](History& history) { return excerpt_with_trails(history, stretch.from, stretch.to); },
        [this, work, report](Document excerpt) {
          render_queue_.post("Rendering the video", std::move(excerpt), session_.status().options,
                             work, report);
        });
  });
}

}  // namespace motes
