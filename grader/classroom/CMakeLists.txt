grader_library(classroom
  SOURCES assignment.cpp challenge.cpp database.cpp entry.cpp examination.cpp finding.cpp
          grading.cpp hosts.cpp inquiry.cpp out_folder.cpp source_export.cpp store.cpp
  USES diagnose intake stress
  LINKS SQLite::SQLite3 nlohmann_json::nlohmann_json)
