grader_library(audit
  SOURCES audit.cpp solution_runs.cpp checker.cpp duplicates.cpp generators.cpp inputs.cpp
          auditor.cpp solutions.cpp time_margin.cpp verdicts.cpp
  USES mutation stress)
grader_test(audit SOURCES audit_test.cpp USES audit)
