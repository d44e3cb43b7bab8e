grader_library(audit
  SOURCES audit.cpp specimen.cpp checker.cpp duplicates.cpp generators.cpp inputs.cpp
          inspection.cpp solution_runs.cpp time_margin.cpp verdicts.cpp
  USES mutation stress)
