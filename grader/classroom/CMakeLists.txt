grader_library(classroom
  SOURCES assignment.cpp challenge.cpp entry.cpp examination.cpp finding.cpp
          grading.cpp hidden_inputs.cpp hosts.cpp included_files.cpp inquiry.cpp
          missing_libraries.cpp out_folder.cpp source_export.cpp sqlite_file.cpp store.cpp
  USES diagnose intake stress
  LINKS SQLite::SQLite3 nlohmann_json::nlohmann_json)
target_link_libraries(grader_classroom PUBLIC SQLiteCpp)
