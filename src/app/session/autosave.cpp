#include "app/session/autosave.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/session/wording.hpp"
#include "core/text.hpp"
#include "io/folders.hpp"
#include "io/scenes.hpp"
#include "play/documents.hpp"

namespace motes {
namespace {

constexpr std::chrono::seconds autosave_interval{10};
/// The interval grows with the count, so that a huge scene does not keep the disk busy.
constexpr std::size_t particles_per_second = 20'000;

/// A scene that is this much older than the newest is offered only in the gallery.
constexpr std::chrono::hours max_offer_lag{24};
constexpr std::size_t max_offers = 3;

Path slot_path(int slot, const char* ending) {
  return state_folder() /
         (slot == 1 ? fmt::format("last{}", ending) : fmt::format("last-{}{}", slot, ending));
}

Path snapshot_path(int slot) { return slot_path(slot, ".motes"); }
Path lock_path(int slot) { return slot_path(slot, ".lock"); }

}  // namespace

Autosave::Autosave(Session& session, bool offer)
    : session_(session),
      offers_(offer),
      saved_(session.update_count()),
      due_(Clock::now() + autosave_interval) {
  std::error_code ignored;  // A folder that cannot be made is reported with the first save.
  std::filesystem::create_directories(state_folder(), ignored);
  for (int slot = 1; !lock_ || std::filesystem::exists(lock_path(slot), ignored) ||
                     std::filesystem::exists(snapshot_path(slot), ignored);
       ++slot) {
    // This window takes the first free slot. Every slot that no other window uses is offered.
    if (!lock_) claim(slot);
    const bool is_ours = lock_ && slot == slot_;
    const bool unused = is_ours || !FileLock(lock_path(slot)).held_by_another();
    if (unused && std::filesystem::exists(snapshot_path(slot), ignored)) read(slot);
  }
  if (offers_) worker_.post([] {}, [this](const std::optional<std::string>&) { make_offers(); });
}

bool Autosave::claim(int slot) {
  FileLock lock(lock_path(slot));
  if (lock.held_by_another()) return false;
  lock_ = std::move(lock);
  slot_ = slot;
  return true;
}

void Autosave::read(int slot) {
  const auto found = std::make_shared<std::optional<LastScene>>();
  worker_.post(
      [found, slot, path = snapshot_path(slot)] {
        try {
          *found = LastScene{slot, std::filesystem::last_write_time(path), read_document(path)};
        } catch (const InputError& error) {
          throw InputError(error.what() +
                           ("\nThe file was renamed to  " + set_aside(path).string()));
        }
      },
      [this, found](const std::optional<std::string>& failure) {
        if (!*found) {
          return session_.notices().add(Notices::Tone::problem, "Your last scene could not be read",
                                        failure.value_or(""));
        }
        last_scenes_.push_back(std::move(**found));
        std::sort(last_scenes_.begin(), last_scenes_.end(),
                  [](const LastScene& a, const LastScene& b) { return a.written > b.written; });
      });
}

void Autosave::make_offers() {
  for (std::size_t i = 0; i < std::min(last_scenes_.size(), max_offers); ++i) {
    const LastScene& last = last_scenes_[i];
    if (!last.document.moment || last_scenes_[0].written - last.written > max_offer_lag) continue;
    session_.notices().offer(
        i == 0 ? "Pick up where you left off?" : "Continue another window's scene?",
        title_of(last.document.scene) + ", at step " +
            with_commas(last.document.moment->world.step),
        "Continue", [this, i] { resume(last_scenes_[i]); });
  }
}

void Autosave::resume(const LastScene& scene) {
  if (scene.slot != slot_) claim(scene.slot);
  session_.notices().withdraw_offers();
  session_.open(scene.document);
}

bool Autosave::pending() const {
  // The scene that Motes opens by itself does not replace the user's until they do something.
  const History::Outline& timeline = session_.status().timeline;
  return session_.update_count() != saved_ && (!offers_ || timeline.undo || timeline.redo);
}

void Autosave::update(const Viewport& viewport) {
  worker_.poll();
  // A job would cut short the trails that a seek is drawing.
  if (!pending() || Clock::now() < due_ || worker_.unfinished() > 0 || session_.status().seeking)
    return;
  due_ = Clock::now() + autosave_interval +
         std::chrono::seconds(session_.frame().count / particles_per_second);
  session_.ask<Document>(
      [view = viewport.view_params()](History& history) {
        return whole_document(history, view_if_compatible(history, view));
      },
      [this](Document document) {
        saved_ = session_.update_count();
        write(std::move(document));
      },
      Player::Urgency::background);
}

void Autosave::finish(const Viewport& viewport) {
  if (pending())
    session_.thread().call([&](History& history) {
      write(whole_document(history, view_if_compatible(history, viewport.view_params())));
    });
  worker_.drain();
}

void Autosave::write(Document document) {
  worker_.post(
      [document = std::move(document), path = snapshot_path(slot_)] {
        make_folder(state_folder());
        write_document(path, document);
      },
      [this](const std::optional<std::string>& failure) {
        if (!failure || failure_shown_) return;
        failure_shown_ = true;
        session_.notices().add(Notices::Tone::problem, "The scene cannot be kept for next time",
                               *failure);
      });
}

}  // namespace motes
