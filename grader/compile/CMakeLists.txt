grader_library(compile
  SOURCES compiler.cpp language.cpp layout.cpp program.cpp scanning.cpp source.cpp
          source_folder.cpp toolchain.cpp
  USES sandbox)
grader_test(compile SOURCES language_test.cpp scanning_test.cpp source_test.cpp USES compile)
if(GRADER_TESTS)
  target_compile_definitions(compile_test PRIVATE
    GRADER_LANGUAGES="${PROJECT_SOURCE_DIR}/config/languages.yaml")
endif()
