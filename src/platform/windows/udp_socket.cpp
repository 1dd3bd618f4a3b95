#include "platform/udp_socket.hpp"

#include <winsock2.h>
#include <ws2tcpip.h>

#include <stdexcept>

#include "platform/windows/win32.hpp"

namespace motes {
namespace {

[[noreturn]] void throw_socket_error(int code = WSAGetLastError()) {
  // Windows' own words for this are "Only one usage of each socket address is normally permitted".
  if (code == WSAEADDRINUSE) throw std::runtime_error("Address already in use");
  throw_windows_error(static_cast<DWORD>(code));
}

}  // namespace

struct UdpSocket::Handle {
  Handle() {
    WSADATA ignored;
    if (const int error = WSAStartup(MAKEWORD(2, 2), &ignored)) throw_socket_error(error);
  }
  ~Handle() {
    if (socket != INVALID_SOCKET) closesocket(socket);
    WSACleanup();
  }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  SOCKET socket = INVALID_SOCKET;
};

UdpSocket::UdpSocket(const std::string& host, std::uint16_t port)
    : handle_(std::make_unique<Handle>()) {
  ADDRINFOW wanted{};
  // Nearly all senders use IPv4, also for a name like localhost.
  wanted.ai_family = host.find(':') == std::string::npos ? AF_INET : AF_INET6;
  wanted.ai_socktype = SOCK_DGRAM;
  ADDRINFOW* found = nullptr;
  if (const int error =
          GetAddrInfoW(to_utf16(host).c_str(), std::to_wstring(port).c_str(), &wanted, &found))
    throw_socket_error(error);
  const std::unique_ptr<ADDRINFOW, decltype(&FreeAddrInfoW)> owner(found, FreeAddrInfoW);
  handle_->socket = WSASocketW(found->ai_family, SOCK_DGRAM, 0, nullptr, 0,
                               WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
  if (handle_->socket == INVALID_SOCKET ||
      bind(handle_->socket, found->ai_addr, static_cast<int>(found->ai_addrlen)) != 0)
    throw_socket_error();
}

UdpSocket::~UdpSocket() = default;

std::uint16_t UdpSocket::port() const {
  sockaddr_in6 address{};  // An IPv4 address has its port in the same place.
  int size = sizeof address;
  getsockname(handle_->socket, reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin6_port);
}

std::size_t UdpSocket::receive(std::span<std::uint8_t> buffer, std::chrono::milliseconds timeout) {
  WSAPOLLFD readable{.fd = handle_->socket, .events = POLLRDNORM, .revents = 0};
  if (WSAPoll(&readable, 1, static_cast<int>(timeout.count())) <= 0) return 0;
  const int size =
      recv(readable.fd, reinterpret_cast<char*>(buffer.data()), static_cast<int>(buffer.size()), 0);
  return size > 0 ? static_cast<std::size_t>(size) : 0;
}

}  // namespace motes
