grader_library(mutation SOURCES fix.cpp USES stress)
