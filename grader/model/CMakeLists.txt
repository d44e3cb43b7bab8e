grader_library(model SOURCES ending.cpp excerpt.cpp limits.cpp USES base)
