file(GLOB benchmarks CONFIGURE_DEPENDS *.cpp)
add_executable(grader-bench ${benchmarks})
target_link_libraries(grader-bench PRIVATE grader_judge grader_scene)
# All that is timed lies in the libraries and in other programs.
target_compile_options(grader-bench PRIVATE -O0)
