#include "live/midi.hpp"

#include <RtMidi.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace motes {
namespace {

constexpr unsigned control_change = 0xB0;
constexpr unsigned status_without_channel = 0xF0;
constexpr unsigned max_data_byte = 127;
const char* const client_name = "Motes";

class SystemMidiPorts final : public MidiPorts {
 public:
  std::vector<std::string> names() override {
    std::vector<std::string> names;
    for (unsigned port = 0, count = lister_.getPortCount(); port < count; ++port) {
      // A port that has left in the meantime has no name.
      if (std::string name = lister_.getPortName(port); !name.empty())
        names.push_back(std::move(name));
    }
    return names;
  }

  std::shared_ptr<void> open(const std::string& name, Receiver receiver) override try {
    const auto port = std::make_shared<OpenPort>(std::move(receiver), lister_.getCurrentApi());
    for (unsigned number = 0; number < port->input.getPortCount(); ++number) {
      if (port->input.getPortName(number) != name) continue;
      port->input.openPort(number, client_name);
      return port;
    }
    throw std::runtime_error("it has been unplugged");
  } catch (const RtMidiError& error) {
    throw std::runtime_error(error.getMessage());
  }

 private:
  struct OpenPort {
    OpenPort(Receiver to, RtMidi::Api api) : receiver(std::move(to)), input(api, client_name) {
      input.setCallback([](double, std::vector<unsigned char>* message,
                           void* target) { (*static_cast<Receiver*>(target))(*message); },
                        &receiver);
    }

    Receiver receiver;
    RtMidiIn input;
  };

  RtMidiIn lister_{RtMidi::UNSPECIFIED, client_name};
};

}  // namespace

std::unique_ptr<MidiPorts> MidiPorts::of_system() try {
  return std::make_unique<SystemMidiPorts>();
} catch (const RtMidiError& error) {
  throw std::runtime_error("This computer has no MIDI system that answers (" + error.getMessage() +
                           ")");
}

MidiInput::Changes MidiInput::look_for_devices() {
  const std::vector<std::string> names = ports_->names();
  Changes changes;
  std::erase_if(open_, [&](const auto& port) {
    if (std::ranges::count(names, port.first) > 0) return false;
    changes.disconnected.push_back(port.first);
    return true;
  });
  for (const std::string& name : names) {
    if (open_.contains(name)) continue;
    try {
      open_.emplace(name, ports_->open(name, [this](auto message) { receive(message); }));
      changes.connected.push_back(name);
    } catch (const std::runtime_error&) {
      continue;  // Another program may have it for now.
    }
  }
  return changes;
}

std::vector<std::string> MidiInput::devices() const {
  std::vector<std::string> names;
  names.reserve(open_.size());
  for (const auto& port : open_) names.push_back(port.first);
  return names;
}

void MidiInput::receive(std::span<const std::uint8_t> message) {
  if (message.size() != 3 || (message[0] & status_without_channel) != control_change ||
      message[1] > max_data_byte || message[2] > max_data_byte)
    return;
  const std::lock_guard lock(mutex_);
  if (moves_.empty() && on_move_) on_move_();
  moves_[message[1]] = message[2];
}

ControllerMoves MidiInput::take_moves() {
  const std::lock_guard lock(mutex_);
  return std::exchange(moves_, {});
}

}  // namespace motes
