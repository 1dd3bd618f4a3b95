#pragma once

#include <atomic>
#include <optional>
#include <thread>

#include "live/midi.hpp"
#include "motes/params.hpp"
#include "platform/udp_socket.hpp"

namespace motes {

/// Where to listen for Open Sound Control.
struct OscAddress {
  std::string host = "127.0.0.1";
  std::uint16_t port = 0;  ///< 0 lets the system choose.

  /// From `[HOST:]PORT`. Throws InputError.
  static OscAddress parse(const std::string& text);
};

/// What messages have asked for. Only the latest wish of each kind counts, so a flood takes no more
/// room than a trickle.
struct OscRequests {
  static constexpr std::size_t max_settings = 256;

  std::optional<std::string> preset{};
  std::vector<Change> settings{};  ///< They came after the preset. Nothing has checked them yet.
  ControllerMoves controllers{};
  bool restarts = false;
  std::optional<bool> paused{};
  bool toggles_pause = false;  ///< After `paused`.

  /// Adds what a packet asks for, be it a message or a bundle. What is malformed or unknown is
  /// dropped.
  void read(std::span<const std::uint8_t> packet);
  bool empty() const;
};

/// The value that a message's arguments mean for a parameter. A controller cannot know the limits,
/// so a number is brought within them. Throws InputError if it is of the wrong kind.
Value osc_value_for(const Param& param, const Value& sent);

/// Receives OSC packets over UDP, on a thread of its own.
class OscServer {
 public:
  /// `on_request` is called on that thread when there is something to take. Throws
  /// std::runtime_error if the address cannot be used.
  OscServer(const OscAddress& address, std::function<void()> on_request);
  ~OscServer();
  OscServer(const OscServer&) = delete;
  OscServer& operator=(const OscServer&) = delete;

  std::uint16_t port() const { return socket_.port(); }
  OscRequests take_requests();

 private:
  void listen();

  UdpSocket socket_;
  std::function<void()> on_request_;
  std::mutex mutex_;
  OscRequests requests_;
  std::atomic<bool> closing_ = false;
  std::thread thread_;
};

}  // namespace motes
