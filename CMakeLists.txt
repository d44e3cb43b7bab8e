cmake_minimum_required(VERSION 3.22)
project(grader VERSION 0.1.0 LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

option(GRADER_TESTS "Build the tests and benchmarks" OFF)
option(GRADER_WERROR "Treat warnings as errors" OFF)
option(GRADER_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

foreach(part base model sandbox check compile problem judge diagnose report cli)
  add_subdirectory(grader/${part})
endforeach()
if(GRADER_TESTS)
  add_subdirectory(grader/e2e)
  add_subdirectory(grader/bench)
endif()

install(TARGETS grader grader-launcher RUNTIME DESTINATION bin)
install(DIRECTORY config generators reference testdata DESTINATION share/grader)
