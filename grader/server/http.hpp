// An HTTP server on this machine's loopback addresses. Only http.cpp knows libmicrohttpd.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "base/text.hpp"
#include "base/units.hpp"

namespace grader::server {

struct Request {
  std::string method{}, path{};
  std::map<std::string, std::string> headers{};  // by their names in lower case
  std::string body{};

  std::string header(const std::string& name) const;  // empty if it has none
};

struct Response {
  unsigned status = 200;
  std::string text{};
};

struct Routes {
  Bytes most_body{};
  // Asked before the body is read. A response ends the request.
  std::function<std::optional<Response>(const Request&)> screen{};
  // May throw, which gives status 500. No two calls run at once.
  std::function<Response(const Request&)> answer{};
};

// It serves from threads of its own until it is destroyed.
class HttpServer {
 public:
  // Null if the port is taken; 0 takes any that is free. Throws InputError for another obstacle.
  static std::unique_ptr<HttpServer> on_loopback(std::uint16_t port, Routes routes);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  std::uint16_t port() const { return port_; }

  struct Service;

 private:
  HttpServer(std::uint16_t port, std::unique_ptr<Service> service);

  std::uint16_t port_;
  std::unique_ptr<Service> service_;
};

}  // namespace grader::server
