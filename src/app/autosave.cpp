#include "app/autosave.hpp"

#include "app/wording.hpp"
#include "core/text.hpp"
#include "io/folders.hpp"
#include "io/scenes.hpp"

namespace motes {
namespace {

constexpr std::chrono::seconds autosave_interval{10};
/// Each so many particles add a second, so that a huge scene does not keep the disk busy.
constexpr std::size_t particles_a_second = 20'000;

Path autosave_path() { return state_folder() / "last.motes"; }

}  // namespace

Autosave::Autosave(Session& session, bool offer)
    : session_(session),
      offers_(offer),
      saved_(session.news_count()),
      due_(Clock::now() + autosave_interval) {
  const auto found = std::make_shared<std::shared_ptr<const Document>>();
  worker_.post(
      [found] {
        std::error_code absent;
        if (!std::filesystem::exists(autosave_path(), absent)) return;
        try {
          *found = std::make_shared<Document>(read_document(autosave_path()));
        } catch (const InputError& error) {
          throw InputError(error.what() + ("\nIt is now " + set_aside(autosave_path()).string()));
        }
      },
      [this, found](const std::optional<std::string>& failure) {
        Notices& notices = session_.notices();
        if (failure)
          return notices.add(Notices::Tone::problem, "Your last scene could not be read", *failure);
        last_ = *found;
        if (!last_ || !last_->moment || !offers_) return;
        notices.offer(
            "Pick up where you left off?",
            title_of(last_->scene) + ", at step " + with_commas(last_->moment->world.step),
            "Continue", [this] { session_.open(*last_); });
      });
}

bool Autosave::pending() const {
  // The scene that Motes opens by itself does not replace the user's until they do something.
  const History::Outline& timeline = session_.status().timeline;
  return session_.news_count() != saved_ && (!offers_ || timeline.undo || timeline.redo);
}

void Autosave::update(const Stage& stage) {
  worker_.poll();
  // A job would cut short the trails that a seek is drawing.
  if (!pending() || Clock::now() < due_ || worker_.unfinished() > 0 || session_.status().seeking)
    return;
  due_ = Clock::now() + autosave_interval +
         std::chrono::seconds(session_.frame().count / particles_a_second);
  session_.ask<Document>(
      [view = stage.view_params()](History& history) {
        return history.whole_document(fitting_view(history, view));
      },
      [this](Document document) {
        saved_ = session_.news_count();
        write(std::move(document));
      });
}

void Autosave::finish(const Stage& stage) {
  if (pending())
    session_.player().call([&](History& history) {
      write(history.whole_document(fitting_view(history, stage.view_params())));
    });
  worker_.drain();
}

void Autosave::write(Document document) {
  worker_.post(
      [document = std::move(document)] {
        make_folder(state_folder());
        write_document(autosave_path(), document);
      },
      [this](const std::optional<std::string>& failure) {
        if (failure && !std::exchange(complained_, true))
          session_.notices().add(Notices::Tone::problem, "The scene cannot be kept for next time",
                                 *failure);
      });
}

}  // namespace motes
