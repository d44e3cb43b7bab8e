grader_library(report
  SOURCES class_json.cpp class_text.cpp failure_text.cpp json.cpp json_fields.cpp
          mutation_json.cpp mutation_text.cpp
          progress_bar.cpp stress_text.cpp style.cpp terminal.cpp
  USES model
  LINKS nlohmann_json::nlohmann_json)
grader_test(report SOURCES progress_bar_test.cpp USES report)
