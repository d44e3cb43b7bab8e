#include "ci/repo_json.hpp"

#include "ci/repo_text.hpp"
#include "judge/output/json_fields.hpp"

namespace grader::ci {
namespace {

constexpr std::array kOutcomes = {"passed", "failed", "warned", "judge_error"};

judge::json::Json compiled_fields(const CompiledSource& source) {
  judge::json::Json fields = {{"file", source.file},
                              {"language", source.language},
                              {"outcome", kOutcomes.at(static_cast<std::size_t>(source.outcome))},
                              {"reason", source.reason}};
  if (!source.message.empty()) fields["message"] = source.message;
  return fields;
}

judge::json::Json checked_solution_fields(const CheckedSolution& solution) {
  auto fields = judge::json::submission_fields(solution.result);
  fields["outcome"] = kOutcomes.at(static_cast<std::size_t>(solution.outcome));
  if (solution.expected) fields["expected"] = code_of(*solution.expected);
  if (!solution.note.empty()) fields["note"] = solution.note;
  if (!solution.stress_input.empty()) fields["stress_input"] = solution.stress_input;
  return fields;
}

judge::json::Json repo_notice_fields(const RepoNotice& notice) {
  constexpr std::array kLevels = {"notice", "warning", "error"};
  judge::json::Json fields = {{"level", kLevels.at(static_cast<std::size_t>(notice.level))},
                              {"title", notice.title},
                              {"message", notice.message}};
  if (!notice.file.empty()) fields["file"] = notice.file;
  return fields;
}

}  // namespace

std::string repo_json(const RepoResults& results) {
  judge::json::Json fields = {
      {"submissions", judge::json::list_of(results.solutions, checked_solution_fields)},
      {"compiled", judge::json::list_of(results.compiled, compiled_fields)},
      {"skipped", judge::json::list_of(results.skipped, judge::json::skipped_fields)},
      {"notices", judge::json::list_of(results.notices, repo_notice_fields)},
      {"problems", judge::json::list_of(results.problems, judge::json::problem_fields)},
      {"summary", repo_tally(results)},
      {"seconds", in_seconds(results.elapsed)}};
  if (!results.since.empty()) fields["since"] = results.since;
  if (results.shard.count > 1) fields["shard"] = judge::json::shard_fields(results.shard);
  return judge::json::document(fields);
}

}  // namespace grader::ci
