#include <fmt/format.h>

#include "cli/command_json.hpp"
#include "cli/session.hpp"

namespace grader::cli {
namespace {

ExitCode run_cache(Session& session) {
  engine::Cache cache(session.options().cache_folder);
  const auto before = cache.usage();
  const bool clearing = session.arguments.has("--clear");
  if (clearing && before.entries > 0) cache.clear();
  const auto now = clearing ? cache.usage() : before;
  if (clearing && now.entries > 0) {
    throw JudgeError("cannot clear " + cache.folder().string() + "; check its permissions");
  }
  session.print(session.json ? cache_json(cache.folder(), now.entries, now.size)
                             : fmt::format("{}: {}{} in {}\n", printable(cache.folder().native()),
                                           clearing ? "removed " : "", to_string(before.size),
                                           count_of(before.entries, "item")));
  return kSuccess;
}

}  // namespace

Command cache_command() {
  return {"cache",
          "Show the cache's place and size, or clear it",
          "grader cache --clear",
          {{Parameter::Flag, "--clear", "", "Remove every compiled program and generated test"}},
          run_cache};
}

}  // namespace grader::cli
