#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

namespace motes {

/// The computer's MIDI inputs. Tests put their own in its place.
class MidiPorts {
 public:
  /// It may be called on any thread.
  using Receiver = std::function<void(std::span<const std::uint8_t> message)>;

  virtual ~MidiPorts() = default;

  virtual std::vector<std::string> names() = 0;
  /// The port stays open for as long as the result lives. Throws std::runtime_error.
  virtual std::shared_ptr<void> open(const std::string& name, Receiver receiver) = 0;

  /// Throws std::runtime_error if the computer has no MIDI system.
  static std::unique_ptr<MidiPorts> of_system();
};

/// The position of each controller that has moved, from 0 to 127, by its number.
using ControllerMoves = std::map<std::uint8_t, std::uint8_t>;

/// Listens to the knobs and faders of every MIDI device, on every channel.
class MidiInput {
 public:
  /// `on_move` is called on another thread when there is something to take.
  MidiInput(std::unique_ptr<MidiPorts> ports, std::function<void()> on_move)
      : on_move_(std::move(on_move)), ports_(std::move(ports)) {}

  /// The names of the devices that have come and gone.
  struct Changes {
    std::vector<std::string> connected;
    std::vector<std::string> disconnected;
  };
  /// Opens the devices that are new, and lets go of those that have left.
  Changes look_for_devices();
  std::vector<std::string> devices() const;

  /// What has moved since the last call.
  ControllerMoves take_moves();

 private:
  void receive(std::span<const std::uint8_t> message);

  std::function<void()> on_move_;
  std::mutex mutex_;
  ControllerMoves moves_;
  std::unique_ptr<MidiPorts> ports_;
  std::map<std::string, std::shared_ptr<void>> open_;  ///< Last, since their threads use the rest.
};

}  // namespace motes
