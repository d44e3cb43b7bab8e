// Checks a problem itself: its tests, programs, known solutions and time limit.
#pragma once

#include "audit/audit_result.hpp"
#include "audit/mutation/mutation.hpp"

namespace grader::audit {

struct AuditOptions {
  MutationOptions mutation{};  // with no mutants, it is skipped
  // CPU time for the runs that only look for further faults, shared by the solutions that need it.
  // Without one, every solution runs on every test.
  std::optional<Duration> budget = std::chrono::seconds(12);
  bool reference_may_be_slow = false;
  std::vector<fs::path> include_path{};
};

// `sources` are further correct solutions. What is wrong with the problem becomes findings.
// Throws HostError.
AuditResult audit(engine::Job& job, problem::ProblemSpec given,
                  const std::vector<engine::Source>& sources, const AuditOptions& options);

}  // namespace grader::audit
