#pragma once

#include <set>

#include "live/midi.hpp"

namespace motes::test {

/// MIDI devices that a test plugs in, turns and unplugs.
class FakeMidi final : public MidiPorts {
 public:
  std::set<std::string> plugged_in;

  /// It gets lost unless the device has been opened.
  void send(const std::string& device, const std::vector<std::uint8_t>& message) {
    if (const auto receiver = receivers_[device].lock()) (*receiver)(message);
  }

  std::vector<std::string> names() override { return {plugged_in.begin(), plugged_in.end()}; }
  std::shared_ptr<void> open(const std::string& name, Receiver receiver) override {
    auto port = std::make_shared<Receiver>(std::move(receiver));
    receivers_[name] = port;
    return port;
  }

 private:
  std::map<std::string, std::weak_ptr<Receiver>> receivers_;
};

}  // namespace motes::test
