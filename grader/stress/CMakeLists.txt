grader_library(stress USES judge)
target_include_directories(grader_stress PUBLIC ${PROJECT_SOURCE_DIR}/generators/include
                           PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# The stubs go into other people's programs, so the grader carries them as text.
file(READ fork_stub.c fork_stub)
file(READ fork_stub.py python_fork_stub)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS fork_stub.c fork_stub.py)
configure_file(fork_stub.hpp.in fork_stub.hpp @ONLY)
