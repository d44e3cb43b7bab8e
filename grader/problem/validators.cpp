#include "problem/validators.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include <csignal>
#include "base/warning.hpp"
#include "engine/ending.hpp"
#include "problem/saved_tests.hpp"
#include "problem/tools.hpp"

namespace grader::problem {
namespace {

Strings arguments_for(const fs::path& validator, const TestSetup& setup) {
  Strings arguments;
  for (const auto& name : {fs::path(), validator.filename(), validator.stem()}) {
    const auto found = setup.validator_arguments.find(name);
    if (found != setup.validator_arguments.end()) arguments = found->second;
  }
  arguments.insert(arguments.end(), setup.arguments.begin(), setup.arguments.end());
  return arguments;
}

// One for each set of validators' arguments among the tests that are run as a new input would be.
// The last test's comes first, since the last group is usually the one without further bounds.
std::vector<const TestSetup*> setups_for_new_inputs(const ProblemSpec& problem) {
  if (!problem.plain_validator().empty()) return {&problem.setup};
  std::vector<const TestSetup*> setups;
  std::set<std::map<std::string, Strings>> seen;
  for (auto test = problem.tests.rbegin(); test != problem.tests.rend(); ++test) {
    const TestSetup& setup = problem.setup_of(*test);
    const bool is_saved = problem.groups[test->group].name == kSavedFolder;
    if (is_saved || setup.arguments != problem.setup.arguments || !setup.files.empty()) continue;
    if (seen.insert(setup.validator_arguments).second) setups.push_back(&setup);
  }
  return setups;
}

std::vector<engine::Program> validator_programs(engine::Job& job, const ProblemSpec& problem) {
  std::vector<engine::Program> programs;
  for (const auto& path : problem.validators) {
    try {
      programs.push_back(job.build_tool(load_tool(job, problem, path)));
    } catch (const Error&) {
      if (!problem.plain_validator().empty()) throw;
      warn(fmt::format("the input validator {} cannot be built, so it checks no new input",
                       path.filename().string()),
           "`grader audit` says why");
    }
  }
  if (!programs.empty() && setups_for_new_inputs(problem).empty()) {
    warn(fmt::format(
        "every test of {} has its own arguments or files, so new inputs are not validated",
        problem.name));
    return {};
  }
  return programs;
}

std::string rejection_text(const engine::Program& validator, const engine::Run& run,
                           const engine::Limits& limits) {
  const std::string name = fs::path(validator.name()).filename();
  if (run.stats.succeeded()) return name + " exits with 0, but in a package only 42 means valid";
  auto said = validator.with_own_names(trim(run.stats.errors));
  if (said.empty()) said = trim(run.output.view());
  if (said.empty())
    return name + " says nothing (" + engine::describe_ending(run.stats, limits) + ")";
  return name + " says " + std::string(cut(split_lines(said).back(), 300));
}

}  // namespace

InputValidator::InputValidator(engine::Job& job, const ProblemSpec& problem)
    : InputValidator(problem, validator_programs(job, problem)) {}

InputValidator::InputValidator(const ProblemSpec& problem, std::vector<engine::Program> programs,
                               bool is_strict)
    : problem_(problem),
      programs_(std::move(programs)),
      setups_(setups_for_new_inputs(problem)),
      needs_42_(is_strict && problem.validators_exit_42) {}

std::optional<std::string> InputValidator::rejection(engine::Sandbox& sandbox,
                                                     std::string_view input,
                                                     const TestSetup& setup) const {
  auto limits = tool_limits(problem_.limits);
  limits.cpu = problem_.validation_time.value_or(limits.cpu);
  const auto copy_files = [&](const fs::path& scratch) {
    if (setup.files.empty()) return;
    fs::copy(setup.files, scratch, fs::copy_options::recursive | fs::copy_options::skip_symlinks);
  };
  for (const auto& validator : programs_) {
    const auto arguments = arguments_for(validator.name(), setup);
    const auto run = validator.run(sandbox, limits, input, arguments, {.prepare = copy_files});
    const engine::RunStats& seen = run.stats;
    // Many validators are a list of assertions, so an abort is a rejection too.
    if (seen.stop != engine::Stop::None || (seen.signal != 0 && seen.signal != SIGABRT))
      fail_tool(validator, "validator", arguments, seen, limits, sandbox);
    if (seen.signal != 0 || !(needs_42_ ? seen.exit_code == 42 : means_valid(seen.exit_code)))
      return printable(rejection_text(validator, run, limits));
  }
  return std::nullopt;
}

std::optional<std::string> InputValidator::rejection(engine::Sandbox& sandbox,
                                                     std::string_view input) const {
  std::optional<std::string> first;
  for (const TestSetup* setup : setups_) {
    auto why = rejection(sandbox, input, *setup);
    if (!why) return std::nullopt;
    if (!first) first = std::move(why);
  }
  return first;
}

std::string how_to_add_validator(const ProblemSpec& problem) {
  if (problem.package) return "add one to input_validators/";
  return is_folder(problem.location) ? "give --validator FILE" : "name one under `validator`";
}

}  // namespace grader::problem
