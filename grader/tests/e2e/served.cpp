#include "tests/e2e/served.hpp"

#include <fmt/format.h>
#include <netinet/in.h>

#include <array>
#include <nlohmann/json.hpp>
#include <thread>

namespace grader::e2e {

Json Reply::json() const { return Json::parse(body); }

std::string Reply::header(const std::string& name) const {
  for (const auto line : split_lines(head)) {
    if (line.starts_with(name + ":")) return std::string(trim(line.substr(name.size() + 1)));
  }
  return {};
}

std::ostream& operator<<(std::ostream& stream, const Reply& reply) {
  return stream << reply.head << "\n\n" << cut(reply.body, 3000);
}

Fd connect_to(std::uint16_t port) {
  Fd socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in place{.sin_family = AF_INET,
                          .sin_port = htons(port),
                          .sin_addr = {htonl(INADDR_LOOPBACK)},
                          .sin_zero = {}};
  const timeval patience{120, 0};
  ::setsockopt(socket.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  if (::connect(socket.get(), reinterpret_cast<const sockaddr*>(&place), sizeof place) != 0)
    socket.reset();
  return socket;
}

Reply send_http(std::uint16_t port, const std::string& method, const std::string& path,
                Headers headers, const std::string& body) {
  headers.insert({{"Host", fmt::format("127.0.0.1:{}", port)}, {"Connection", "close"}});
  if (!headers.contains("Transfer-Encoding"))
    headers.emplace("Content-Length", std::to_string(body.size()));
  auto request = fmt::format("{} {} HTTP/1.1\r\n", method, path);
  for (const auto& [name, value] : headers) request += fmt::format("{}: {}\r\n", name, value);
  request += "\r\n" + body;
  const Fd socket = connect_to(port);
  ::send(socket.get(), request.data(), request.size(), MSG_NOSIGNAL);
  std::string text;
  std::array<char, 16'384> block{};
  for (ssize_t got = 0; (got = ::recv(socket.get(), block.data(), block.size(), 0)) > 0;)
    text.append(block.data(), got);
  const auto end = text.find("\r\n\r\n");
  if (end == std::string::npos) return {};
  return {std::stoi(text.substr(9)), text.substr(0, end), text.substr(end + 4)};
}

std::string multipart(const std::vector<Part>& parts) {
  std::string body;
  for (const auto& [name, value, filename] : parts) {
    body += fmt::format("--7d1f0c9e\r\nContent-Disposition: form-data; name=\"{}\"{}\r\n\r\n{}\r\n",
                        name, filename.empty() ? "" : "; filename=\"" + filename + "\"", value);
  }
  return parts.empty() ? "" : body + "--7d1f0c9e--\r\n";
}

Served::Served(Strings command, Launch launch)
    : command_(std::move(command)), launch_(std::move(launch)) {
  restart();
  read_links();
}

void Served::restart() {
  running_.reset();
  auto command = command_;
  if (!contains(command, "--json")) command.emplace_back("--json");
  command.insert(command.end(),
                 {"--data", "course", "--listen", fmt::format("127.0.0.1:{}", port_)});
  running_ = std::make_unique<Running>(command, launch_);
  wait_until([&] { return running_->out_so_far().ends_with('\n'); });
  const auto said = Json::parse(running_->out_so_far(), nullptr, false);
  if (!said.contains("serving"))
    throw std::runtime_error("the server says: " + running_->err_so_far());
  const std::string address = said["serving"]["url"];
  if (port_ == 0) port_ = std::stoi(address.substr(address.rfind(':') + 1));
}

void Served::read_links() {
  const auto file = read_own_file(launch_.folder / "course/links.csv");
  for (const auto line : split_lines(file ? file->view() : ""))
    tokens_[std::string(line.substr(0, line.find(',')))] = trim(line.substr(line.rfind('/') + 1));
}

std::string Served::url() const { return fmt::format("http://127.0.0.1:{}", port_); }

Headers Served::headers_of(const std::string& who) const {
  return who.empty() ? Headers() : Headers{{"Authorization", "Bearer " + token(who)}};
}

Reply Served::get(const std::string& who, const std::string& path) const {
  return send_http(port_, "GET", path, headers_of(who));
}

Reply Served::post(const std::string& who, const std::string& path,
                   const std::vector<Part>& parts) const {
  auto headers = headers_of(who);
  headers["Content-Type"] = kMultipart;
  return send_http(port_, "POST", path, headers, multipart(parts));
}

Reply Served::submit(const std::string& who, const std::string& where, const std::string& filename,
                     const std::string& source) const {
  return post(who, "/api/assignments/" + where + "/submissions", {{"file", source, filename}});
}

Json Served::result(const std::string& who, const Json& id, bool is_final) const {
  const auto start = Clock::now();
  while (since(start) < std::chrono::minutes(8)) {
    auto seen = get(who, "/api/submissions/" + id.dump()).json();
    if (seen.at("status") == "done" && (!is_final || seen.at("is_final"))) return seen;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  throw std::runtime_error("no verdict came for submission " + id.dump());
}

}  // namespace grader::e2e
