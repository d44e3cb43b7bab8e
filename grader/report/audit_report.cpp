#include "report/audit_report.hpp"

#include <fmt/core.h>

#include "report/json_fields.hpp"
#include "report/mutation_json.hpp"
#include "report/mutation_text.hpp"
#include "report/terminal.hpp"

namespace grader {
namespace {

std::string severity_name(const AuditFinding& finding) {
  return finding.severity == AuditFinding::Error ? "error" : "warning";
}

std::string audit_check_line(const AuditCheck& check, const AuditResult& result,
                             const Style& style) {
  const auto worst =
      std::find_if(result.findings.begin(), result.findings.end(),
                   [&](const AuditFinding& finding) { return finding.check == check.name; });
  const auto mark = worst == result.findings.end()           ? style.good("ok  ")
                    : worst->severity == AuditFinding::Error ? style.bad("FAIL")
                                                             : style.notice("warn");
  return fmt::format("  {}  {:<10}  {}\n", mark, check.name, check.summary);
}

std::string audit_finding_text(const AuditFinding& finding, const Style& style) {
  const auto name = severity_name(finding);
  return fmt::format("\n{} ({}) {}\n{}",
                     finding.severity == AuditFinding::Error ? style.bad(name) : style.notice(name),
                     finding.check, style.bold(finding.file), indented(finding.message, "  "));
}

json::Json audited_solution_fields(const AuditedSolution& solution) {
  return {{"file", solution.file},
          {"correct", solution.is_correct},
          {"expected", solution.expected},
          {"verdict", code_of(solution.verdict)},
          {"as_expected", solution.as_expected},
          {"tests_run", solution.tests_run},
          {"score", solution.score ? json::number(*solution.score) : json::Json()},
          {"slowest_ms", in_milliseconds(solution.slowest)},
          {"time_limit_ms", json::number(in_milliseconds(solution.time_limit))}};
}

}  // namespace

std::string audit_text(const AuditResult& result, const Style& style) {
  auto text = heading_text(result.problem, style) + "\n";
  for (const auto& check : result.checks) text += audit_check_line(check, result, style);
  for (const auto& finding : result.findings) {
    // Escapes are shown below, with their inputs.
    if (finding.check != "mutants" || !result.mutation) text += audit_finding_text(finding, style);
  }
  if (result.mutation) text += "\n" + mutation_text(*result.mutation, style);
  if (!result.notes.empty()) text += "\n";
  for (const auto& note : result.notes) text += style.faint("Note: " + note) + "\n";
  const auto warnings = count_of(result.count(AuditFinding::Warning), "warning");
  if (!result.ok()) {
    return fmt::format("{}\n{}: {}, {}\n", text, style.bad("Failed"),
                       count_of(result.count(AuditFinding::Error), "error"), warnings);
  }
  return fmt::format("{}\n{}: {}\n", text, style.good("Passed"),
                     result.findings.empty() ? "nothing found" : warnings);
}

std::string audit_json(const AuditResult& result) {
  using json::Json;
  const auto finding_fields = [](const AuditFinding& finding) {
    return Json{{"severity", severity_name(finding)},
                {"check", finding.check},
                {"file", finding.file},
                {"message", finding.message}};
  };
  const auto check_fields = [](const AuditCheck& check) {
    return Json{{"name", check.name}, {"summary", check.summary}};
  };
  return json::document(
      {{"ok", result.ok()},
       {"findings", json::list_of(result.findings, finding_fields)},
       {"mutants", json::mutation_fields(result.mutation.value_or(MutationResult()))},
       {"notes", result.notes},
       {"problem", json::problem_fields(result.problem)},
       {"checks", json::list_of(result.checks, check_fields)},
       {"solutions", json::list_of(result.solutions, audited_solution_fields)}});
}

}  // namespace grader
