// Where a server listens.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/fd.hpp"

namespace grader::server {

struct Address {
  std::string host = "localhost";  // or an IP address, without brackets
  std::uint16_t port = 0;          // 0 takes any that is free

  // "HOST:PORT", "[::1]:PORT" or "PORT". Throws InputError.
  static Address parse(const std::string& text);

  bool is_loopback() const;
  bool is_every_address() const { return host == "0.0.0.0" || host == "::"; }
  std::string text() const;
  // Sockets that listen, or none if the port is taken. Gives `port` its number. Throws InputError.
  std::vector<Fd> listen();
};

bool is_ip_address(const std::string& host);
// Of a Host header or a URL's authority: in lower case, and without the port or brackets.
std::string host_part(const std::string& authority);

}  // namespace grader::server
