#include "problem/tools.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <set>

#include "model/ending.hpp"
#include "problem/problem.hpp"
#include "sandbox/host_fault.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;

std::string last_words(const Program& tool, const Evidence& run) {
  const auto errors = tool.with_own_names(trim(run.errors));
  constexpr std::size_t kShown = 600;
  const auto skipped = cut(errors, errors.size() - std::min(errors.size(), kShown)).size();
  return printable(errors.substr(skipped), true);
}

}  // namespace

void fail_tool(const Program& tool, std::string_view role, const Strings& arguments,
               const Evidence& run, const Limits& limits, const Sandbox& sandbox) {
  const auto fault = host_fault(run, limits, sandbox.scratch());
  const auto said = last_words(tool, run);
  const auto message = fmt::format(
      "the {} {}{}{} failed: {}{}{}", role, tool.name(), arguments.empty() ? "" : " ",
      join(arguments, " "), describe_ending(run, limits) + (fault.empty() ? "" : "; " + fault),
      said.empty() ? "" : "\n", said);
  if (!fault.empty()) throw HostError(message);
  throw JudgeError(message);
}

Limits tool_limits(const Limits& problem) {
  return {.cpu = std::max<Duration>(30s, problem.cpu * 5),
          .memory = std::max(gibibytes(2), problem.memory),
          .output = Problem::kMaxTestSize};
}

Contents run_tool(const Program& tool, std::string_view role, Sandbox& sandbox,
                  const Limits& limits, std::string_view input, const Strings& arguments,
                  const RunHooks& hooks) {
  auto run = tool.run(sandbox, limits, input, arguments, hooks);
  if (!run.evidence.succeeded()) fail_tool(tool, role, arguments, run.evidence, limits, sandbox);
  return std::move(run.output);
}

std::vector<fs::path> generators_of(const Problem& problem) {
  std::set<fs::path> paths;
  for (const auto& call : problem.stress) paths.insert(call.program);
  for (const auto& test : problem.tests) {
    if (test.generator) paths.insert(test.generator->program);
  }
  return {paths.begin(), paths.end()};
}

}  // namespace grader
