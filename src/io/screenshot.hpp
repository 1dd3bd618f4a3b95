#pragma once

#include "core/document.hpp"
#include "io/png.hpp"

/// Pictures that carry their scene.
namespace motes {

/// The preset and, if wanted and there is room, the snapshot; failing that, without its recording.
PngPayload payload_of(const Document& document, bool with_snapshot,
                      std::vector<std::string>& warnings);

/// False also for a file that cannot be read, whose fault the next reader will name.
bool carries_scene(const Path& path);

/// Throws InputError if the picture carries no scene.
Document parse_screenshot(std::string_view bytes);

}  // namespace motes
