# Every NAME_fuzz.cpp here is a target of the one program, which scripts/fuzz builds and runs.
file(GLOB targets CONFIGURE_DEPENDS *_fuzz.cpp)
if(GRADER_FUZZ)
  add_executable(grader-fuzz target.cpp ${targets})
  target_link_options(grader-fuzz PRIVATE -fsanitize=fuzzer)
else()
  # Never built: this gives scripts/lint the command to check them with.
  add_library(grader-fuzz OBJECT EXCLUDE_FROM_ALL target.cpp ${targets})
endif()
set_target_properties(grader-fuzz PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(grader-fuzz PRIVATE ${PROJECT_SOURCE_DIR}/generators/include)
target_link_libraries(grader-fuzz PRIVATE grader_server)
