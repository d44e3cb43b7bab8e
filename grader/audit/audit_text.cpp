#include "audit/audit_text.hpp"

#include <fmt/format.h>

#include "audit/mutation/mutation_text.hpp"
#include "judge/output/judge_text.hpp"

namespace grader::audit {
namespace {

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
  return fmt::format(
      "\n{} ({}) {}\n{}",
      finding.severity == AuditFinding::Error ? style.bad("error") : style.notice("warning"),
      finding.check, style.bold(finding.file), indented(finding.message, "  "));
}

}  // namespace

std::string audit_text(const AuditResult& result, const Style& style) {
  auto text = judge::heading_text(result.problem, style) + "\n";
  for (const auto& check : result.checks) text += audit_check_line(check, result, style);
  for (const auto& finding : result.findings) {
    // Escapes are shown below, with their inputs.
    if (finding.check != "mutants" || !result.mutation) text += audit_finding_text(finding, style);
  }
  if (result.mutation) text += "\n" + mutation_text(*result.mutation, style);
  if (!result.notes.empty()) text += "\n";
  for (const auto& note : result.notes) text += style.message("", "Note:", note);
  const auto warnings = count_of(result.count(AuditFinding::Warning), "warning");
  if (!result.ok()) {
    return fmt::format("{}\n{}: {}, {}\n", text, style.bad("Failed"),
                       count_of(result.count(AuditFinding::Error), "error"), warnings);
  }
  return fmt::format("{}\n{}: {}\n", text, style.good("Passed"),
                     result.findings.empty() ? "nothing found" : warnings);
}

}  // namespace grader::audit
