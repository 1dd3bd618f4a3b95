#pragma once

#include <filesystem>

#include "core/automation.hpp"
#include "core/command.hpp"

namespace motes {

/// A take: an `Open` or a `Resume`, and the commands that followed, in order.
struct Recording {
  std::vector<StampedCommand> commands{};
  std::uint64_t end = 0;  ///< The step at which it stops, which may be later than the saved step.
};

/// What a file can hold.
struct Document {
  Document(Scene only) : scene(std::move(only)) {}
  explicit Document(std::shared_ptr<const Moment> present,
                    std::shared_ptr<const Recording> past = nullptr, Look chosen = {})
      : scene(*present->scene),
        moment(std::move(present)),
        recording(std::move(past)),
        look(std::move(chosen)) {
    look.apply_to(scene.params);
  }

  Scene scene;                                 ///< With the look applied, as in a preset.
  std::shared_ptr<const Moment> moment;        ///< Without one, it opens at the beginning.
  std::shared_ptr<const Recording> recording;  ///< How the moment came about.
  Look look;                                   ///< Applies to every step of the recording.
  std::optional<Neighbors> neighbors;          ///< The neighbor search at the moment.
  std::optional<std::filesystem::path> file;   ///< Where it was read from.
  std::vector<std::string> notes;              ///< What the file left out, and was assumed.
  std::optional<Automation> automation;        ///< Without it, just the scene's tracks.

  Automation opening_automation() const { return automation ? *automation : Automation::of(scene); }

  Document without_recording() const {
    Document copy = *this;
    copy.recording = nullptr;
    return copy;
  }

  /// The command that gives the world as the document opens.
  Command opening() const {
    if (moment) return Resume{moment};
    return recording ? recording->commands.front().command : Open{scene};
  }
};

}  // namespace motes
