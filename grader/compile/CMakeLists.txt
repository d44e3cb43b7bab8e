grader_library(compile
  SOURCES compilation.cpp compiler.cpp diagnostics.cpp failed_compilation.cpp fast_linker.cpp
          include_prefix.cpp language.cpp layout.cpp precompiled_headers.cpp program.cpp
          scanning.cpp source.cpp source_folder.cpp toolchain.cpp
  USES sandbox)
grader_test(compile
  SOURCES compiler_test.cpp include_prefix_test.cpp language_test.cpp
          precompiled_headers_test.cpp scanning_test.cpp source_test.cpp
  USES compile)
if(GRADER_TESTS)
  target_compile_definitions(compile_test PRIVATE
    GRADER_LANGUAGES="${PROJECT_SOURCE_DIR}/config/languages.yaml")
endif()
