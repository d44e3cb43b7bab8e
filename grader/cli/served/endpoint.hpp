// Where `serve` listens, and the address that its links have.
#pragma once

#include "cli/command.hpp"
#include "server/http.hpp"

namespace grader::cli {

struct Endpoint {
  // Throws InputError, also for an address that would send tokens over a network in the clear.
  explicit Endpoint(const Arguments& arguments);

  // With `any_port`, a free one is taken if the default one is not. Throws InputError.
  std::vector<Fd> listen(bool any_port);
  std::string url() const;

  server::Address address{"127.0.0.1", 8080};
  server::Tls tls;
  std::optional<std::string> given_url;
};

}  // namespace grader::cli
