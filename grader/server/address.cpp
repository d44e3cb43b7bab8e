#include "server/address.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <netdb.h>

#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace grader::server {
namespace {

// Empty, with errno, if it cannot be had. Gives `port` its number if that was 0.
Fd listen_on(const std::string& host, std::uint16_t& port) {
  addrinfo hints{};
  hints.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV;
  addrinfo* found = nullptr;
  errno = EADDRNOTAVAIL;
  if (::getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found) != 0) return {};
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> place(found, ::freeaddrinfo);
  Fd socket(::socket(place->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  const int on = 1;
  if (!socket || ::setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
      ::bind(socket.get(), place->ai_addr, place->ai_addrlen) != 0 ||
      ::listen(socket.get(), SOMAXCONN) != 0 ||
      ::getsockname(socket.get(), place->ai_addr, &place->ai_addrlen) != 0) {
    const int error = errno;
    socket.reset();
    errno = error;
    return socket;
  }
  // Both families keep the port in the same place.
  port = ntohs(reinterpret_cast<const sockaddr_in*>(place->ai_addr)->sin_port);
  return socket;
}

}  // namespace

bool is_ip_address(const std::string& host) {
  in6_addr parsed{};
  return !contains(host, std::string_view("\0", 1)) &&
         (::inet_pton(AF_INET, host.c_str(), &parsed) == 1 ||
          ::inet_pton(AF_INET6, host.c_str(), &parsed) == 1);
}

std::string host_part(const std::string& authority) {
  return lower(authority.starts_with('[') ? authority.substr(1, authority.find(']') - 1)
                                          : authority.substr(0, authority.find(':')));
}

Address Address::parse(const std::string& text) {
  const auto port = parse_integer<std::uint16_t>(text.substr(text.rfind(':') + 1));
  Address address{is_number(text) ? "127.0.0.1" : host_part(text)};
  if (port && (address.host == "localhost" || is_ip_address(address.host))) {
    address.port = *port;
    return address;
  }
  throw InputError(quote(text) + " is no address with a port",
                   "write it as 127.0.0.1:8080, 0.0.0.0:8443 or [::]:8443");
}

bool Address::is_loopback() const {
  return host == "localhost" || host == "::1" || (host.starts_with("127.") && is_ip_address(host));
}

std::string Address::text() const {
  return fmt::format("{}:{}", contains(host, ":") ? "[" + host + "]" : host, port);
}

std::vector<Fd> Address::listen() {
  std::vector<Fd> sockets;
  // A browser may try either address for "localhost". Many hosts have no IPv6.
  for (const auto& each : host == "localhost" ? Strings{"127.0.0.1", "::1"} : Strings{host}) {
    auto socket = listen_on(each, port);
    if (!socket && errno == EADDRINUSE) return {};
    if (!socket && sockets.empty())
      throw InputError(fmt::format("cannot listen on {}: {}", text(), errno_text(errno)),
                       "choose a port above 1023, and an address that this machine has");
    if (socket) sockets.push_back(std::move(socket));
  }
  return sockets;
}

}  // namespace grader::server
