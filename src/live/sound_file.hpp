#pragma once

#include <optional>

#include "core/sound.hpp"
#include "io/files.hpp"
#include "platform/child_process.hpp"

namespace motes {

inline constexpr int max_sound_seconds = 3600;

/// Whether the name is that of a common kind of sound file.
bool has_sound_ending(const Path& path);
std::vector<std::string> sound_endings();

/// Empty if it is damaged or of an unusual kind, and then `SDL_GetError` says why. Throws
/// InputError if it is too long.
std::optional<Sound> parse_wav(std::string bytes);

/// Reads a WAV file by itself, and anything else through ffmpeg. Throws InputError, naming the file
/// and the cause.
Sound read_sound(const Path& path, GiveUp give_up = {});

}  // namespace motes
