# The launcher links nothing of ours, and statically where it can: its size is the least that any
# program's peak memory can be. It is never built with sanitizers, for the same reason.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(grader-launcher ../protocol.cpp ${sources})
include(CheckLinkerFlag)
check_linker_flag(CXX -static GRADER_CAN_LINK_STATICALLY)
if(GRADER_CAN_LINK_STATICALLY)
  target_link_options(grader-launcher PRIVATE -static -Wl,--gc-sections)
else()
  # Binding a symbol lazily between vfork and exec would write to the parent's memory.
  target_link_options(grader-launcher PRIVATE -Wl,-z,now)
endif()
