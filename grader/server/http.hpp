// An HTTP server. Only http.cpp knows libmicrohttpd.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "base/text.hpp"
#include "base/units.hpp"
#include "server/address.hpp"

namespace grader::server {

struct FormPart {
  std::string name{}, value{};
  std::optional<std::string> filename{};
};

struct Request {
  std::string method{}, path{};
  std::map<std::string, std::string> headers{};  // by their names in lower case
  std::map<std::string, std::string> cookies{};
  std::vector<FormPart> form{};
  std::string body{};  // unless it is a form

  // These are empty if it has none.
  std::string header(const std::string& name) const;
  std::string field(const std::string& name) const;
  Bytes declared_size() const;
};

struct Response {
  unsigned status = 200;
  std::string text{};
  std::string type = "text/plain; charset=utf-8";
  std::map<std::string, std::string> headers{};
  std::shared_ptr<const Fd> file{};  // instead of `text`
};

// Each connection has its own thread, which calls these.
struct Routes {
  Bytes most_body{};
  // Asked before the body is read. A response ends the request.
  std::function<std::optional<Response>(const Request&)> screen{};
  // May throw, which gives status 500.
  std::function<Response(const Request&)> answer{};
};

// In PEM. Both are empty for plain HTTP.
struct Tls {
  std::string certificate{}, key{};
};

// It serves from threads of its own until it is destroyed.
class HttpServer {
 public:
  // The sockets are from Address::listen. Throws InputError for a bad certificate or key.
  HttpServer(std::vector<Fd> sockets, Routes routes, Tls tls = {});
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  struct Service;

 private:
  std::unique_ptr<Service> service_;
};

// With every byte but letters, digits and "-._~" as %XX.
std::string url_encoded(std::string_view text);
std::string url_decoded(std::string text);

}  // namespace grader::server
