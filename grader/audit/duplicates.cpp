#include "audit/duplicates.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"
#include "problem/solution_run.hpp"

namespace grader::audit {
namespace {

// Of all that the submission and an interactor are given.
std::string given_to_program(const problem::Test& test, const problem::ProblemSpec& problem) {
  const auto& setup = problem.setup_of(test);
  const auto& rule = problem.check_of(setup);
  Key key(sha256(problem::read_test_file(test.input, rule, problem.encoding).view()));
  key.add(problem::environment_key(problem, setup)).add_each(setup.checker_arguments);
  if (!problem.interactor.empty() && !test.answer.empty())
    key.add(sha256(problem::read_test_file(test.answer, rule, problem.encoding).view()));
  return key.add(problem::describe(rule)).digest();
}

}  // namespace

void check_duplicates(Auditor& auditor) {
  const problem::ProblemSpec& problem = auditor.problem;
  Strings prints(problem.tests.size());
  auditor.job.for_each("comparing tests", prints.size(), {},
                       [&](std::size_t i, engine::Sandbox& /*sandbox*/) {
                         prints[i] = given_to_program(problem.tests[i], problem);
                       });
  std::map<std::string, const problem::Test*> latest;
  std::map<std::pair<std::string, std::size_t>, const problem::Test*> first_in_group;
  std::size_t shared = 0;
  for (std::size_t i = 0; i < prints.size(); ++i) {
    const problem::Test& test = problem.tests[i];
    const problem::Test* twin = std::exchange(latest[prints[i]], &test);
    const problem::Test* neighbour =
        first_in_group.emplace(std::pair(prints[i], test.group), &test).first->second;
    // A small generator is bound to repeat itself.
    if (twin == nullptr || problem.tests_are_unofficial) continue;
    const bool in_one_group = neighbour != &test;
    if (in_one_group) twin = neighbour;
    // Scored groups are judged apart, so one test may well belong to several.
    if (!in_one_group &&
        (problem.has_scored_tree() || real_path(test.input) == real_path(twin->input))) {
      ++shared;
      continue;
    }
    // Other judges' formats allow it.
    const bool may_be_meant = !problem.root.empty() ||
                              problem.is_sample(*twin) != problem.is_sample(test) ||
                              (!in_one_group && !problem.scoring);
    auditor.add({may_be_meant ? AuditFinding::Warning : AuditFinding::Error, "duplicates",
                 test.generator ? problem.location : test.input,
                 fmt::format("the test {} is a duplicate of {}; remove or change one of them",
                             test.name, twin->name)});
  }
  if (shared > 0) {
    auditor.note(fmt::format("another group has the same input as {}", count_of(shared, "test")));
  }
  auditor.summarise("duplicates",
                    fmt::format("{} among {}", count_of(latest.size(), "different input"),
                                count_of(prints.size(), "test")));
}

}  // namespace grader::audit
