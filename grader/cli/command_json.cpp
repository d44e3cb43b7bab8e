#include "cli/command_json.hpp"

#include "judge/new_tests.hpp"
#include "judge/output/json_fields.hpp"

namespace grader {
namespace {

using namespace judge::json;

Json collection_fields(const CollectionSize& collection) {
  return {{"folder", collection.folder}, {"problems", collection.problems}};
}

Json saved_fields(const judge::SavedTest& saved) {
  return {{"input", saved.input_file}, {"answer", saved.answer_file}, {"new", saved.is_new}};
}

Json counterexample_fields(const stress::StressResult& result) {
  const auto& example = *result.counterexample;
  Json fields = {{"verdict", code_of(example.run.verdict)},
                 {"input", example.input},
                 {"expected", example.expected.value_or("")},
                 {"output", example.output},
                 {"message", example.run.message},
                 {"input_file", example.detail.input_file}};
  fields.update(usage_fields(example.run));
  if (!result.origin.empty()) fields["fixed_test"] = result.origin;
  return fields;
}

}  // namespace

std::string problems_json(const std::vector<problem::ProblemSummary>& own,
                          const problem::Collections::Matches& listed,
                          const std::vector<CollectionSize>& collections) {
  auto problems = list_of(own, problem_fields);
  for (const auto* each : listed) {
    const auto [title, url] = each->heading();
    problems.push_back({{"name", fs::path(each->id).filename().string()},
                        {"title", title},
                        {"id", each->id},
                        {"url", url},
                        {"location", each->path.string()}});
  }
  Json fields = {{"problems", problems}};
  if (!collections.empty()) fields["collections"] = list_of(collections, collection_fields);
  return document(fields);
}

std::string collection_json(const char* action, const CollectionSize& collection) {
  return document({{action, collection_fields(collection)}});
}

std::string judge_json(const std::vector<problem::ProblemSummary>& problems,
                       const std::vector<judge::SubmissionResult>& results) {
  return document({{"problems", list_of(problems, problem_fields)},
                   {"submissions", list_of(results, submission_fields)},
                   {"skipped", Json::array()}});
}

std::string run_json(const judge::SingleRunResult& result) {
  Json fields = verdict_fields(result.submission);
  for (const auto& test : result.submission.tests) fields.update(usage_fields(test));
  fields["output"] = result.output.view();
  fields["stderr"] = result.errors;
  for (const auto& test : result.submission.tests) {
    if (test.share) fields["share"] = number(*test.share);
  }
  if (result.expected) fields["expected"] = result.expected->view();
  return document(fields);
}

std::string tests_json(const std::string& problem, const std::vector<judge::WrittenTest>& tests) {
  const auto fields = [](const judge::WrittenTest& test) -> Json {
    return {{"name", test.name},
            {"group", test.group},
            {"public", test.is_public},
            {"input", test.input},
            {"answer", test.answer}};
  };
  return document({{"problem", problem}, {"tests", list_of(tests, fields)}});
}

std::string stress_json(const stress::StressResult& result) {
  Json fields = {
      {"found", result.counterexample.has_value()},
      {"cases", result.cases},
      {"seconds", in_seconds(result.searched)},
      {"seed", result.seed},
      {"counterexample", result.counterexample ? counterexample_fields(result) : Json()}};
  if (const auto& slowest = result.slowest) {
    fields["slowest"] = {
        {"cpu_ms", in_milliseconds(slowest->cpu)},
        {"stopped", slowest->was_stopped},
        {"input", slowest->input},
        {"share_of_limit", in_seconds(slowest->cpu) / in_seconds(result.submission.limits.cpu)},
        {"input_file", slowest->input_file}};
  }
  fields.update(verdict_fields(result.submission));
  fields.update(Json{{"fixed_tests", result.fixed_tests},
                     {"shrink_runs", result.shrink_runs},
                     {"shrink_seconds", in_seconds(result.shrunk)},
                     {"interrupted", result.interrupted},
                     {"notes", result.notes},
                     {"command", result.command}});
  if (result.saved) fields["saved"] = saved_fields(*result.saved);
  return document(fields);
}

std::string add_json(const std::string& problem, const judge::SavedTest& saved) {
  return document({{"problem", problem}, {"saved", saved_fields(saved)}});
}

std::string new_json(const std::string& problem, const Strings& files) {
  return document({{"problem", problem}, {"files", files}});
}

std::string doctor_json(const std::vector<engine::HostCheck>& checks, bool works) {
  const auto fields = [](const engine::HostCheck& each) -> Json {
    constexpr std::array kStatuses = {"ok", "warning", "failure"};
    return {{"area", each.area},
            {"name", each.name},
            {"status", kStatuses.at(static_cast<std::size_t>(each.status))},
            {"detail", each.detail},
            {"remedy", each.remedy}};
  };
  return document({{"ok", works}, {"checks", list_of(checks, fields)}});
}

std::string cache_json(const std::string& folder, std::size_t entries, Bytes size) {
  return document({{"folder", folder}, {"entries", entries}, {"bytes", size.count}});
}

std::string on_one_line(const std::string& document) {
  return json_text(Json::parse(document), -1) + "\n";
}

std::string event_json(const char* event, const std::map<std::string, std::string>& fields) {
  return on_one_line(document({{event, fields}}));
}

std::string error_json(int exit_code, const std::string& message) {
  return document({{"error", {{"exit", exit_code}, {"message", message}}}});
}

}  // namespace grader
