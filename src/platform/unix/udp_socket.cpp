#include "platform/udp_socket.hpp"

#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include "platform/unix/descriptor.hpp"

namespace motes {

struct UdpSocket::Handle {
  Descriptor socket;
};

UdpSocket::UdpSocket(const std::string& host, std::uint16_t port)
    : handle_(std::make_unique<Handle>()) {
  addrinfo wanted{};
  // Nearly all senders use IPv4, also for a name like localhost.
  wanted.ai_family = host.find(':') == std::string::npos ? AF_INET : AF_INET6;
  wanted.ai_socktype = SOCK_DGRAM;
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &found))
    throw std::runtime_error(gai_strerror(error));
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);
  handle_->socket.reset(socket(found->ai_family, SOCK_DGRAM | close_on_exec, 0));
  if (handle_->socket.get() < 0 ||
      bind(handle_->socket.get(), found->ai_addr, found->ai_addrlen) != 0)
    throw_system_error();
}

UdpSocket::~UdpSocket() = default;

std::uint16_t UdpSocket::port() const {
  sockaddr_in6 address{};  // An IPv4 address has its port in the same place.
  socklen_t size = sizeof address;
  getsockname(handle_->socket.get(), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin6_port);
}

std::size_t UdpSocket::receive(std::span<std::uint8_t> buffer, std::chrono::milliseconds timeout) {
  pollfd readable{.fd = handle_->socket.get(), .events = POLLIN, .revents = 0};
  if (poll(&readable, 1, static_cast<int>(timeout.count())) <= 0) return 0;
  const ssize_t size = recv(readable.fd, buffer.data(), buffer.size(), MSG_DONTWAIT);
  return size > 0 ? static_cast<std::size_t>(size) : 0;
}

}  // namespace motes
