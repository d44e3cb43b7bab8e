#include "cli/served/endpoint.hpp"

#include <fmt/format.h>

#include "base/host.hpp"
#include "base/pattern.hpp"

namespace grader::cli {
namespace {

std::string parse_site_url(const std::string& text) {
  static const Pattern plain("^(https?://([a-z0-9._-]+|\\[[0-9a-f:]+\\])(:[0-9]{1,5})?)/?$");
  const auto parts = plain.find(lower(text));
  if (parts && !contains(text, "\n")) return parts->at(1);
  throw InputError(quote(text) + " is not a site's address",
                   "write it without a path, as https://judge.example.edu");
}

}  // namespace

Endpoint::Endpoint(const Arguments& arguments)
    : given_url(arguments.parsed("--url", parse_site_url)) {
  address = arguments.parsed("--listen", server::Address::parse).value_or(address);
  if (arguments.has("--tls-cert") != arguments.has("--tls-key"))
    throw InputError("TLS needs both --tls-cert FILE and --tls-key FILE");
  if (arguments.has("--tls-cert")) {
    tls.certificate =
        read_user_file(arguments.at("--tls-cert"), "certificate", mebibytes(1)).view();
    tls.key = read_user_file(arguments.at("--tls-key"), "key", mebibytes(1)).view();
    if (tls.key.empty())
      throw InputError(arguments.at("--tls-key") + " is empty", "give the key in PEM");
  } else if (!address.is_loopback() && !arguments.has("--allow-eavesdropping")) {
    throw InputError(
        "on " + address.text() + " without TLS, others on the network could read links and code",
        "give --tls-cert and --tls-key, or listen on 127.0.0.1 behind a proxy that has TLS, or "
        "accept the risk with --allow-eavesdropping");
  }
}

std::vector<Fd> Endpoint::listen(bool any_port) {
  auto sockets = address.listen();
  if (sockets.empty() && any_port) {
    address.port = 0;
    sockets = address.listen();
  }
  if (sockets.empty())
    throw InputError(address.text() + " is taken",
                     "stop the program that listens there, or choose another with --listen");
  return sockets;
}

std::string Endpoint::url() const {
  return given_url.value_or((tls.key.empty() ? "http://" : "https://") +
                            (address.is_every_address()
                                 ? fmt::format("{}:{}", lower(host_name()), address.port)
                                 : address.text()));
}

}  // namespace grader::cli
