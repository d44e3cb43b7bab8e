// The online judge's pages and API.
#pragma once

#include "server/judging.hpp"
#include "server/rate_limit.hpp"

namespace grader::server {

struct Site {
  engine::Engine& engine;
  Database& database;
  const Catalogue& catalogue;
  Judging& judging;
  fs::path database_file{};
  std::string url{};  // as people reach it, with no slash at the end
  bool has_tls = false;
  // Each POST costs one, and one more for each MiB.
  RateLimit posts{40, std::chrono::seconds(1)};
};

// The site must outlive them.
Routes routes_of(Site& site);

}  // namespace grader::server
