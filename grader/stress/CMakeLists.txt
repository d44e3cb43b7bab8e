grader_library(stress USES judge)
target_include_directories(grader_stress PUBLIC ${PROJECT_SOURCE_DIR}/generators/include
                           PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# The stub is compiled into other people's programs, so the grader carries it as text.
file(READ fork_stub.c fork_stub)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS fork_stub.c)
configure_file(fork_stub.hpp.in fork_stub.hpp @ONLY)
