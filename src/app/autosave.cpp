#include "app/autosave.hpp"

#include "app/settings.hpp"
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
    : session_(session), saved_(session.news_count()), due_(Clock::now() + autosave_interval) {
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
      [this, found, offer](const std::optional<std::string>& failure) {
        Notices& notices = session_.notices();
        if (failure)
          return notices.add(Notices::Tone::problem, "Your last scene could not be read", *failure);
        last_ = *found;
        if (!last_ || !last_->moment || !offer) return;
        notices.offer(
            "Pick up where you left off?",
            title_of(last_->scene) + ", at step " + with_commas(last_->moment->world.step),
            "Continue", [this] { session_.open(*last_); });
      });
}

void Autosave::update() {
  worker_.poll();
  if (!pending() || Clock::now() < due_ || worker_.unfinished() > 0) return;
  due_ = Clock::now() + autosave_interval +
         std::chrono::seconds(session_.frame().count / particles_a_second);
  session_.ask<Document>([](History& history) { return history.document(); },
                         [this](Document document) {
                           saved_ = session_.news_count();
                           write(std::move(document));
                         });
}

void Autosave::finish() {
  if (pending()) session_.player().call([this](History& history) { write(history.document()); });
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
