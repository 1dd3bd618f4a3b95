#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace motes {

/// Receives datagrams at one address of this computer. It never sends any.
class UdpSocket {
 public:
  /// `host` is a name or an IP address. Port 0 lets the system choose. Throws std::runtime_error
  /// with the cause.
  UdpSocket(const std::string& host, std::uint16_t port);
  ~UdpSocket();
  UdpSocket(const UdpSocket&) = delete;
  UdpSocket& operator=(const UdpSocket&) = delete;

  std::uint16_t port() const;
  /// Waits for a datagram, and returns its size; 0 if none came in time.
  std::size_t receive(std::span<std::uint8_t> buffer, std::chrono::milliseconds timeout);

 private:
  struct Handle;

  std::unique_ptr<Handle> handle_;
};

}  // namespace motes
