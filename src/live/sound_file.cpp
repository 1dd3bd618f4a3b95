#include "live/sound_file.hpp"

#include <SDL.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "core/text.hpp"
#include "io/ffmpeg.hpp"

namespace motes {
namespace {

constexpr std::size_t bytes_per_second = Sound::rate * Sound::channels * sizeof(std::int16_t);
/// SDL holds a WAV file in memory. Larger ones are left to ffmpeg.
constexpr std::uintmax_t max_wav_bytes = std::uintmax_t{1} << 30U;
constexpr int min_wav_rate = 4000;
constexpr int max_wav_rate = 768'000;

[[noreturn]] void refuse_as_too_long() { throw InputError("is longer than the limit of an hour"); }

/// SDL allocates what a chunk says it holds, which is 4 GB in a file that was written to a pipe.
void limit_chunks_to_file(std::string& wav) {
  constexpr std::size_t riff_header_bytes = 12;
  constexpr std::size_t chunk_header_bytes = 8;
  for (std::size_t at = riff_header_bytes; at + chunk_header_bytes <= wav.size();) {
    std::uint32_t size = 0;
    std::memcpy(&size, &wav[at + 4], sizeof size);
    size = std::min(size, static_cast<std::uint32_t>(wav.size() - at - chunk_header_bytes));
    std::memcpy(&wav[at + 4], &size, sizeof size);
    at += chunk_header_bytes + size + size % 2;
  }
}

Sound decode_with_ffmpeg(const Path& path, GiveUp give_up) {
  const Draft decoded(std::filesystem::temp_directory_path());
  // A playlist that is passed off as a sound must not reach out to the network.
  Ffmpeg({"-nostdin", "-protocol_whitelist", "file", "-i", Ffmpeg::file(path), "-vn", "-t",
          std::to_string(max_sound_seconds + 1), "-ac", std::to_string(Sound::channels), "-ar",
          std::to_string(Sound::rate), "-f", "s16le", Ffmpeg::file(decoded.path())},
         std::move(give_up))
      .wait();
  const std::size_t size = std::filesystem::file_size(decoded.path());
  if (size > bytes_per_second * max_sound_seconds) refuse_as_too_long();
  Sound sound{std::vector<std::int16_t>(size / sizeof(std::int16_t))};
  const File file = open_file(decoded.path(), FileMode::read);
  if (!file || (size > 0 && std::fread(sound.samples.data(), size, 1, file.get()) != 1))
    throw InputError("was decoded, but cannot be read back from the temporary folder");
  return sound;
}

bool is_small_wav(const Path& path) {
  const File file = open_file(path, FileMode::read);
  if (!file) throw InputError("cannot be read: " + lowercase(std::strerror(errno)));
  std::array<char, 12> start{};
  const std::string_view header(start.data(),
                                std::fread(start.data(), 1, start.size(), file.get()));
  return header.starts_with("RIFF") && header.ends_with("WAVE") &&
         std::filesystem::file_size(path) <= max_wav_bytes;
}

Sound decode(const Path& path, GiveUp give_up) {
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored) && !std::filesystem::is_regular_file(path, ignored))
    throw InputError("is not an ordinary file");
  std::string wav_failure;
  if (is_small_wav(path)) {
    if (std::optional<Sound> sound = parse_wav(read_file(path, max_wav_bytes)))
      return std::move(*sound);
    wav_failure = SDL_GetError();
  }
  try {
    return decode_with_ffmpeg(path, std::move(give_up));
  } catch (const NoEncoder&) {
    if (!wav_failure.empty()) throw InputError("is a damaged or unusual WAV file: " + wav_failure);
    throw InputError("needs the program ffmpeg to be decoded. " + how_to_install("ffmpeg") +
                     ", or use a WAV file");
  } catch (const Ffmpeg::Failure& failure) {
    throw InputError(std::string("is damaged, or holds no sound (") + failure.what() + ")");
  }
}

}  // namespace

std::vector<std::string> sound_endings() {
  return {".wav", ".mp3", ".ogg", ".oga",  ".opus", ".flac",
          ".m4a", ".aac", ".aif", ".aiff", ".wma"};
}

bool has_sound_ending(const Path& path) {
  return std::ranges::count(sound_endings(), ending_of(path)) > 0;
}

std::optional<Sound> parse_wav(std::string bytes) {
  limit_chunks_to_file(bytes);
  SDL_AudioSpec format{};
  Uint8* data = nullptr;
  Uint32 size = 0;
  if (SDL_LoadWAV_RW(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), 1, &format,
                     &data, &size) == nullptr)
    return std::nullopt;
  const std::unique_ptr<Uint8, void (*)(Uint8*)> owner(data, SDL_FreeWAV);
  const std::size_t second = static_cast<std::size_t>(format.freq) * format.channels *
                             (SDL_AUDIO_BITSIZE(format.format) / 8U);
  if (size > second * max_sound_seconds) refuse_as_too_long();
  if (format.freq < min_wav_rate || format.freq > max_wav_rate) {
    SDL_SetError("its rate is not between 4 and 768 kHz");
    return std::nullopt;
  }

  const std::unique_ptr<SDL_AudioStream, void (*)(SDL_AudioStream*)> converter(
      SDL_NewAudioStream(format.format, format.channels, format.freq, AUDIO_S16SYS, Sound::channels,
                         Sound::rate),
      SDL_FreeAudioStream);
  if (!converter) return std::nullopt;
  const auto frames = static_cast<std::size_t>(std::uint64_t{size} * Sound::rate / second);
  Sound sound{std::vector<std::int16_t>(frames * Sound::channels)};
  std::span<std::byte> unfilled = std::as_writable_bytes(std::span(sound.samples));
  // SDL rounds the length of each piece, and whole seconds need no rounding, so they do not drift.
  // It also holds back the last frames, until silence pushes them out.
  std::vector<Uint8> piece(second);
  for (std::size_t at = 0; !unfilled.empty(); at += second) {
    std::ranges::fill(piece, format.silence);
    if (at < size) std::copy_n(data + at, std::min(second, size - at), piece.begin());
    if (SDL_AudioStreamPut(converter.get(), piece.data(), static_cast<int>(second)) != 0)
      return std::nullopt;
    const int taken =
        SDL_AudioStreamGet(converter.get(), unfilled.data(), static_cast<int>(unfilled.size()));
    if (taken < 0) return std::nullopt;
    unfilled = unfilled.subspan(static_cast<std::size_t>(taken));
  }
  return sound;
}

Sound read_sound(const Path& path, GiveUp give_up) {
  return about(path.string(), [&] {
    Sound sound = decode(path, give_up);
    if (sound.samples.empty()) throw InputError("holds no sound");
    return sound;
  });
}

}  // namespace motes
