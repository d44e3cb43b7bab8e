#include "course/pages/report_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <type_traits>

#include "course/pages/failure_groups.hpp"
#include "course/similarity/similarity.hpp"
#include "course/standing.hpp"

namespace grader::course {
namespace {

// A checker's long messages would otherwise fill most of the file. Our own are shorter than this.
constexpr std::size_t kWholeMessages = 20, kLaterMessageSize = 300;

// One JSON value, already written.
struct JsonValue {
  using Members = std::initializer_list<std::pair<std::string_view, JsonValue>>;

  JsonValue() = default;
  JsonValue(const std::string& value) : text("\"") {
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
  JsonValue(Number value) {
    if (std::isfinite(static_cast<double>(value))) text = fmt::format("{}", value);
  }
  JsonValue(Verdict verdict) : JsonValue(std::string(code_of(verdict))) {}
  template <typename Value>
  JsonValue(const std::optional<Value>& value)
      : JsonValue(value ? JsonValue(*value) : JsonValue()) {}
  template <typename Item>
  JsonValue(const std::vector<Item>& items)
      : JsonValue(items, [](const Item& item) { return item; }) {}
  template <typename Item, typename Convert>
  JsonValue(const std::vector<Item>& items, Convert convert) : text("[") {
    for (const auto& item : items)
      text += (text.size() > 1 ? "," : "") + JsonValue(convert(item)).text;
    text += ']';
  }

  // Members that are null or an empty text are left out.
  static JsonValue object(Members members) {
    JsonValue result;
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

JsonValue excerpt_datum(const Excerpt& excerpt) {
  const auto line_datum = [](const Excerpt::Line& line) {
    const auto at = std::min(line.mark.value_or(line.text.size()), line.text.size());
    return JsonValue::object({{"n", line.number},
                              {"text", line.text.substr(0, at)},
                              {"rest", line.text.substr(at)},
                              {"marked", line.mark ? JsonValue(true) : JsonValue()}});
  };
  return JsonValue::object({{"lines", JsonValue(excerpt.lines, line_datum)},
                            {"size", to_string(excerpt.size)},
                            {"continues", excerpt.continues}});
}

JsonValue failure_datum(const judge::FailureDetail& detail) {
  const auto part_datum = [](const judge::GivenPart& part) {
    return JsonValue::object({{"heading", part.heading}, {"text", excerpt_datum(part.text)}});
  };
  return JsonValue::object(
      {{"given", detail.given.empty() ? JsonValue() : JsonValue(detail.given, part_datum)},
       {"input", excerpt_datum(detail.input)},
       {"expected", detail.has_answer ? excerpt_datum(detail.expected) : JsonValue()},
       {"dialogue", detail.is_dialogue ? JsonValue(true) : JsonValue()},
       {"output", excerpt_datum(detail.output)},
       {"errors", excerpt_datum(detail.errors)},
       {"hints", detail.hints}});
}

JsonValue failing_input_datum(const std::optional<FailingInput>& failing) {
  if (!failing) return {};
  return JsonValue::object({{"sample", failing->sample},
                            {"verdict", failing->verdict},
                            {"message", failing->message},
                            {"detail", failure_datum(failing->detail)},
                            {"explanation", failing->explanation}});
}

JsonValue similarity_datum(const ClassResults& results, std::size_t problem) {
  constexpr std::size_t kMostShown = 30, kMostSearched = 1000;
  const auto sources_of = [&](std::size_t student) -> const auto& {
    return results.students[student].marks[problem].sources;
  };
  Similarity similarity(results.problems[problem].starter);
  for (std::size_t i = 0; i < results.students.size(); ++i) similarity.add(sources_of(i));
  std::size_t too_short = 0;
  for (std::size_t i = 0; i < results.students.size(); ++i)
    too_short += !sources_of(i).empty() && similarity.is_too_short(i) ? 1 : 0;
  auto pairs = similarity.pairs(kMostSearched);
  std::erase_if(pairs, [&](const SimilarPair& pair) {
    return similarity.is_too_short(pair.a) || similarity.is_too_short(pair.b);
  });
  pairs.resize(std::min(pairs.size(), kMostShown));
  const auto side = [&](std::size_t own, std::size_t other) {
    return JsonValue::object(
        {{"student", own}, {"lines", similarity.matching_lines(sources_of(own), other)}});
  };
  const auto pair_datum = [&](const SimilarPair& pair) {
    return JsonValue::object({{"percent", std::floor(pair.similarity * 100 + 1e-6)},
                              {"sides", std::vector{side(pair.a, pair.b), side(pair.b, pair.a)}}});
  };
  return JsonValue::object({{"pairs", JsonValue(pairs, pair_datum)}, {"tooShort", too_short}});
}

// For the teacher, so with the private notes.
JsonValue reviews_datum(const ClassResults& results, const StudentMarks& row) {
  auto lines = review_lines(results, row);
  for (const auto& review : row.reviews) {
    if (!review.private_note.empty()) lines.push_back("Private note: " + review.private_note);
  }
  if (row.standing && row.standing->points)
    lines.insert(lines.begin(), fmt::format("{:g} of {:g} points", *row.standing->points,
                                            results.marking_scheme().total()));
  return lines;
}

JsonValue problem_datum(const ClassResults& results, const GradedProblem& problem) {
  const auto index = static_cast<std::size_t>(&problem - results.problems.data());
  const auto test_datum = [](const GradedTest& test) {
    return JsonValue::object(
        {{"name", test.name}, {"group", test.group}, {"public", test.is_public}});
  };
  const auto group_datum = [](const FailureGroup& group) {
    return JsonValue::object(
        {{"students", group.students}, {"example", group.example}, {"cause", group.cause}});
  };
  const auto& summary = problem.summary;
  return JsonValue::object(
      {{"name", summary.name},
       {"title", summary.title},
       {"limits", to_string(summary.limits.cpu) + ", " + to_string(summary.limits.memory)},
       {"tests", JsonValue(problem.tests, test_datum)},
       {"groups", JsonValue(failure_groups(results, index), group_datum)},
       {"similar", similarity_datum(results, index)},
       {"identical", identical_sources(results, index)}});
}

JsonValue mark_row(const Mark& mark) {
  const auto& result = mark.result;
  std::string letters;
  Duration slowest{0};
  for (const auto& test : result.tests) {
    letters += code_of(test.verdict).front();
    slowest = std::max(slowest, test.cpu);
  }

  return JsonValue::object(
      {{"status", mark.status()},
       {"score", mark.score()},
       {"why", mark.judged_score() ? JsonValue() : JsonValue(result.message)},
       {"tests", letters},
       {"time", letters.empty() ? JsonValue() : JsonValue(slowest.count())},
       {"limit", result.limits.cpu.count()},
       {"late", mark.late},
       {"adjusted", mark.adjustment ? JsonValue::object({{"reason", mark.adjustment->reason},
                                                         {"from", mark.judged_score()}})
                                    : JsonValue()},
       {"lucky", mark.luck ? JsonValue(true) : JsonValue()},
       {"notes", mark.notes}});
}

JsonValue mark_detail(const Mark& mark) {
  const auto& result = mark.result;
  // A number stands for the message of that earlier test.
  std::map<std::string_view, std::size_t> first_uses;
  const auto message_of = [&](const judge::TestResult& test) -> JsonValue {
    if (test.message.empty() || test.verdict == Verdict::Accepted) return std::string();
    const auto [use, is_new] = first_uses.emplace(test.message, &test - result.tests.data());
    if (!is_new) return use->second;
    if (first_uses.size() <= kWholeMessages || test.message.size() <= kLaterMessageSize) {
      return test.message;
    }
    return std::string(cut(test.message, kLaterMessageSize)) + "…";
  };
  const auto source_datum = [](const ShownFile& file) {
    return JsonValue::object({{"name", file.name},
                              {"text", replace_all(file.text, "\r\n", "\n")},
                              {"cut", file.is_cut}});
  };
  const auto group_datum = [](const judge::GroupResult& group) {
    return JsonValue::object(
        {{"name", group.name}, {"points", group.points}, {"of", group.max_points}});
  };
  return JsonValue::object(
      {{"file", result.file},
       {"language", result.language},
       {"message", result.message},
       {"hints", result.hints},
       {"explanation", result.explanation},
       {"crashPlace", mark.crash_place},
       {"failure", result.failure ? failure_datum(*result.failure) : JsonValue()},
       {"example", failing_input_datum(mark.result.tests.empty() ? std::nullopt : mark.example)},
       {"luck", failing_input_datum(mark.luck)},
       {"groups", JsonValue(result.groups, group_datum)},
       {"times", JsonValue(result.tests, [](const auto& test) { return test.cpu.count(); })},
       {"kibs", JsonValue(result.tests, [](const auto& test) { return test.memory.count >> 10; })},
       {"messages", JsonValue(result.tests, message_of)},
       {"sources", JsonValue(mark.sources, source_datum)}});
}

}  // namespace

std::string class_data(const ClassResults& results) {
  const auto skipped_datum = [](const submission::SkippedFile& file) {
    return JsonValue::object({{"file", file.file}, {"reason", file.reason}, {"key", file.student}});
  };
  const auto challenge_datum = [](const Challenge& challenge) {
    return JsonValue::object({{"problem", challenge.problem},
                              {"inputFile", challenge.input_file},
                              {"answerFile", challenge.answer_file},
                              {"input", excerpt_datum(challenge.input)},
                              {"lucky", challenge.lucky},
                              {"failing", challenge.failing}});
  };
  const auto change_datum = [](const MarkChange& change) {
    return JsonValue::object({{"student", change.student},
                              {"problem", change.problem},
                              {"before", change.before},
                              {"after", change.after}});
  };
  const auto of_problem = [&](const auto& problem) { return problem_datum(results, problem); };
  return JsonValue::object(
             {{"problems", JsonValue(results.problems, of_problem)},
              {"skipped", JsonValue(results.skipped, skipped_datum)},
              {"challenges", JsonValue(results.challenges, challenge_datum)},
              {"changes", JsonValue(results.changes, change_datum)},
              {"warnings", results.warnings},
              {"weighted", results.scheme.has_value()},
              {"reviews", JsonValue(results.students,
                                    [&](const auto& row) { return reviews_datum(results, row); })},
              {"challenged", results.challenged}})
      .text;
}

std::string row_data(const StudentMarks& student) {
  return JsonValue::object({{"key", student.student.key},
                            {"name", student.student.name},
                            {"id", student.student.id},
                            {"total", student.total()},
                            {"marks", JsonValue(student.marks, mark_row)}})
      .text;
}

std::string detail_data(const StudentMarks& student) {
  return JsonValue(student.marks, mark_detail).text;
}

}  // namespace grader::course
