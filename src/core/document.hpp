#pragma once

#include "core/command.hpp"

namespace motes {

/// A performance: an `Open` or a `Resume`, and the commands that followed, in order.
struct Recording {
  std::vector<StampedCommand> commands{};
  std::uint64_t end = 0;  ///< The step at which it stops, which may be after the moment.
};

/// What a file can hold.
struct Document {
  Document(Scene only) : scene(std::move(only)) {}
  explicit Document(std::shared_ptr<const Moment> present,
                    std::shared_ptr<const Recording> past = nullptr)
      : scene(present->scene), moment(std::move(present)), recording(std::move(past)) {}

  Scene scene;
  std::shared_ptr<const Moment> moment;        ///< Without one, it opens at the beginning.
  std::shared_ptr<const Recording> recording;  ///< How the moment came about.
  Method method;                               ///< At the moment.
  bool made_on_gpu = false;
  std::vector<std::string> notes;  ///< What the file left out, and was assumed.

  /// The moment without its recording.
  Document alone() const {
    Document copy = *this;
    copy.recording = nullptr;
    return copy;
  }

  Command opening() const {
    if (moment) return Resume{moment};
    return recording ? recording->commands.front().command : Open{scene};
  }
};

}  // namespace motes
