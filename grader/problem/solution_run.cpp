#include "problem/solution_run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.hpp"
#include "problem/tools.hpp"

namespace grader::problem {

Contents given_file(const TestSetup& setup, const fs::path& name) {
  return read_user_file(setup.files / name, "test file", ProblemSpec::kMaxTestSize);
}

std::vector<fs::path> files_of(const TestSetup& setup) {
  std::vector<fs::path> names = setup.file_names;
  if (setup.files.empty() || !names.empty()) return names;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(setup.files, error), end; !error && entry != end;
       entry.increment(error)) {
    if (is_file(entry->path())) names.push_back(entry->path().lexically_relative(setup.files));
  }
  if (error) {
    throw InputError(fmt::format("{}: cannot read this test's files: {}", setup.files.string(),
                                 error.message()));
  }
  std::sort(names.begin(), names.end());
  return names;
}

bool runs_plainly(const ProblemSpec& problem, const TestSetup& setup) {
  return problem.input_file.empty() && problem.output_file.empty() && setup.files.empty() &&
         setup.arguments.empty() && !setup.asks_for_ending() && !setup.unit;
}

std::string environment_key(const ProblemSpec& problem, const TestSetup& setup) {
  if (runs_plainly(problem, setup)) return {};
  Key key("surroundings");
  key.add(problem.input_file).add(problem.output_file).add_each(setup.arguments);
  for (const auto& name : files_of(setup)) {
    key.add(name.native()).add(sha256(given_file(setup, name).view()));
  }
  if (setup.unit) {
    key.add(setup.unit->filter);
    for (const auto& file : problem.coursework.unit_files[setup.unit->file].files)
      key.add(file.name).add(file.text);
  }
  if (setup.asks_for_ending()) key.add(std::to_string(setup.exit_code)).add(setup.stderr_contains);
  return key.digest();
}

SolutionRun run_solution(const engine::Program& program, const ProblemSpec& problem,
                         const TestSetup& setup, engine::Sandbox& sandbox,
                         const engine::Limits& limits, std::string_view input,
                         const engine::RunHooks& hooks) {
  if (runs_plainly(problem, setup)) return {program.run(sandbox, limits, input, {}, hooks)};

  // What we put in its folder, and the output that we ask for, are not its own use of the disk.
  engine::Limits roomy = limits;
  const auto files = files_of(setup);
  for (const auto& name : files) roomy.scratch.count += fs::file_size(setup.files / name);
  if (!problem.input_file.empty()) roomy.scratch.count += input.size();
  if (!problem.output_file.empty()) roomy.scratch.count += limits.output.count;
  engine::RunHooks own = hooks;
  own.prepare = [&](const fs::path& scratch) {
    if (hooks.prepare) hooks.prepare(scratch);
    for (const auto& name : files) write_file(scratch / name, given_file(setup, name).view());
    if (!problem.input_file.empty()) write_file(scratch / problem.input_file, input);
  };
  SolutionRun result{
      program.run(sandbox, roomy, problem.input_file.empty() ? input : "", setup.arguments, own)};
  if (problem.output_file.empty()) return result;

  auto written = read_own_file(sandbox.scratch() / problem.output_file);
  result.lacks_output = !written;
  result.run.output = written ? std::move(*written) : Contents();
  if (const auto all = result.run.output.view(); all.size() > limits.output.count) {
    engine::Stop& stop = result.run.stats.stop;
    if (stop != engine::Stop::Cancelled && stop != engine::Stop::Memory)
      stop = engine::Stop::Output;
    result.run.output = Contents(std::string(all.substr(0, limits.output.count)));
  }
  return result;
}

Contents run_reference(const engine::Program& reference, const ProblemSpec& problem,
                       const TestSetup& setup, engine::Sandbox& sandbox, std::string_view input,
                       const engine::RunHooks& hooks) {
  const auto limits = tool_limits(problem.limits);
  auto result = run_solution(reference, problem, setup, sandbox, limits, input, hooks);
  auto& stats = result.run.stats;
  if (setup.exit_code != 0 && stats.succeeded()) {
    throw JudgeError(fmt::format("the reference {} exits with 0 where the test asks for {}",
                                 reference.name(), setup.exit_code),
                     "fix one of the two");
  }
  if (stats.exit_code == setup.exit_code) stats.exit_code = 0;
  if (!stats.succeeded()) {
    fail_tool(reference, "reference", setup.arguments, result.run.stats, limits, sandbox);
  }
  if (result.lacks_output) {
    throw JudgeError(fmt::format("the reference {} did not write {}, as every solution must",
                                 reference.name(), problem.output_file));
  }
  return std::move(result.run.output);
}

}  // namespace grader::problem
