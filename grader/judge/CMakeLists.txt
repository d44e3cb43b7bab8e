grader_library(judge SOURCES decision.cpp judge.cpp scoring.cpp single_run.cpp trial.cpp
  USES problem)
