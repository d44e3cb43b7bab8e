# How each folder under grader/ declares its library and its tests.
add_compile_options(-Wall -Wextra $<$<BOOL:${GRADER_WERROR}>:-Werror>)
# GCC 12 reports overlapping copies inside std::string's own operator+ that cannot happen.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)
endif()
include_directories(${PROJECT_SOURCE_DIR}/grader)

add_library(grader_instrumented INTERFACE)
if(GRADER_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  if(NOT GRADER_FUZZ)
    # Checking every pointer is a third of the compile time, and a null one crashes anyway.
    list(APPEND sanitizers -fno-sanitize=null,alignment)
  endif()
  target_compile_options(grader_instrumented INTERFACE ${sanitizers} -D_GLIBCXX_ASSERTIONS)
  target_link_options(grader_instrumented INTERFACE ${sanitizers})
endif()

if(GRADER_SANITIZE_THREADS)
  target_compile_options(grader_instrumented INTERFACE -fsanitize=thread)
  target_link_options(grader_instrumented INTERFACE -fsanitize=thread)
endif()

# The standard headers cost more to compile and lint than our files do, so each folder is compiled
# as one file. Names in the unnamed namespaces of its files must differ. A file with compile options
# or definitions of its own is compiled apart.
set(CMAKE_UNITY_BUILD ${GRADER_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# grader_library(NAME [USES part...] [LINKS target...] [EXCLUDE regex]) makes grader_NAME from the
# C++ files in this folder and below it. Each folder's *_test.cpp files become one test program,
# such as judge_check_test for judge/check.
function(grader_library name)
  cmake_parse_arguments(arg "" "EXCLUDE" "USES;LINKS" ${ARGN})
  list(TRANSFORM arg_USES PREPEND grader_)
  add_library(grader_${name} STATIC)
  set_target_properties(grader_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  target_link_libraries(grader_${name} PUBLIC grader_instrumented ${arg_USES} PRIVATE ${arg_LINKS})

  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  if(arg_EXCLUDE)
    list(FILTER files EXCLUDE REGEX "${arg_EXCLUDE}")
  endif()
  set(tested)
  foreach(file ${files})
    get_filename_component(folder ${name}/${file} DIRECTORY)
    string(MAKE_C_IDENTIFIER ${folder} folder)
    if(file MATCHES "_test\\.cpp$")
      list(APPEND tested ${folder})
      list(APPEND tests_in_${folder} ${file})
    else()
      target_sources(grader_${name} PRIVATE ${file})
      set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${folder})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES tested)
  foreach(folder ${tested})
    grader_test(${folder} SOURCES ${tests_in_${folder}} USES ${name})
  endforeach()
endfunction()

# grader_test(NAME SOURCES file... [USES part...] [LINKS target...] [LABEL label]) makes NAME_test.
# Its files compile as one even without GRADER_UNITY, since GoogleTest's headers cost more than the
# tests do.
function(grader_test name)
  if(NOT GRADER_TESTS)
    return()
  endif()
  cmake_parse_arguments(arg "" "LABEL" "SOURCES;USES;LINKS" ${ARGN})
  if(NOT arg_LABEL)
    set(arg_LABEL unit)
  endif()
  list(TRANSFORM arg_USES PREPEND grader_)
  add_executable(${name}_test ${arg_SOURCES})
  set_target_properties(${name}_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${name}_test PRIVATE ${arg_USES} ${arg_LINKS} grader_testing)
  if(GRADER_UNITY)
    target_precompile_headers(${name}_test REUSE_FROM grader_test_headers)
  endif()
  add_dependencies(${arg_LABEL}_tests ${name}_test)
  gtest_discover_tests(${name}_test DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES LABELS ${arg_LABEL} TIMEOUT 600 ENVIRONMENT "RC_PARAMS=seed=1")
  set(order ${CMAKE_CURRENT_BINARY_DIR}/${name}_test_order.cmake)
  file(CONFIGURE OUTPUT ${order} @ONLY CONTENT [[
    set(tests ${@name@_test_TESTS})
    include("@PROJECT_SOURCE_DIR@/cmake/long_tests.cmake")
  ]])
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${order})
endfunction()

if(GRADER_TESTS)
  include(GoogleTest)
  add_custom_target(unit_tests)
  add_custom_target(e2e_tests)

  add_library(grader_testing INTERFACE)
  target_compile_options(grader_testing INTERFACE -O0)
  target_compile_definitions(grader_testing INTERFACE GRADER_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
  target_include_directories(grader_testing INTERFACE ${PROJECT_SOURCE_DIR}/generators/include)
  target_link_libraries(grader_testing INTERFACE grader_instrumented GTest::gmock GTest::gtest_main
                        ${RAPIDCHECK_LIBRARY})
  include(CheckLinkerFlag)
  foreach(linker mold gold)
    check_linker_flag(CXX -fuse-ld=${linker} GRADER_HAS_${linker})
    if(GRADER_HAS_${linker})
      target_link_options(grader_testing INTERFACE -fuse-ld=${linker})
      break()
    endif()
  endforeach()

  # Only with GRADER_UNITY, since ccache passes over whatever uses a precompiled header.
  if(GRADER_UNITY)
    file(CONFIGURE OUTPUT test_headers.cpp CONTENT "")
    add_library(grader_test_headers OBJECT ${PROJECT_BINARY_DIR}/test_headers.cpp)
    set_target_properties(grader_test_headers PROPERTIES UNITY_BUILD OFF)
    target_link_libraries(grader_test_headers PRIVATE grader_testing fmt::fmt Threads::Threads
                          nlohmann_json::nlohmann_json)
    target_precompile_headers(grader_test_headers PRIVATE <filesystem> <thread> <fmt/format.h>
                              <gmock/gmock.h> <nlohmann/json.hpp> <rapidcheck.h>)
    # A test whose flags differ reads the headers themselves.
    target_compile_options(grader_testing INTERFACE -Wno-error=invalid-pch)
  endif()
endif()
