#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace motes {

/// A sound output or input that runs for as long as this lives, in the format of a `Sound`.
class AudioDevice {
 public:
  enum class Direction { output, input };
  /// Fills an output's samples, or reads an input's. It is called on a thread of the device.
  using Callback = std::function<void(std::span<std::int16_t> samples)>;

  /// An empty name stands for the system's default. Throws std::runtime_error with the cause.
  AudioDevice(Direction direction, const std::string& name, Callback callback);
  ~AudioDevice();
  AudioDevice(const AudioDevice&) = delete;
  AudioDevice& operator=(const AudioDevice&) = delete;

  /// False once it has been unplugged.
  bool works() const;

  static std::vector<std::string> input_names();

 private:
  /// SDL's audio system, which starts only when it is needed.
  struct System {
    System();
    ~System();
    System(const System&) = delete;
    System& operator=(const System&) = delete;
  };

  System system_;
  Callback callback_;
  std::uint32_t id_ = 0;
};

}  // namespace motes
