#include "app/live/sound_source.hpp"

#include <cmath>

#include "live/sound_file.hpp"

namespace motes {
namespace {

const char* const unreadable_sound = "The scene runs without that sound";
constexpr std::chrono::milliseconds speed_measuring_time{1000};
/// A scene that runs at less than this share of its speed slows the sound down with it, which is
/// better than a sound that keeps jumping back.
constexpr double min_share_of_speed = 0.9;

}  // namespace

void SoundSource::open_file(Session& session, const Path& path) {
  const auto file = std::make_shared<std::optional<MeasuredSound>>();
  worker_.post(
      [this, file, path] { file->emplace(read_sound(path, [this] { return closing_.load(); })); },
      [this, &session, file, path](const std::optional<std::string>& failure) {
        if (failure)
          return session.notices().add(Notices::Tone::problem, unreadable_sound, *failure);
        use_file(session.notices(), path, std::move(file->value()));
        session.player().post([heard = file_.value().soundtrack(sensitivity_)](History& history) {
          history.set_soundtrack(heard);
          history.hear_from_start();
          history.seek(0);
        });
      });
}

void SoundSource::open_file_now(Session& session, const Path& path) {
  if (!read_now(session.notices(), path)) return;
  session.player().post([heard = file_.value().soundtrack(sensitivity_)](History& history) {
    history.set_soundtrack(heard);
  });
}

void SoundSource::loop_file(Notices& notices, const Path& path) {
  if (!read_now(notices, path)) return;
  looped_ = file_.value().soundtrack(sensitivity_);
  loop_began_ = Clock::now();
  playhead_.value().loop();
}

bool SoundSource::read_now(Notices& notices, const Path& path) {
  try {
    use_file(notices, path, MeasuredSound(read_sound(path)));
    return true;
  } catch (const std::exception& error) {
    notices.add(Notices::Tone::problem, unreadable_sound, error.what());
    return false;
  }
}

void SoundSource::use_file(Notices& notices, const Path& path, MeasuredSound file) {
  stop_devices();
  file_name_ = path.filename().string();
  Playhead& playhead = playhead_.emplace(file_.emplace(std::move(file)).sound);
  try {
    speaker_.emplace(AudioDevice::Direction::output, "",
                     [&playhead](std::span<std::int16_t> samples) { playhead.fill(samples); });
  } catch (const std::runtime_error& error) {
    notices.add(
        Notices::Tone::problem, "The sound cannot be played",
        std::string("The tracks still hear it and videos get it, but ") + error.what() + ".");
  }
}

void SoundSource::listen(Session& session, const std::string& device) {
  session.attempt("The microphone cannot be used", [&] {
    if (microphone_) turn_off(session);
    {
      // A failure must not cost the file that is playing. Many devices open only once at a time.
      const AudioDevice trial(AudioDevice::Direction::input, device, [](auto) {});
    }
    turn_off(session);
    microphone_.emplace(device);
  });
}

void SoundSource::turn_off(Session& session) {
  stop_devices();
  session.player().post([](History& history) { history.set_soundtrack(nullptr); });
}

void SoundSource::stop_devices() {
  microphone_.reset();
  speaker_.reset();
  playhead_.reset();
  file_.reset();
  file_name_.clear();
  live_levels_.reset();
}

void SoundSource::set_sensitivity(Session& session, double sensitivity) {
  sensitivity_ = sensitivity;
  if (!file_) return;
  session.player().post(
      [heard = file_->soundtrack(sensitivity), live = session.is_live()](History& history) {
        history.set_soundtrack(heard);
        if (!live || !history.simulation().tracks().physics_hears_sound())
          history.hear_from_start();
      });
}

void SoundSource::update(Session& session, bool waits) {
  worker_.poll();
  if (microphone_ && !microphone_->works()) {
    turn_off(session);
    session.notices().add(Notices::Tone::problem, "The microphone has been unplugged");
  }
  if (speaker_ && !speaker_->works()) {
    speaker_.reset();
    session.notices().add(Notices::Tone::problem, "The sound output has been unplugged");
  }
  if (microphone_) {
    live_levels_ = microphone_->take_levels(sensitivity_);
  } else if (looped_) {
    const double seconds = speaker_
                               ? playhead_.value().seconds()
                               : std::chrono::duration<double>(Clock::now() - loop_began_).count();
    const auto index = static_cast<std::size_t>(seconds * Soundtrack::levels_per_second);
    live_levels_ = looped_->levels[index % looped_->levels.size()];
  } else if (speaker_) {
    follow_scene(session, waits);
  }
}

void SoundSource::follow_scene(Session& session, bool waits) {
  const Frame& frame = session.frame();
  const double rate = frame.model->info().steps_per_second;
  const double speed = session.player().speed();
  const bool runs = session.player().playing() && !waits && !session.status().seeking;
  const Clock::time_point now = Clock::now();
  if (runs && session.new_frames().empty()) return;
  if (const std::chrono::duration<double> time = now - measured_at_;
      !runs || time > speed_measuring_time) {
    const double steps = static_cast<double>(frame.played - measured_played_);
    const double share = steps / time.count() / rate / speed;
    share_of_speed_ = runs && share < min_share_of_speed ? share : 1;
    measured_at_ = now;
    measured_played_ = frame.played;
  }
  playhead_.value().follow(static_cast<double>(frame.step) / rate,
                           runs && std::isfinite(speed) ? speed * share_of_speed_ : 0);
}

}  // namespace motes
