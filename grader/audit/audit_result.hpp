// Defines the result of an audit, as plain data. Its texts are printable.
#pragma once

#include <algorithm>

#include "audit/mutation/mutation_result.hpp"
#include "judge/results.hpp"

namespace grader::audit {

struct AuditFinding {
  // An error fails the audit. A warning may be intended, or may depend on the machine.
  enum Severity { Error, Warning };

  Severity severity = Error;
  std::string check{}, file{};
  std::string message{};  // the cause and the remedy
};

struct AuditCheck {
  std::string name, summary;
};

struct AuditedSolution {
  std::string file{}, expected{};
  Verdict verdict = Verdict::Accepted;  // of the first failing test among those that ran
  bool is_correct = false, as_expected = false;
  std::size_t tests_run = 0;
  std::optional<double> score{};  // 0 to 100, if every test ran
  Duration slowest{0}, time_limit{0};
};

struct AuditResult {
  problem::ProblemSummary problem{};
  std::vector<AuditCheck> checks{};  // those that ran
  std::vector<AuditFinding> findings{};
  Strings notes{};
  std::vector<AuditedSolution> solutions{};
  std::optional<MutationResult> mutation{};

  std::size_t count(AuditFinding::Severity severity) const {
    return std::count_if(findings.begin(), findings.end(),
                         [&](const AuditFinding& each) { return each.severity == severity; });
  }
  bool ok() const { return count(AuditFinding::Error) == 0; }
};

}  // namespace grader::audit
