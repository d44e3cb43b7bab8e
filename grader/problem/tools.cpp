#include "problem/tools.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <set>

#include "engine/ending.hpp"
#include "engine/sandbox/host_fault.hpp"
#include "problem/scripts.hpp"
#include "problem/spec.hpp"

namespace grader::problem {
namespace {

using namespace std::chrono_literals;

std::string last_words(const engine::Program& tool, const engine::RunStats& run) {
  const auto errors = tool.with_own_names(trim(run.errors));
  constexpr std::size_t kShown = 600;
  const auto skipped = cut(errors, errors.size() - std::min(errors.size(), kShown)).size();
  return printable(errors.substr(skipped), true);
}

}  // namespace

void fail_tool(const engine::Program& tool, std::string_view role, const Strings& arguments,
               const engine::RunStats& run, const engine::Limits& limits,
               const engine::Sandbox& sandbox) {
  const auto fault = engine::host_fault(run, limits, sandbox.scratch());
  const auto said = last_words(tool, run);
  const auto message =
      fmt::format("the {} {}{}{} failed: {}{}{}", role, tool.name(), arguments.empty() ? "" : " ",
                  join(arguments, " "),
                  engine::describe_ending(run, limits) + (fault.empty() ? "" : "; " + fault),
                  said.empty() ? "" : "\n", said);
  if (!fault.empty()) throw HostError(message);
  throw JudgeError(message);
}

submission::SourceOptions tool_options(const ProblemSpec& problem,
                                       const std::vector<fs::path>& include_path) {
  submission::SourceOptions options{.include_path = problem.include_path,
                                    .trusted = true,
                                    .encoding = problem.encoding,
                                    .fence = problem.fence,
                                    .generated = problem.generated_headers};
  options.include_path.insert(options.include_path.end(), include_path.begin(), include_path.end());
  return options;
}

engine::Source load_tool(const engine::Job& job, const ProblemSpec& problem, const fs::path& path) {
  return job.read_once(path, [&] {
    // A CMS checker may be only an executable.
    const bool is_executable =
        problem.protocol == Protocol::Cms && path == problem.checker && !path.has_extension();
    if (is_executable || (problem.package && has_scripts(path)))
      return load_scripts(path, job.languages());
    auto options = tool_options(problem, job.engine().options().include_path);
    if (path == problem.reference && problem.has_unit_tests())
      options.submit = problem.coursework.submit;
    if (problem.given_programs.contains(path)) options.own = problem.given_programs.at(path);
    return submission::load_source(path, job.languages(), options);
  });
}

engine::Limits tool_limits(const engine::Limits& problem) {
  return {.cpu = std::max<Duration>(30s, problem.cpu * 5),
          .memory = std::max(gibibytes(2), problem.memory),
          .output = ProblemSpec::kMaxTestSize};
}

Contents run_tool(const engine::Program& tool, std::string_view role, engine::Sandbox& sandbox,
                  const engine::Limits& limits, std::string_view input, const Strings& arguments,
                  const engine::RunHooks& hooks) {
  auto run = tool.run(sandbox, limits, input, arguments, hooks);
  if (!run.stats.succeeded()) fail_tool(tool, role, arguments, run.stats, limits, sandbox);
  return std::move(run.output);
}

Contents run_generator(const engine::Program& generator, const GeneratorCall& call,
                       const ProblemSpec& problem, engine::Sandbox& sandbox) {
  auto limits = tool_limits(problem.limits);
  if (!call.output_file.empty()) limits.scratch = ProblemSpec::kMaxTestSize;
  auto printed = run_tool(generator, "generator", sandbox, limits, "", call.arguments);
  if (call.output_file.empty()) return printed;
  const auto written = read_own_file(sandbox.scratch() / call.output_file);
  if (!written)
    throw JudgeError(fmt::format("the generator {} did not write {}", generator.name(),
                                 quote(call.output_file)));
  return Contents(std::string(written->view()));
}

std::vector<fs::path> generators_of(const ProblemSpec& problem) {
  std::set<fs::path> paths;
  for (const auto& call : problem.stress) paths.insert(call.program);
  for (const auto& test : problem.tests) {
    if (test.generator) paths.insert(test.generator->program);
  }
  return {paths.begin(), paths.end()};
}

}  // namespace grader::problem
