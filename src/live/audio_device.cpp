#include "live/audio_device.hpp"

#include <SDL.h>

#include <stdexcept>

#include "core/sound.hpp"

namespace motes {
namespace {

/// About 11 ms.
constexpr Uint16 buffer_frames = 512;

}  // namespace

AudioDevice::System::System() {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
    throw std::runtime_error(std::string("there is no sound system (") + SDL_GetError() + ")");
}

AudioDevice::System::~System() { SDL_QuitSubSystem(SDL_INIT_AUDIO); }

AudioDevice::AudioDevice(Direction direction, const std::string& name, Callback callback)
    : callback_(std::move(callback)) {
  SDL_AudioSpec format{};
  format.freq = Sound::rate;
  format.format = AUDIO_S16SYS;
  format.channels = Sound::channels;
  format.samples = buffer_frames;
  format.userdata = &callback_;
  format.callback = [](void* target, Uint8* bytes, int size) {
    (*static_cast<Callback*>(target))({reinterpret_cast<std::int16_t*>(bytes),
                                       static_cast<std::size_t>(size) / sizeof(std::int16_t)});
  };
  const bool is_input = direction == Direction::input;
  id_ = SDL_OpenAudioDevice(name.empty() ? nullptr : name.c_str(), is_input ? 1 : 0, &format,
                            nullptr, 0);
  if (id_ == 0) {
    throw std::runtime_error(std::string("no sound ") + (is_input ? "input" : "output") +
                             " can be opened (" + SDL_GetError() + ")");
  }
  SDL_PauseAudioDevice(id_, 0);
}

AudioDevice::~AudioDevice() { SDL_CloseAudioDevice(id_); }

bool AudioDevice::works() const { return SDL_GetAudioDeviceStatus(id_) == SDL_AUDIO_PLAYING; }

std::vector<std::string> AudioDevice::input_names() {
  const System system;
  std::vector<std::string> names;
  for (int i = 0, count = SDL_GetNumAudioDevices(1); i < count; ++i) {
    if (const char* name = SDL_GetAudioDeviceName(i, 1)) names.emplace_back(name);
  }
  return names;
}

}  // namespace motes
