grader_library(judge
  SOURCES arbiter.cpp contender.cpp decision.cpp included_faults.cpp judge.cpp lost_tests.cpp
          package_scoring.cpp problem_checks.cpp referee.cpp ruling.cpp scoring.cpp single_run.cpp
          time_limit.cpp trial.cpp
  USES problem)
grader_test(judge SOURCES decision_test.cpp lost_tests_test.cpp package_test.cpp ruling_test.cpp
  USES judge)
