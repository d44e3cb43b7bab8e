add_library(grader_scene STATIC scene.cpp served.cpp)
target_link_libraries(grader_scene PUBLIC grader_base nlohmann_json::nlohmann_json)
target_compile_definitions(grader_scene PRIVATE
  GRADER_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" GRADER_BUILD_FOLDER="${PROJECT_BINARY_DIR}")
add_dependencies(grader_scene grader)

# Each folder here is one test program, made of all its C++ files.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM suites REPLACE "/.*" "")
list(REMOVE_DUPLICATES suites)
foreach(suite ${suites})
  file(GLOB files CONFIGURE_DEPENDS ${suite}/*.cpp)
  grader_test(${suite}_e2e LABEL e2e SOURCES ${files} USES scene LINKS SQLite::SQLite3)
endforeach()
