grader_library(diagnose SOURCES doctor.cpp explain.cpp sanitizer_report.cpp USES judge)
