#include "judge/fingerprint.hpp"

#include <fmt/format.h>

#include "judge/test_run.hpp"
#include "problem/solution_run.hpp"
#include "problem/tools.hpp"

namespace grader::judge {

Fingerprint fingerprint_of(engine::Job& job, const problem::ProblemSpec& problem) {
  Fingerprint print{rules_key(job, problem),
                    std::vector<Fingerprint::OfTest>(problem.tests.size())};
  job.for_each(
      "reading tests", print.tests.size(), {}, [&](std::size_t i, engine::Sandbox& /*unused*/) {
        const problem::Test& test = problem.tests[i];
        const TestData data(test, problem);
        auto& own = print.tests[i];
        own.input = sha256(data.as_case().input);
        own.answer = sha256(*data.as_case().answer);
        Key key("test");
        key.add(print.rules).add(own.input).add(own.answer);
        if (const auto stored = uncleaned_files_of(data.as_case()))
          key.add(own.uncleaned = Key(stored->input.view()).add(stored->answer.view()).digest());
        if (test.setup) key.add(own.setup = setup_key(problem, *test.setup));
        own.key = key.digest();
      });
  return print;
}

std::string limits_key(const problem::ProblemSpec& problem) {
  Key key("rules");
  for (const auto& file : problem.included) key.add(file.name).add(file.text).add(file.language);
  for (const auto* names : {&problem.coursework.flags, &problem.coursework.languages}) {
    if (!names->empty()) key.add_each(*names);
  }
  for (const auto& [constant, value] : problem.constants) key.add(constant).add(value);
  const engine::Limits& limits = problem.limits;
  return key.add(problem.submission_name)
      .add(problem.has_allowances ? "" : "no allowances")
      .add(fmt::format("{} {} {} {}", limits.cpu.count(), limits.memory.count, limits.output.count,
                       limits.scratch.count))
      .add(problem::describe(problem.check))
      .digest();
}

std::string rules_key(engine::Job& job, const problem::ProblemSpec& problem) {
  if (!problem.has_judging_program() && !problem.scoring &&
      problem::runs_plainly(problem, problem.setup))
    return limits_key(problem);
  Key key("referee");
  key.add(limits_key(problem)).add(setup_key(problem, problem.setup));
  for (const auto* file : {&problem.checker, &problem.interactor}) {
    key.add(file->empty() ? "none" : "program");
    if (file->empty()) continue;
    const auto source = problem::load_tool(job, problem, *file);
    key.add(job.compiler().key(source)).add_each(source.language->run);
  }
  key.add(
      fmt::format("{} {}", static_cast<int>(problem.protocol), problem.checker_points.value_or(0)));
  if (problem.most_passes > 1 || problem.checker_errors_reject)
    key.add(fmt::format("{} {}", problem.most_passes, problem.checker_errors_reject));
  if (const auto& tree = problem.scoring) {
    key.add(fmt::format("{} {} {} {}", tree->is_legacy, tree->is_scored,
                        problem.output_counts_errors, problem.code_limit.value_or(Bytes{}).count));
  }
  return key.digest();
}

std::string setup_key(const problem::ProblemSpec& problem, const problem::TestSetup& setup) {
  const auto& rule = problem.check_of(setup);
  return Key("setup")
      .add(problem::environment_key(problem, setup))
      .add_each(setup.checker_arguments)
      .add(fmt::format("{} {} {}", problem::describe(rule), rule.ignores_case, rule.exact_spacing) +
           (setup.check && rule.accepts_any ? " any" : "") +
           (setup.checker_points ? fmt::to_string(*setup.checker_points) : ""))
      .digest();
}

void add_stress_tools(Key& key, engine::Job& job, const problem::ProblemSpec& problem,
                      const std::function<std::string(const engine::Source&)>& key_of) {
  const auto add = [&](const fs::path& tool) {
    key.add(tool.empty() ? "" : key_of(problem::load_tool(job, problem, tool)));
  };
  add(problem.reference);
  add(problem.plain_validator());
  for (const auto& call : problem.stress) {
    add(call.program);
    key.add_each(call.arguments);
  }
}

}  // namespace grader::judge
