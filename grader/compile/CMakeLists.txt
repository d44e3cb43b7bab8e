grader_library(compile
  SOURCES assembly.cpp compilation.cpp compiler.cpp decoding.cpp diagnostics.cpp engine.cpp entry_point.cpp job.cpp
          failed_compilation.cpp fast_linker.cpp include_prefix.cpp language.cpp
          layout.cpp lexer.cpp outline.cpp outside_files.cpp precompiled_headers.cpp program.cpp
          scanning.cpp source.cpp source_folder.cpp toolchain.cpp
  USES sandbox)
grader_test(compile
  SOURCES compiler_test.cpp precompiled_headers_test.cpp include_prefix_test.cpp language_test.cpp lexer_test.cpp
          scanning_test.cpp source_test.cpp
  USES compile)
if(GRADER_TESTS)
  target_compile_definitions(compile_test PRIVATE
    GRADER_LANGUAGES="${PROJECT_SOURCE_DIR}/config/languages.yaml")
endif()
