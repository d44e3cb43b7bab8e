grader_library(report
  SOURCES failure_text.cpp json.cpp progress_bar.cpp stress_text.cpp style.cpp terminal.cpp
  USES model
  LINKS nlohmann_json::nlohmann_json)
