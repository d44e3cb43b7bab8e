grader_library(problem
  SOURCES pipeline.cpp problem.cpp problem_file.cpp test_builder.cpp test_folder.cpp test_names.cpp
          tools.cpp workspace.cpp
  USES compile check)
set_source_files_properties(workspace.cpp PROPERTIES
  COMPILE_DEFINITIONS "GRADER_SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"")
