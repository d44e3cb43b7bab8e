#include "judge/custom_grader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "problem/tools.hpp"

namespace grader::judge {
namespace {

// The format counts too much memory as a run-time error.
std::string_view package_code_of(Verdict verdict) {
  const bool is_error = verdict == Verdict::RuntimeError || verdict == Verdict::MemoryLimit;
  return is_error ? "RTE" : code_of(verdict);
}

Grade grade_in(std::string_view printed, const std::vector<Grade>& parts, const std::string& name) {
  const auto words = split_words(cut(printed, 1000));
  const auto points = words.size() == 2 ? parse_signed_number(words[1]) : std::nullopt;
  const auto verdict = points ? verdict_named(words[0] == "RTE" ? "RE" : words[0]) : std::nullopt;
  if (!points || !verdict || verdict == Verdict::JudgeError || verdict == Verdict::CompileError) {
    throw JudgeError(fmt::format("the grader {} printed {}, and not a verdict and a score", name,
                                 quote(trim(printed))));
  }
  const auto cause = std::ranges::find_if(
      parts, [&](const Grade& part) { return package_code_of(part.verdict) == words[0]; });
  Grade grade = cause != parts.end() ? *cause : Grade{*verdict};
  grade.points = *points;
  return grade;
}

}  // namespace

GroupGrader custom_grader(engine::Job& job, const problem::ProblemSpec& problem) {
  if (!problem.scoring || problem.scoring->grader.empty()) return {};
  auto program = job.build_tool(problem::load_tool(job, problem, problem.scoring->grader));
  return [&job, program = std::move(program), limits = problem::tool_limits(problem.limits)](
             const Strings& arguments, const std::vector<Grade>& parts) -> Grade {
    std::string input;
    for (const auto& part : parts)
      input += fmt::format("{} {}\n", package_code_of(part.verdict), part.points);
    try {
      const auto printed =
          problem::run_tool(program, "grader", job.sandbox(), limits, input, arguments);
      return grade_in(printed.view(), parts, program.name());
    } catch (const JudgeError& error) {
      return {Verdict::JudgeError, 0, printable(error.what(), true)};
    }
  };
}

}  // namespace grader::judge
