grader_library(judge SOURCES contender.cpp decision.cpp judge.cpp referee.cpp scoring.cpp single_run.cpp trial.cpp
  USES problem)
grader_test(judge SOURCES decision_test.cpp USES judge)
