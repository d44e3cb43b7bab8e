#include "problem/validators.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/log.hpp"
#include "model/ending.hpp"
#include "problem/tools.hpp"

namespace grader {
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
std::vector<const TestSetup*> setups_for_new_inputs(const Problem& problem) {
  std::vector<const TestSetup*> setups;
  std::set<std::map<std::string, Strings>> seen;
  for (auto test = problem.tests.rbegin(); test != problem.tests.rend(); ++test) {
    const TestSetup& setup = problem.setup_of(*test);
    const bool is_saved = problem.groups[test->group].implicit;
    if (is_saved || setup.arguments != problem.setup.arguments || !setup.files.empty()) continue;
    if (seen.insert(setup.validator_arguments).second) setups.push_back(&setup);
  }
  return setups;
}

}  // namespace

std::vector<fs::path> validators_of(const Problem& problem) {
  auto paths = problem.package ? problem.package->input_validators : std::vector<fs::path>();
  if (!problem.validator.empty() &&
      std::find(paths.begin(), paths.end(), problem.validator) == paths.end()) {
    paths.push_back(problem.validator);
  }
  return paths;
}

std::string objection_of(const Program& validator, const fs::path& path, bool needs_42,
                         const Problem& problem, const TestSetup& setup, Sandbox& sandbox,
                         std::string_view input) {
  auto limits = tool_limits(problem.limits);
  if (problem.package) limits.cpu = problem.package->validation_time.value_or(limits.cpu);
  RunHooks hooks;
  if (!setup.files.empty()) {
    hooks.prepare = [&](const fs::path& scratch) {
      fs::copy(setup.files, scratch, fs::copy_options::recursive | fs::copy_options::skip_symlinks);
    };
  }
  const auto run = validator.run(sandbox, limits, input, arguments_for(path, setup), hooks);
  const Evidence& seen = run.evidence;
  const bool exited = seen.stop == Stop::None && seen.signal == 0;
  if (exited && (needs_42 ? seen.exit_code == 42 : means_valid(seen.exit_code))) return {};
  const auto name = path.filename().string();
  if (seen.succeeded()) return name + " exits with 0, but in a package only 42 means valid";
  auto said = validator.with_own_names(trim(seen.errors));
  if (said.empty()) said = trim(run.output.view());
  const auto lines = split_lines(said);
  return fmt::format("{} says {}", name,
                     lines.empty() || seen.stop != Stop::None
                         ? "nothing (" + describe_ending(seen, limits) + ")"
                         : std::string(cut(lines.back(), 300)));
}

PackageValidators::PackageValidators(Pipeline& pipeline, const Problem& problem)
    : problem_(&problem) {
  const auto paths = validators_of(problem);
  if (paths.empty() || !problem.validator.empty()) return;
  setups_ = setups_for_new_inputs(problem);
  if (setups_.empty()) {
    log::warn("every test of {} has its own arguments or files, so new inputs are not validated",
              problem.name);
    return;
  }
  for (const auto& path : paths) {
    try {
      programs_.emplace_back(path, pipeline.build_tool(pipeline.load_tool(path)));
    } catch (const std::runtime_error&) {  // InputError or JudgeError
      log::warn(
          "the input validator {} cannot be built, so it checks no new input; `grader audit` says "
          "why",
          path.filename().string());
    }
  }
}

std::string PackageValidators::objection(Sandbox& sandbox, std::string_view input,
                                         const TestSetup& setup) const {
  for (const auto& [path, program] : programs_) {
    auto why = objection_of(program, path, false, *problem_, setup, sandbox, input);
    if (!why.empty()) return why;
  }
  return {};
}

std::optional<std::string> PackageValidators::rejection(Sandbox& sandbox,
                                                        std::string_view input) const {
  std::optional<std::string> first;
  for (const TestSetup* setup : setups_) {
    const auto why = objection(sandbox, input, *setup);
    if (why.empty()) return std::nullopt;
    if (!first) first = printable(why);
  }
  return first;
}

}  // namespace grader
