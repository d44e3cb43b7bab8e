grader_library(judge
  SOURCES checker_program.cpp submission_run.cpp decision.cpp fingerprint.cpp included_faults.cpp prepared_problem.cpp judge.cpp lost_tests.cpp
          tree_scoring.cpp problem_checks.cpp test_runner.cpp checker_protocols.cpp scoring.cpp single_run.cpp
          time_limit.cpp test_run.cpp
  USES problem)
grader_test(judge SOURCES decision_test.cpp judge_test.cpp lost_tests_test.cpp package_test.cpp checker_protocols_test.cpp
  USES judge)
