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
  target_compile_options(grader_instrumented INTERFACE ${sanitizers} -D_GLIBCXX_ASSERTIONS)
  target_link_options(grader_instrumented INTERFACE ${sanitizers})
endif()

# The standard headers cost more to compile and lint than our files do, so each target is compiled
# as one file. Names in the unnamed namespaces of its files must differ. A file with compile options
# or definitions of its own is compiled apart.
set(CMAKE_UNITY_BUILD ${GRADER_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# grader_library(NAME SOURCES file... [USES part...] [LINKS target...]) makes grader_NAME.
function(grader_library name)
  cmake_parse_arguments(arg "" "" "SOURCES;USES;LINKS" ${ARGN})
  list(TRANSFORM arg_USES PREPEND grader_)
  add_library(grader_${name} STATIC ${arg_SOURCES})
  target_link_libraries(grader_${name} PUBLIC grader_instrumented ${arg_USES} PRIVATE ${arg_LINKS})
endfunction()

# grader_test(NAME SOURCES file... [USES part...] [LINKS target...] [LABEL label]) makes NAME_test.
# Its files compile as one, since GoogleTest's headers cost more than the tests do: names in their
# unnamed namespaces must differ.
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
  target_compile_options(${name}_test PRIVATE -O0)
  target_link_libraries(${name}_test PRIVATE ${arg_USES} ${arg_LINKS} GTest::gmock
                        GTest::gtest_main ${RAPIDCHECK_LIBRARY})
  add_dependencies(${arg_LABEL}_tests ${name}_test)
  gtest_discover_tests(${name}_test DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES LABELS ${arg_LABEL} TIMEOUT 600 ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

if(GRADER_TESTS)
  include(GoogleTest)
  add_custom_target(unit_tests)
  add_custom_target(e2e_tests)
endif()
