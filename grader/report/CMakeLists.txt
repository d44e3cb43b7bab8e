grader_library(report
  SOURCES class_json.cpp class_text.cpp failure_text.cpp json.cpp json_fields.cpp
          audit_json.cpp audit_text.cpp mutation_text.cpp
          github.cpp gradescope_json.cpp junit.cpp repo_json.cpp repo_text.cpp source_line.cpp
          progress_bar.cpp stress_text.cpp style.cpp terminal.cpp
  USES model
  LINKS nlohmann_json::nlohmann_json pugixml::pugixml)
grader_test(report SOURCES progress_bar_test.cpp repo_output_test.cpp USES report
  LINKS nlohmann_json::nlohmann_json pugixml::pugixml)
