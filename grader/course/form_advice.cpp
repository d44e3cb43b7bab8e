#include "course/form_advice.hpp"

#include <fmt/format.h>
#include <algorithm>

namespace grader::course {

std::vector<LenientCheck> lenient_checks(const problem::ProblemSpec& problem) {
  using enum problem::CheckKind;
  if (problem.has_judging_program() || problem.has_unit_tests() || problem.check.kind == Regex)
    return {};
  std::vector<LenientCheck> checks{{"--ignore-case", problem.check}};
  checks.front().rule.ignores_case = true;
  for (const auto kind : {Tokens, Contains, Numbers}) {
    for (const bool ignores_case : {false, true}) {
      checks.push_back({fmt::format("--check {}{}", problem::name_of(kind),
                                    ignores_case ? " --ignore-case" : ""),
                        {.kind = kind, .ignores_case = ignores_case}});
    }
  }
  return checks;
}

void warn_of_form(ClassResults& results) {
  const auto checks = lenient_checks({});
  for (std::size_t p = 0; p < results.problems.size(); ++p) {
    Strings gains;
    std::ptrdiff_t most = 1;
    for (const auto& check : checks) {
      const auto count = std::ranges::count_if(results.students, [&](const StudentMarks& row) {
        return contains(row.marks[p].accepting_options, check.options);
      });
      if (count <= most) continue;
      gains.push_back(fmt::format("`{}` would accept {} more students", check.options, count));
      most = count;
    }
    if (gains.empty()) continue;
    results.warnings.push_back(
        fmt::format("{}: some programs fail only on the form of their output; {}",
                    results.problems[p].summary.name, join(gains, ", and ")));
  }
}

}  // namespace grader::course
