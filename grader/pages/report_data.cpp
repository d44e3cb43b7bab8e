#include "pages/report_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <type_traits>

#include "pages/likeness.hpp"

namespace grader {
namespace {

// A checker's long messages would otherwise fill most of the file. Our own are shorter than this.
constexpr std::size_t kWholeMessages = 20, kLaterMessageSize = 300;

// One JSON value, already written.
struct Datum {
  using Members = std::initializer_list<std::pair<std::string_view, Datum>>;

  Datum() = default;
  Datum(const std::string& value) : text("\"") {
    for (const char c : printable(value, true)) {
      switch (c) {
        case '"':
          text += "\\\"";
          break;
        case '\\':
          text += "\\\\";
          break;
        case '\n':
          text += "\\n";
          break;
        case '\t':
          text += "\\t";
          break;
        case '<':
          text += "\\u003c";
          break;
        default:
          text += c;
      }
    }
    text += '"';
  }
  template <typename Number, typename = std::enable_if_t<std::is_arithmetic_v<Number>>>
  Datum(Number value) {
    if (std::isfinite(static_cast<double>(value))) text = fmt::format("{}", value);
  }
  Datum(Verdict verdict) : Datum(std::string(code_of(verdict))) {}
  template <typename Value>
  Datum(const std::optional<Value>& value) : Datum(value ? Datum(*value) : Datum()) {}
  template <typename Item>
  Datum(const std::vector<Item>& items) : Datum(items, [](const Item& item) { return item; }) {}
  template <typename Item, typename Convert>
  Datum(const std::vector<Item>& items, Convert convert) : text("[") {
    for (const auto& item : items) text += (text.size() > 1 ? "," : "") + Datum(convert(item)).text;
    text += ']';
  }

  // Members that are null or an empty text are left out.
  static Datum object(Members members) {
    Datum result;
    result.text = "{";
    for (const auto& [name, value] : members) {
      if (value.text == "null" || value.text == "\"\"") continue;
      result.text +=
          fmt::format("{}\"{}\":{}", result.text.size() > 1 ? "," : "", name, value.text);
    }
    result.text += '}';
    return result;
  }

