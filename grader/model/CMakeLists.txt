grader_library(model SOURCES ending.cpp excerpt.cpp file_names.cpp limits.cpp USES base)
grader_test(model SOURCES ending_test.cpp excerpt_test.cpp limits_test.cpp USES model)
