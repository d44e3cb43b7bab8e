grader_library(engine USES base EXCLUDE "^sandbox/(launcher/|filter_rules)")

add_subdirectory(sandbox/launcher)
add_dependencies(grader_engine grader-launcher)

# The build compiles the seccomp filters, by running this program.
add_executable(grader-filter-rules sandbox/filter_rules.cpp)
target_link_libraries(grader-filter-rules PRIVATE PkgConfig::seccomp)
target_compile_options(grader-filter-rules PRIVATE -O0)
set_target_properties(grader-filter-rules PROPERTIES
  UNITY_BUILD OFF RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(filters ${CMAKE_CURRENT_BINARY_DIR}/compiled_filters.cpp)
add_custom_command(OUTPUT ${filters} COMMAND grader-filter-rules ${filters}
  DEPENDS grader-filter-rules VERBATIM)
set_source_files_properties(${filters} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(grader_engine PRIVATE ${filters})
