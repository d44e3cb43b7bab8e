#include "judge/output/json_fields.hpp"

#include <cmath>

namespace grader::judge::json {
namespace {

Json limits_fields(const engine::Limits& limits) {
  return {{"time_limit_ms", number(in_milliseconds(limits.cpu))},
          {"memory_limit_kib", limits.memory.count >> 10}};
}

Json group_fields(const GroupResult& group) {
  return {{"name", group.name},
          {"points", number(group.points)},
          {"max_points", number(group.max_points)},
          {"passed", group.passed},
          {"total", group.total}};
}

}  // namespace

std::string json_text(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string document(const Json& fields) {
  Json root = {{"schema", 1}};
  root.update(fields);
  return json_text(root, 2) + "\n";
}

Json number(double value) {
  return value == std::floor(value) && std::abs(value) < 1e18
             ? Json(static_cast<std::int64_t>(value))
             : Json(value);
}

Json score_field(std::optional<double> score) { return score ? number(*score) : Json(); }

Json usage_fields(const TestResult& test) {
  return {{"cpu_ms", in_milliseconds(test.cpu)},
          {"wall_ms", in_milliseconds(test.wall)},
          {"memory_kib", test.memory.count >> 10}};
}

Json test_fields(const TestResult& test) {
  Json fields = {{"name", test.name}, {"group", test.group}, {"verdict", code_of(test.verdict)}};
  fields.update(usage_fields(test));
  fields["message"] = test.message;
  if (test.share) fields["share"] = number(*test.share);
  if (test.points) fields["points"] = number(*test.points);
  return fields;
}

Json verdict_fields(const SubmissionResult& result) {
  Json fields = {{"file", result.file},
                 {"language", result.language},
                 {"verdict", code_of(result.verdict)},
                 {"message", result.message},
                 {"hints", result.hints_and_notes()}};
  if (!result.explanation.empty()) fields["explanation"] = result.explanation;
  if (!result.tests.empty()) fields.update(limits_fields(result.limits));
  return fields;
}

Json submission_fields(const SubmissionResult& result) {
  Json fields = {{"file", result.file}, {"problem", result.problem}};
  fields.update(verdict_fields(result));
  fields["score"] = number(result.score);
  if (result.points) fields["points"] = number(*result.points);
  if (result.failure) fields["input_file"] = result.failure->input_file;
  fields["groups"] = list_of(result.groups, group_fields);
  auto& tests = fields["tests"] = Json::array();
  for (const auto& test : result.tests) {
    if (test.ran) tests.push_back(test_fields(test));
  }
  return fields;
}

Json problem_fields(const problem::ProblemSummary& problem) {
  Json fields = {{"name", problem.name}, {"title", problem.title}, {"aliases", problem.aliases}};
  fields.update(limits_fields(problem.limits));
  if (problem.time_is_inferred) fields["time_limit_inferred"] = true;
  if (problem.tests_are_unofficial)
    fields["note"] =
        "these are not the original judge's tests, so AC means only that no counterexample was "
        "found";
  const bool by_rule = problem.checker.empty() && problem.interactor.empty();
  fields["check"] = by_rule                      ? problem::name_of(problem.check.kind)
                    : problem.interactor.empty() ? "checker"
                                                 : "interactor";
  if (!problem.checker.empty()) fields["checker"] = problem.checker;
  if (!problem.interactor.empty()) fields["interactor"] = problem.interactor;
  const auto rule = by_rule ? problem.check : problem::CheckRule();
  if (rule.absolute_tolerance) fields["tolerance"] = *parse_number(*rule.absolute_tolerance);
  if (rule.relative_tolerance)
    fields["relative_tolerance"] = *parse_number(*rule.relative_tolerance);
  fields["defaults"] = problem.defaults;
  fields["tests"] = problem.test_count;
  fields["location"] = problem.location;
  if (!problem.statement.empty()) fields["statement"] = problem.statement;
  return fields;
}

Json skipped_fields(const submission::SkippedFile& file) {
  Json fields = {{"file", file.file}, {"reason", file.reason}};
  if (!file.student.empty()) fields["student_key"] = file.student;
  return fields;
}

Json shard_fields(Shard shard) { return {{"number", shard.number}, {"count", shard.count}}; }

}  // namespace grader::judge::json