  std::string text = "null";
};

Datum excerpt_datum(const Excerpt& excerpt) {
  const auto line_datum = [](const Excerpt::Line& line) {
    const auto at = std::min(line.mark.value_or(line.text.size()), line.text.size());
    return Datum::object({{"n", line.number},
                          {"text", line.text.substr(0, at)},
                          {"rest", line.text.substr(at)},
                          {"marked", line.mark ? Datum(true) : Datum()}});
  };
  return Datum::object({{"lines", Datum(excerpt.lines, line_datum)},
                        {"size", to_string(excerpt.size)},
                        {"continues", excerpt.continues}});
}

Datum failure_datum(const FailureDetail& detail) {
  return Datum::object({{"input", excerpt_datum(detail.input)},
                        {"expected", detail.has_answer ? excerpt_datum(detail.expected) : Datum()},
                        {"dialogue", detail.is_dialogue ? Datum(true) : Datum()},
                        {"output", excerpt_datum(detail.output)},
                        {"errors", excerpt_datum(detail.errors)},
                        {"hints", detail.hints}});
}

Datum failing_input_datum(const std::optional<FailingInput>& failing) {
  if (!failing) return {};
  return Datum::object({{"sample", failing->sample},
                        {"verdict", failing->verdict},
                        {"message", failing->message},
                        {"detail", failure_datum(failing->detail)},
                        {"explanation", failing->explanation}});
}

Datum problem_datum(const ClassResults& results, const GradedProblem& problem) {
  const auto index = static_cast<std::size_t>(&problem - results.problems.data());
  const auto test_datum = [](const GradedTest& test) {
    return Datum::object({{"name", test.name}, {"group", test.group}, {"public", test.is_public}});
  };
  const auto group_datum = [](const FailureGroup& group) {
    return Datum::object(
        {{"students", group.students}, {"example", group.example}, {"cause", group.cause}});
  };
  const auto& summary = problem.summary;
  return Datum::object(
      {{"name", summary.name},
       {"title", summary.title},
       {"limits", to_string(summary.limits.cpu) + ", " + to_string(summary.limits.memory)},
       {"tests", Datum(problem.tests, test_datum)},
       {"groups", Datum(failure_groups(results, index), group_datum)},
       {"identical", identical_sources(results, index)}});
}

Datum status_datum(const Mark& mark) {
  if (mark.state == Mark::State::Missing) return std::string("missing");
  if (mark.state == Mark::State::Ambiguous) return std::string("ambiguous");
  return mark.is_judge_error() ? Verdict::JudgeError : mark.result.verdict;
}

Datum mark_row(const Mark& mark) {
  const auto& result = mark.result;
  std::string letters;
  Duration slowest{0};
  for (const auto& test : result.tests) {
    letters += code_of(test.verdict).front();
    slowest = std::max(slowest, test.cpu);
  }
  const bool unmarked = mark.state != Mark::State::Judged || mark.is_judge_error();
  return Datum::object(
      {{"status", status_datum(mark)},
       {"score", mark.score()},
       {"why", unmarked ? Datum(result.message) : Datum()},
       {"tests", letters},
       {"time", letters.empty() ? Datum() : Datum(slowest.count())},
       {"limit", result.limits.cpu.count()},
       {"late", mark.late},
       {"adjusted", mark.adjustment ? Datum::object({{"reason", mark.adjustment->reason},
                                                     {"from", unmarked ? Datum() : result.score}})
                                    : Datum()},
       {"lucky", mark.luck ? Datum(true) : Datum()},
       {"notes", mark.notes}});
}

Datum mark_detail(const Mark& mark) {
  const auto& result = mark.result;
  // A number stands for the message of that earlier test.
  std::map<std::string_view, std::size_t> first_uses;
  const auto message_of = [&](const TestResult& test) -> Datum {
    if (test.message.empty() || test.verdict == Verdict::Accepted) return std::string();
    const auto [use, is_new] = first_uses.emplace(test.message, &test - result.tests.data());
    if (!is_new) return use->second;
    if (first_uses.size() <= kWholeMessages || test.message.size() <= kLaterMessageSize) {
      return test.message;
    }
    return std::string(cut(test.message, kLaterMessageSize)) + "…";
  };
  const auto source_datum = [](const ShownFile& file) {
    return Datum::object({{"name", file.name},
                          {"text", replace_all(file.text, "\r\n", "\n")},
                          {"cut", file.is_cut}});
  };
  const auto group_datum = [](const GroupResult& group) {
    return Datum::object(
        {{"name", group.name}, {"points", group.points}, {"of", group.max_points}});
  };
  return Datum::object(
      {{"file", result.file},
       {"language", result.language},
       {"message", result.message},
       {"hints", result.hints},
       {"explanation", result.explanation},
       {"crashPlace", mark.crash_place},
       {"failure", result.failure ? failure_datum(*result.failure) : Datum()},
       {"example", failing_input_datum(mark.result.tests.empty() ? std::nullopt : mark.example)},
       {"luck", failing_input_datum(mark.luck)},
       {"groups", Datum(result.groups, group_datum)},
       {"times", Datum(result.tests, [](const auto& test) { return test.cpu.count(); })},
       {"kibs", Datum(result.tests, [](const auto& test) { return test.memory.count >> 10; })},
       {"messages", Datum(result.tests, message_of)},
       {"sources", Datum(mark.sources, source_datum)}});
}

}  // namespace

std::string class_data(const ClassResults& results) {
  const auto skipped_datum = [](const SkippedFile& file) {
    return Datum::object({{"file", file.file}, {"reason", file.reason}, {"key", file.student}});
  };
  const auto challenge_datum = [](const Challenge& challenge) {
    return Datum::object({{"problem", challenge.problem},
                          {"inputFile", challenge.input_file},
                          {"answerFile", challenge.answer_file},
                          {"input", excerpt_datum(challenge.input)},
                          {"lucky", challenge.lucky},
                          {"failing", challenge.failing}});
  };
  const auto change_datum = [](const MarkChange& change) {
    return Datum::object({{"student", change.student},
                          {"problem", change.problem},
                          {"before", change.before},
                          {"after", change.after}});
  };
  const auto of_problem = [&](const auto& problem) { return problem_datum(results, problem); };
  return Datum::object({{"problems", Datum(results.problems, of_problem)},
                        {"skipped", Datum(results.skipped, skipped_datum)},
                        {"challenges", Datum(results.challenges, challenge_datum)},
                        {"changes", Datum(results.changes, change_datum)},
                        {"warnings", results.warnings},
                        {"challenged", results.challenged}})
      .text;
}

std::string row_data(const StudentMarks& student) {
  return Datum::object({{"key", student.student.key},
                        {"name", student.student.name},
                        {"id", student.student.id},
                        {"total", student.total()},
                        {"marks", Datum(student.marks, mark_row)}})
      .text;
}

std::string detail_data(const StudentMarks& student) {
  return Datum(student.marks, mark_detail).text;
}

}  // namespace grader
