#include <fmt/format.h>

#include "base/interrupt.hpp"
#include "cli/command_json.hpp"
#include "cli/served.hpp"
#include "cli/user_settings.hpp"
#include "server/companion_inbox.hpp"

namespace grader::cli {
namespace {

std::string arrival_text(const server::Arrival& arrival, const Style& style) {
  const auto& [settings, samples, folder, source, is_new] = arrival;
  Strings facts{count_of(samples, "sample")};
  if (settings.rules.time) facts.push_back(to_string(*settings.rules.time));
  if (settings.rules.memory) facts.push_back(to_string(*settings.rules.memory));
  if (settings.is_interactive) facts.emplace_back("interactive");
  return fmt::format(
      "{}: {}\n  {} {}\n", style.bold(printable(settings.title)), join(facts, ", "),
      is_new ? "Saved in" : "Already in",
      printable(folder.native()) +
          (source.empty() ? "" : "; next: grader watch " + printable(shell_word(source.native()))));
}

std::vector<Fd> start_listening(const Arguments& arguments, server::Address& address) {
  const auto given = count_in(arguments, "--port", 0, UINT16_MAX);
  for (const auto usual : server::kCompanionPorts) {
    address.port = given.value_or(usual);
    if (auto sockets = address.listen(); !sockets.empty()) return sockets;
    if (given)
      throw InputError(fmt::format("--port: {} is taken", *given),
                       "stop the program that listens there, or choose another");
  }
  throw InputError("all the ports that Competitive Companion tries are taken",
                   "give --port N, and add N to the extension's custom ports");
}

}  // namespace

ExitCode run_listen(Session& session) {
  const auto& arguments = session.arguments;
  const server::Inbox inbox{
      arguments.has("DIR") ? arguments.at("DIR") : ".",
      arguments.has("--template") ? fs::path(arguments.at("--template")) : configured_template()};
  if (!inbox.source_template.empty())
    read_user_file(inbox.source_template, "template", engine::Source::kMaxFileSize);
  std::error_code error;
  fs::create_directories(inbox.folder, error);
  if (error || ::access(inbox.folder.c_str(), W_OK) != 0)
    throw InputError(inbox.folder.string() + ": cannot write in this folder", "name another one");

  const auto on_arrival = [&](const server::Arrival& arrival) {
    session.print(session.json ? event_json("received", {{"title", arrival.settings.title},
                                                         {"url", arrival.settings.url},
                                                         {"folder", arrival.folder},
                                                         {"source", arrival.source}})
                               : arrival_text(arrival, session.style));
  };
  // A page that keeps trying must not fill the terminal.
  std::string last;
  const auto on_refusal = [&](const std::string& why) {
    if (std::exchange(last, why) != why)
      session.tell("grader: refused a request: " + printable(why) + "\n");
  };
  server::Address address;
  const server::HttpServer http(start_listening(arguments, address),
                                inbox.routes(on_arrival, on_refusal));
  const auto port = std::to_string(address.port);
  if (session.json)
    session.print(
        event_json("listening", {{"address", "localhost:" + port}, {"folder", inbox.folder}}));
  session.tell(
      fmt::format("Listening on localhost:{}. Open a problem or a contest, and click the "
                  "extension's plus. Ctrl-C stops.\n",
                  port));
  while (true) wait_readable(-1);
}

}  // namespace grader::cli
