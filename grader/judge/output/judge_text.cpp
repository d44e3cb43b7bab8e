#include "judge/output/judge_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/output/failure_text.hpp"

namespace grader::judge {
namespace {

// "checker check.cpp"; empty where a rule judges.
std::string judging_programs_text(const problem::ProblemSummary& problem) {
  Strings parts;
  const auto add = [&](const std::string& role, const fs::path& file) {
    const auto name = (file.has_filename() ? file : file.parent_path()).filename();
    if (!file.empty()) parts.push_back(role + printable(name.native()));
  };
  add("interactor ", problem.interactor);
  add("checker ", problem.checker);
  return join(parts, ", ");
}

std::string score_text(const SubmissionResult& result) {
  return fmt::format("  Score {:g} of 100{}", result.score,
                     result.points ? fmt::format(" ({:g} points)", *result.points) : "");
}

std::string failures_text(const SubmissionResult& result) {
  constexpr std::size_t kMostRows = 200;
  std::vector<Strings> rows;
  std::size_t failures = 0;
  for (const auto& test : result.tests) {
    if (test.verdict == Verdict::Accepted || !test.ran || ++failures > kMostRows) continue;
    rows.push_back({std::string(code_of(test.verdict)), printable(test.name), to_string(test.cpu),
                    to_string(test.memory), test.message});
  }
  auto text = table(rows, "    ");
  if (failures > kMostRows) text += fmt::format("    and {} more\n", failures - kMostRows);
  if (const auto left = std::ranges::count(result.tests, false, &TestResult::ran); left > 0)
    text += fmt::format(
        "    {} did not run after a failure in their group; --all-tests runs them\n", left);
  if (result.groups.size() < 2) return text;
  rows.clear();
  for (const auto& group : result.groups) {
    rows.push_back({printable(group.name), fmt::format("{}/{} passed", group.passed, group.total),
                    fmt::format("{:.4g} of {:.4g} points", group.points, group.max_points)});
  }
  return text + "  Groups:\n" + table(rows, "    ");
}

}  // namespace

std::string submission_text(const SubmissionResult& result, bool all_tests, const Style& style) {
  auto text = fmt::format("{}: {}", style.bold(printable(result.file)),
                          verdict_text(result.verdict, style));
  if (result.tests.empty()) {
    return text + "\n" + indented(result.message, "  ") + advice_text(result, style);
  }
  const TestResult* failed = result.first_failure();
  const bool has_points =
      std::any_of(result.tests.begin(), result.tests.end(),
                  [](const TestResult& test) { return test.points || test.share.value_or(0) > 0; });
  if (failed == nullptr) {
    text += fmt::format(", {}, {}\n", count_of(result.tests.size(), "test"), usage_text(result));
    if (result.verdict == Verdict::JudgeError) return text + indented(result.message, "  ");
    if (has_points || result.score < 100) text += score_text(result) + "\n";
    const auto noted = std::find_if(result.tests.begin(), result.tests.end(),
                                    [](const TestResult& test) { return !test.message.empty(); });
    if (noted != result.tests.end()) text += "  Note: " + noted->message + "\n";
    return text + advice_text(result, style);
  }
  const auto place = fmt::format(" on test {} ({} of {})", style.bold(printable(failed->name)),
                                 failed - result.tests.data() + 1, result.test_count);
  // A package may forgive the first failure, or take its verdict from a worse one.
  const bool is_overruled = failed->verdict != result.verdict;
  const bool is_ours = result.verdict == Verdict::JudgeError;
  text += fmt::format("{}, {}\n", is_overruled ? "" : place, usage_text(result));
  if (is_ours && is_overruled) return text + indented(result.message, "  ");
  if (is_overruled)
    text += "  First failure: " + verdict_text(failed->verdict, style) + place + "\n";
  text += indented(is_ours ? result.message : failed->message, "  ");
  if (result.failure && !is_ours) {
    text += inputs_text(*result.failure, style);
    text += outputs_text(*result.failure, true, style);
    if (result.failure->input.size.count > 0)
      text += "  The whole input is in " + printable(result.failure->input_file) + "\n";
  }
  text += advice_text(result, style);
  // With partial credit or a scored package, judging goes on after a failure by default.
  const bool went_on =
      failed != &result.tests.back() || (result.tests.size() == result.test_count &&
                                         result.score > 0 && (has_points || result.points));
  if (!all_tests && !went_on && !is_overruled) return text;
  const auto passed = std::count_if(result.tests.begin(), result.tests.end(), [](const auto& test) {
    return test.verdict == Verdict::Accepted;
  });
  return text + score_text(result) +
         fmt::format("; {} of {} passed. Failed:\n", passed, count_of(result.test_count, "test")) +
         failures_text(result);
}

std::string heading_text(const problem::ProblemSummary& problem, const Style& style) {
  const auto programs = judging_programs_text(problem);
  auto text =
      fmt::format("{}: {}, {}{}, {}, {}\n", style.bold(printable(problem.name)),
                  count_of(problem.test_count, "test"), to_string(problem.limits.cpu),
                  problem.time_is_inferred ? " (inferred)" : "", to_string(problem.limits.memory),
                  programs.empty() ? "check " + problem::describe(problem.check) : programs);
  if (problem.tests_are_unofficial)
    text += style.notice("These are not the original judge's tests:") +
            " AC means only that no counterexample was found, and a slow program may pass\n";
  if (problem.defaults.empty()) return text;
  return text + style.faint("Using the default for " + join(problem.defaults, ", ")) + "\n";
}

std::string problems_text(const std::vector<problem::ProblemSummary>& problems,
                          const Style& style) {
  std::vector<Strings> rows{{"Name", "Title", "Aliases", "Time", "Memory", "Check", "Tests"}};
  for (const auto& problem : problems) {
    const auto programs = judging_programs_text(problem);
    rows.push_back({printable(problem.name), printable(problem.title),
                    printable(join(problem.aliases, ", ")), to_string(problem.limits.cpu),
                    to_string(problem.limits.memory),
                    programs.empty() ? problem::describe(problem.check) : programs,
                    std::to_string(problem.test_count)});
  }
  const auto text = table(rows);
  const auto header_end = text.find('\n');
  return style.bold(text.substr(0, header_end)) + text.substr(header_end);
}

std::string judged_heading(problem::ProblemSummary problem,
                           const std::vector<SubmissionResult>& results, const Style& style) {
  const auto some_get = [&](Verdict verdict) {
    return std::ranges::count(results, verdict, &SubmissionResult::verdict) > 0;
  };
  std::erase_if(problem.defaults, [&](const std::string& flag) {
    return !(flag == "--time-limit" && some_get(Verdict::TimeLimit)) &&
           !(flag == "--memory-limit" && some_get(Verdict::MemoryLimit));
  });
  return heading_text(problem, style);
}

std::string doctor_text(const std::vector<engine::HostCheck>& checks, const Style& style) {
  std::string text;
  for (const auto& [area, name, status, detail, remedy] : checks) {
    const auto mark = status == engine::HostCheck::Status::Ok        ? style.good("ok  ")
                      : status == engine::HostCheck::Status::Warning ? style.notice("warn")
                                                                     : style.bad("FAIL");
    text += fmt::format("{}  {:<8}  {:<10}  {}\n", mark, area, printable(name), detail);
    if (!remedy.empty()) text += indented("Remedy: " + remedy, std::string(28, ' '));
  }
  return text;
}

std::string run_text(const SingleRunResult& result, const Style& style) {
  const auto& submission = result.submission;
  if (submission.tests.empty()) return submission_text(submission, false, style);
  std::string text;
  if (submission.verdict == Verdict::Accepted) {
    text = style.good(result.is_judged_by_program ? "AC (accepted)"
                      : result.expected           ? "AC (matches the reference)"
                                                  : "Finished");
  } else {
    text = verdict_text(submission.verdict, style);
  }
  text += ", " + usage_text(submission) + "\n" + indented(submission.message, "  ");
  if (const auto& detail = submission.failure; detail && detail->is_dialogue) {
    text += excerpt_text("End of the dialogue:", detail->output, style);
  } else if (submission.verdict == Verdict::WrongAnswer) {
    if (detail->has_answer) text += excerpt_text("Reference:", detail->expected, style);
    text += excerpt_text("Output:", detail->output, style);
  }
  return text + advice_text(submission, style);
}

}  // namespace grader::judge
