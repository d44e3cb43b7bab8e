#include "audit/audit_json.hpp"

#include "judge/new_tests.hpp"
#include "judge/output/json_fields.hpp"

namespace grader::audit {
namespace {

using namespace judge::json;

Json survivor_fields(const Survivor& survivor) {
  Json fields{{"status", survivor.escape ? "escaped" : "undecided"},
              {"file", survivor.file},
              {"line", survivor.line},
              {"kind", survivor.kind},
              {"before", survivor.before},
              {"after", survivor.after}};
  if (const auto& example = survivor.escape) {
    fields["counterexample"] = {{"input", example->input},
                                {"expected", example->expected.value_or("")},
                                {"output", example->output},
                                {"verdict", code_of(example->run.verdict)},
                                {"message", example->run.message}};
  }
  return fields;
}

Json added_fields(const judge::SavedTest& test) {
  return {{"input", test.input_file}, {"answer", test.answer_file}};
}

Json mutation_fields(const MutationResult& result) {
  return {{"total", result.total},
          {"caught", result.caught},
          {"escaped", result.escaped},
          {"undecided", result.undecided},
          {"seed", result.seed},
          {"solutions", result.solutions},
          {"survivors", list_of(result.survivors, survivor_fields)},
          {"added", list_of(result.added, added_fields)},
          {"notes", result.notes}};
}

Json audited_solution_fields(const AuditedSolution& solution) {
  return {{"file", solution.file},
          {"correct", solution.is_correct},
          {"expected", solution.expected},
          {"verdict", code_of(solution.verdict)},
          {"as_expected", solution.as_expected},
          {"tests_run", solution.tests_run},
          {"score", score_field(solution.score)},
          {"slowest_ms", in_milliseconds(solution.slowest)},
          {"time_limit_ms", number(in_milliseconds(solution.time_limit))}};
}

}  // namespace

std::string audit_json(const AuditResult& result) {
  const auto finding_fields = [](const AuditFinding& finding) {
    return Json{{"severity", finding.severity == AuditFinding::Error ? "error" : "warning"},
                {"check", finding.check},
                {"file", finding.file},
                {"message", finding.message}};
  };
  const auto check_fields = [](const AuditCheck& check) {
    return Json{{"name", check.name}, {"summary", check.summary}};
  };
  return document({{"ok", result.ok()},
                   {"findings", list_of(result.findings, finding_fields)},
                   {"mutants", mutation_fields(result.mutation.value_or(MutationResult()))},
                   {"notes", result.notes},
                   {"problem", problem_fields(result.problem)},
                   {"checks", list_of(result.checks, check_fields)},
                   {"solutions", list_of(result.solutions, audited_solution_fields)}});
}

}  // namespace grader::audit
