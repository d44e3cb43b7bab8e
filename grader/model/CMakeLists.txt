grader_library(model SOURCES crash_cause.cpp ending.cpp excerpt.cpp file_names.cpp limits.cpp student_view.cpp USES base)
grader_test(model SOURCES ending_test.cpp excerpt_test.cpp limits_test.cpp USES model)
