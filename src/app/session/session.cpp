#include "app/session/session.hpp"

#include <random>

#include "app/session/wording.hpp"
#include "core/events.hpp"
#include "core/text.hpp"
#include "io/scenes.hpp"
#include "play/documents.hpp"

namespace motes {

Scene new_scene(const Model& model) {
  Scene scene(model);
  if (model.draw(scene.start()).wraps) scene.params.set("view.fill", true);
  return scene;
}

Random fresh_random() { return {std::random_device()(), "fresh"}; }

std::vector<Change> view_if_compatible(const History& history, const std::vector<Change>& view) {
  const Params& params = history.world().params;
  const auto fits = [&](const Change& change) {
    return params.has(change.key) &&
           (!change.value.is_list() ||
            change.value.list().size() == params[change.key].list().size());
  };
  return std::all_of(view.begin(), view.end(), fits) ? view : std::vector<Change>();
}

Session::Session(const Document& document, EngineOptions engine, Player::Hooks hooks,
                 HistoryLimits limits)
    : thread_(document, std::move(engine), std::move(hooks), limits),
      status_{.scene = std::make_shared<Scene>(document.scene), .baseline = document.scene.params},
      params_(document.scene.params) {
  announce_notes(document.notes);
}

void Session::poll() {
  update_ = player().take_update();
  for (const std::string& error : update_.errors)
    notices_.add(Notices::Tone::problem, "That did not work", with_labels(error, params_.table()));
  for (const std::string& warning : update_.warnings)
    notices_.add(Notices::Tone::problem, "This replay is not exact", warning);
  if (update_.status) {
    ++update_count_;
    const std::shared_ptr<const Frame> before = std::exchange(frame_, update_.frames.back());
    const bool other_scene = update_.status->opened != status_.opened;
    if (const auto& failure = update_.status->gpu_failure; failure && !status_.gpu_failure)
      notices_.add(Notices::Tone::problem, "The GPU failed, so the CPU has taken over", *failure);
    if (const auto& problem = update_.status->track_problem; problem && !status_.track_problem)
      notices_.add(Notices::Tone::problem, "A track's value was skipped", *problem);
    status_ = std::move(*update_.status);
    is_opening_ = is_opening_ && !status_.all_jobs_done;
    if (other_scene) {
      edits_.clear();
      keyframes_.clear();
      ++opened_count_;
    }
    const bool other_table = &frame_->params.table() != &params_.table();
    if (other_scene || other_table ||
        (status_.all_jobs_done && edits_.empty() && keyframes_.empty())) {
      params_ = frame_->params;
      show_driven_values();
    }
    if (before) announce_events(*before, *frame_);
  }
  for (const auto& done : std::exchange(update_.done, {})) done();
  if (!player().busy()) flush_edits();
}

void Session::announce_events(const Frame& before, const Frame& after) {
  if (before.epoch != after.epoch || before.played == after.played) return;
  for (const Event& event : events_between(scene(), before.step, after.step))
    notices_.add(Notices::Tone::event, event_text(event, params_));
}

void Session::announce_notes(const std::vector<std::string>& notes) {
  if (!notes.empty()) notices_.add(Notices::Tone::note, "About this file", joined(notes, "\n"));
}

bool Session::attempt(const std::string& failure, const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    notices_.add(Notices::Tone::problem, failure, error.what());
    return false;
  }
}

bool Session::attempt_edit(const ParamTable& table, const std::function<void()>& edit) {
  return attempt("That value is not allowed", [&] {
    try {
      edit();
    } catch (const InputError& error) {
      throw InputError(with_labels(error.what(), table));
    }
  });
}

void Session::begin_gesture() {
  flush_edits();
  adjusted_.clear();
  ++gesture_;
}

void Session::set_bases(const std::vector<Change>& changes) {
  if (attempt_edit(params_.table(), [&] { params_.set(changes); })) queue_edits(changes);
}

void Session::queue_edits(const std::vector<Change>& changes) {
  for (const Change& change : changes) {
    std::erase_if(edits_, [&](const Change& edit) { return edit.key == change.key; });
    edits_.push_back(change);
  }
  if (!player().busy()) flush_edits();
}

void Session::flush_edits() {
  if (!edits_.empty()) player().send(SetParams{edits_}, gesture_);
  edits_.clear();
  if (keyframes_.empty()) return;
  player().post([values = std::exchange(keyframes_, {}), glides = !is_live(), gesture = gesture_](
                    History& history) { history.set_keyframes(values, glides, gesture); });
}

void Session::send(Command command) {
  flush_edits();
  player().send(std::move(command), gesture_);
}

void Session::restart(bool with_new_seed) {
  flush_edits();
  const auto fresh = static_cast<std::uint64_t>(fresh_random().below(1'000'000));
  player().post([=](History& history) {
    history.apply(Restart{with_new_seed ? fresh : history.world().seed});
  });
}

void Session::seek(std::uint64_t step, bool with_trails) {
  flush_edits();
  player().seek(step, with_trails);
}

void Session::undo() {
  flush_edits();
  player().post([](History& history) { history.undo(); }, {}, Player::Urgency::ends_seeking);
}

void Session::redo() {
  flush_edits();
  player().post([](History& history) { history.redo(); }, {}, Player::Urgency::ends_seeking);
}

void Session::open(Document document) {
  flush_edits();
  is_opening_ = true;
  player().post([document = std::move(document)](History& history) { history.open(document); }, {},
                Player::Urgency::ends_seeking);
}

void Session::open_file(const Path& path, std::function<void()> edit) {
  struct Outcome {
    std::optional<std::string> failure{};
    std::vector<std::string> notes{};
  };
  is_opening_ = true;
  ask<Outcome>(
      [path](History& history) -> Outcome {
        try {
          Document document = read_document(path);
          if (document.scene.name.empty()) document.scene.name = path.stem().string();
          history.open(document);
          return {.notes = document.notes};
        } catch (const InputError& error) {
          return {.failure = error.what()};
        }
      },
      [this, path, edit = std::move(edit)](const Outcome& outcome) {
        announce_notes(outcome.notes);
        if (!outcome.failure) return;
        const std::string title = "Could not open " + path.filename().string();
        if (edit)
          return notices_.offer(title, *outcome.failure, "Edit it", edit, Notices::Tone::problem);
        notices_.add(Notices::Tone::problem, title, *outcome.failure);
      },
      Player::Urgency::ends_seeking);
}

void Session::save(const Path& path, const std::string& name, const std::vector<Change>& view,
                   std::function<void()> saved) {
  ask<std::vector<std::string>>(
      [=](History& history) {
        const bool whole = ending_of(path) == preset_ending || ending_of(path) == snapshot_ending;
        const OpenedScene before = *history.opened();
        if (whole) history.mark_saved({name, history.simulation().scene().settled_params(), path});
        try {
          return write_document(path, whole_document(history, view_if_compatible(history, view)));
        } catch (const std::exception&) {
          history.mark_saved(before);
          throw;
        }
      },
      [this, path, saved = std::move(saved)](const std::vector<std::string>& warnings) {
        notices_.add(Notices::Tone::done, "Saved", path.string());
        if (!warnings.empty())
          notices_.add(Notices::Tone::problem, "Not everything was kept", joined(warnings, "\n"));
        saved();
      });
}

void Session::reconfigure(Backend backend, Neighbors neighbors) {
  player().post([=](History& history) { history.use_engine(backend, neighbors); });
}

}  // namespace motes
