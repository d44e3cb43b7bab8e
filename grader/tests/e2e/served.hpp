// A running `grader serve`, and a small HTTP client for a loopback port.
#pragma once

#include <memory>

#include "tests/e2e/scene.hpp"

namespace grader::e2e {

using Headers = std::map<std::string, std::string>;

struct Reply {
  int status = 0;  // 0 if none came
  std::string head, body;

  Json json() const;
  std::string header(const std::string& name) const;  // as the server spells it
};
std::ostream& operator<<(std::ostream& stream, const Reply& reply);

// Empty if nothing listens there.
Fd connect_to(std::uint16_t port);
// `headers` replace the usual ones.
Reply send_http(std::uint16_t port, const std::string& method, const std::string& path,
                Headers headers = {}, const std::string& body = {});

struct Part {
  std::string name, value, filename{};
};
inline constexpr const char* kMultipart = "multipart/form-data; boundary=7d1f0c9e";
std::string multipart(const std::vector<Part>& parts);

// It keeps its files in course/. People are named as in the roster, and "" is nobody.
class Served {
 public:
  // `command` is whole but for --data, --listen and --json. Throws if the server does not start.
  Served(Strings command, Launch launch);

  // After SIGKILL, on the same port.
  void restart();
  void read_links();

  Running& process() { return *running_; }
  std::uint16_t port() const { return port_; }
  std::string url() const;
  const std::string& token(const std::string& who) const { return tokens_.at(who); }

  Reply get(const std::string& who, const std::string& path) const;
  Reply post(const std::string& who, const std::string& path,
             const std::vector<Part>& parts = {}) const;
  // Through the API. `where` is "ASSIGNMENT/problems/PROBLEM".
  Reply submit(const std::string& who, const std::string& where, const std::string& filename,
               const std::string& source) const;
  // Waits for the verdict, or with `is_final` for the feedback too.
  Json result(const std::string& who, const Json& id, bool is_final = false) const;

 private:
  Headers headers_of(const std::string& who) const;

  Strings command_;
  Launch launch_;
  std::unique_ptr<Running> running_;
  std::uint16_t port_ = 0;
  std::map<std::string, std::string> tokens_;
};

}  // namespace grader::e2e
