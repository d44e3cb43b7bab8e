grader_library(stress
  SOURCES climb.cpp descent.cpp fork_server.cpp format_parser.cpp format_scanner.cpp input_format.cpp
          reduction.cpp harness.cpp search.cpp shrink.cpp stress.cpp tape_cropping.cpp tape_edits.cpp
          tape_lowering.cpp tape_recovery.cpp tape_shrinker.cpp text_edits.cpp text_shrinker.cpp
  USES judge)
target_include_directories(grader_stress PUBLIC ${PROJECT_SOURCE_DIR}/generators/include
                           PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# The stub is compiled into other people's programs, so the grader carries it as text.
file(READ fork_stub.c fork_stub)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS fork_stub.c)
configure_file(fork_stub.hpp.in fork_stub.hpp @ONLY)

grader_test(stress SOURCES input_format_test.cpp shrinker_test.cpp USES stress)
