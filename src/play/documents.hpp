#pragma once

#include "play/history.hpp"

/// What is saved, or rendered again, of a history. `camera` holds the `view` parameters that the
/// document is to open with.
namespace motes {

/// The present moment and how it came about.
Document document_so_far(History& history, std::span<const Change> camera = {});

/// The same, with the recorded future too.
Document whole_document(History& history, std::span<const Change> camera = {});

/// What it takes to replay a stretch. It begins at or before the step `from`.
Document excerpt(History& history, std::uint64_t from, std::uint64_t to);

/// Where to start so that trails are whole at `step`: `wanted` steps before it, unless getting
/// there would take much longer than getting to `step` itself.
std::uint64_t start_of_trails(const History& history, std::uint64_t step, std::uint64_t wanted);

}  // namespace motes
