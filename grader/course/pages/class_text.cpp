#include "course/pages/class_text.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "course/standing.hpp"
#include "judge/output/judge_text.hpp"

namespace grader::course {
namespace {

constexpr std::size_t kMostListed = 40;
constexpr const char* kJudgeErrorsHeading =
    "Judge errors: no mark yet, and tried again on the next run";

std::string student_text(const Student& student) {
  const bool shows_id = !student.id.empty() && student.id != student.name;
  return printable(student.name + (shows_id ? " (" + student.id + ")" : ""));
}

std::string first_line(std::string_view text) { return printable(text.substr(0, text.find('\n'))); }

std::string section(const std::string& heading, std::vector<Strings> rows, const Style& style) {
  if (rows.empty()) return {};
  const std::size_t all = rows.size();
  rows.resize(std::min(all, kMostListed));
  return fmt::format("\n{} ({})\n{}{}", style.bold(heading), all, table(rows, "  "),
                     all > kMostListed ? "  and more; see report.html\n" : "");
}

std::string tally_text(const ClassResults& results, std::size_t problem, const Style& style) {
  std::map<Verdict, std::size_t> counts;
  double sum = 0;
  std::size_t scored = 0;
  for (const auto& row : results.students) {
    const Mark& mark = row.marks[problem];
    if (mark.state == Mark::State::Judged) ++counts[mark.result.verdict];
    sum += mark.score().value_or(0);
    scored += mark.score() ? 1 : 0;
  }
  Strings parts;
  for (const auto& [verdict, count] : counts) {
    parts.push_back(fmt::format("{} {}", count, style.as(verdict, code_of(verdict))));
  }
  if (scored > 0)
    parts.push_back(fmt::format("mean score {:.1f}",
                                std::floor(sum * 10 / static_cast<double>(scored) + 1e-9) / 10));
  return judge::heading_text(results.problems[problem].summary, style) + "  " +
         (parts.empty() ? "nothing to grade" : join(parts, ", ")) + "\n";
}

std::string samples_text(const GradedProblem& problem, bool shows_hidden) {
  if (shows_hidden) return "  Students can see every test, because of --show-hidden\n";
  constexpr std::size_t kMostNamed = 20;
  const auto names = problem.samples();
  const auto count = names.size();
  if (count == 0) return "  Students see no test, since none is a sample\n";

  return fmt::format("  Students can see {}: {}{}\n", count_of(count, "sample"),
                     printable(first_few(names, kMostNamed)),
                     count > kMostNamed ? "; report.html marks them" : "");
}

std::string warnings_text(const ClassResults& results, const Style& style) {
  std::string text;
  for (const auto& warning : results.warnings) {
    text += style.message("", "Warning:", printable(warning, true));
  }
  return text;
}

}  // namespace

std::string class_text(const ClassResults& results, bool shows_hidden, const Style& style) {
  constexpr std::array kSystems = {"",
                                   " (Moodle)",
                                   " (Canvas)",
                                   " (Blackboard)",
                                   " (Google Classroom)",
                                   " (Brightspace)",
                                   " (Gradescope)",
                                   " (Autolab)"};
  auto text = fmt::format("{}{}: {}\n", style.bold(printable(results.archive)),
                          kSystems.at(static_cast<std::size_t>(results.system)),
                          count_of(results.students.size(), "student"));
  for (std::size_t p = 0; p < results.problems.size(); ++p)
    text += tally_text(results, p, style) + samples_text(results.problems[p], shows_hidden);

  const auto row_of = [&](std::size_t student, std::size_t problem, std::string what) {
    Strings row{student_text(results.students[student].student)};
    if (results.problems.size() > 1)
      row.push_back(printable(results.problems[problem].summary.name));
    row.push_back(std::move(what));
    return row;
  };
  std::vector<Strings> errors, unmarked, adjusted, lucky, changes;
  for (std::size_t s = 0; s < results.students.size(); ++s) {
    for (std::size_t p = 0; p < results.problems.size(); ++p) {
      const Mark& mark = results.students[s].marks[p];
      if (mark.is_judge_error()) errors.push_back(row_of(s, p, first_line(mark.result.message)));
      if (mark.adjustment) {
        adjusted.push_back(
            row_of(s, p, mark_text(mark.score()) + ": " + printable(mark.adjustment->reason)));
      } else if (mark.state != Mark::State::Judged) {
        unmarked.push_back(row_of(s, p, first_line(mark.result.message)));
      }
    }
  }
  std::map<std::pair<std::size_t, std::size_t>, std::string> first_failed;
  for (const auto& challenge : results.challenges) {
    for (const auto s : challenge.lucky)
      first_failed.emplace(std::pair(s, challenge.problem), challenge.input_file);
  }
  for (const auto& [who, file] : first_failed) {
    lucky.push_back(row_of(who.first, who.second, "fails on " + printable(file)));
  }
  for (const auto& [s, p, before, after] : results.changes) {
    changes.push_back(row_of(s, p, mark_text(before) + " -> " + mark_text(after)));
  }
  text += section(kJudgeErrorsHeading, errors, style);
  text += section("No mark", unmarked, style);
  text += section("Adjusted; each student reads their reason", adjusted, style);
  text += section("Accepted only by luck; their marks stand", lucky, style);
  if (results.challenged && lucky.empty()) text += "\nNo accepted program failed the challenge.\n";
  text += section("Changed since the last run", changes, style);
  if (results.is_rerun && changes.empty()) text += "\nNo mark changed since the last run.\n";
  if (!results.skipped.empty()) {
    text += fmt::format("\n{} skipped; report.html says why.\n",
                        count_of(results.skipped.size(), "file"));
  }
  return text + warnings_text(results, style);
}

std::string shard_text(const ClassResults& results, Shard shard, const Style& style) {
  std::size_t judged = 0;
  std::vector<Strings> errors;
  for (const auto& row : results.students) {
    for (const auto& mark : row.marks) {
      judged += mark.state == Mark::State::Judged ? 1 : 0;
      if (mark.is_judge_error())
        errors.push_back({student_text(row.student), first_line(mark.result.message)});
    }
  }
  auto text = fmt::format("{}, shard {}/{}: {}\n", style.bold(printable(results.archive)),
                          shard.number, shard.count, count_of(judged, "submission"));
  for (std::size_t p = 0; p < results.problems.size(); ++p) text += tally_text(results, p, style);
  return text + section(kJudgeErrorsHeading, errors, style) + warnings_text(results, style);
}

}  // namespace grader::course
