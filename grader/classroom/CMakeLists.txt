grader_library(classroom
  SOURCES assignment.cpp challenge.cpp sqlite_file.cpp entry.cpp cached_judge.cpp finding.cpp
          grading.cpp hidden_inputs.cpp hosts.cpp included_files.cpp feedback_builder.cpp
          missing_libraries.cpp out_folder.cpp source_export.cpp store.cpp
  USES diagnose intake stress
  LINKS SQLite::SQLite3 nlohmann_json::nlohmann_json)
grader_test(classroom SOURCES grading_test.cpp USES classroom)
target_link_libraries(grader_classroom PUBLIC SQLiteCpp)
