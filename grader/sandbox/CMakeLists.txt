add_executable(grader-filter-rules filter_rules.cpp)
target_link_libraries(grader-filter-rules PRIVATE PkgConfig::seccomp)
target_compile_options(grader-filter-rules PRIVATE -O0)
set_target_properties(grader-filter-rules PROPERTIES
  UNITY_BUILD OFF RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(filters ${CMAKE_CURRENT_BINARY_DIR}/compiled_filters.cpp)
add_custom_command(OUTPUT ${filters} COMMAND grader-filter-rules ${filters}
  DEPENDS grader-filter-rules VERBATIM)
set_source_files_properties(${filters} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

grader_library(sandbox
  SOURCES dialogue.cpp executable.cpp  host_fault.cpp isolation.cpp launcher.cpp
          protocol.cpp queue.cpp sandbox.cpp syscall_filter.cpp  ${filters}
  USES model)
add_dependencies(grader_sandbox grader-launcher)
grader_test(sandbox SOURCES queue_test.cpp sandbox_test.cpp USES sandbox)

# The launcher links nothing of ours, and statically where it can: its size is the least that any
# program's peak memory can be. It is never built with sanitizers, for the same reason.
add_executable(grader-launcher protocol.cpp launcher/child.cpp launcher/confinement.cpp
  launcher/error_log.cpp launcher/gatekeeper.cpp launcher/landlock.cpp launcher/main.cpp
  launcher/metadata.cpp launcher/namespaces.cpp launcher/server.cpp launcher/spawn.cpp launcher/system.cpp
  launcher/usage.cpp)
include(CheckLinkerFlag)
check_linker_flag(CXX -static GRADER_CAN_LINK_STATICALLY)
if(GRADER_CAN_LINK_STATICALLY)
  target_link_options(grader-launcher PRIVATE -static -Wl,--gc-sections)
else()
  # Binding a symbol lazily between vfork and exec would write to the parent's memory.
  target_link_options(grader-launcher PRIVATE -Wl,-z,now)
endif()
