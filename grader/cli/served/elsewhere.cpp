// What grader has in place of the commands of grader-server.
#include <unistd.h>

#include "base/host.hpp"
#include "cli/served.hpp"

namespace grader::cli {

namespace {

ExitCode run_elsewhere(const Session& session) {
  const std::string server = executable_folder() / "grader-server";
  std::vector<const char*> words{server.c_str()};
  for (const auto& word : session.arguments.words) words.push_back(word.c_str());
  words.push_back(nullptr);
  ::execv(server.c_str(), const_cast<char* const*>(words.data()));
  throw HostError("cannot start " + server + ": " + errno_text(errno),
                  "it is built with grader and must stay beside it");
}

}  // namespace

ExitCode run_listen(Session& session) { return run_elsewhere(session); }
ExitCode run_serve(Session& session) { return run_elsewhere(session); }

}  // namespace grader::cli
