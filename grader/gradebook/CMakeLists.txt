grader_library(gradebook
  SOURCES adjustments.cpp cells.cpp column_choice.cpp columns.cpp course_gradebook.cpp
          layout.cpp marks_csv.cpp matching.cpp name_check.cpp names.cpp sheet.cpp
  USES model)
grader_test(gradebook SOURCES adjustments_test.cpp course_gradebook_test.cpp
                               name_check_test.cpp USES gradebook)
