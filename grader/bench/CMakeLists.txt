find_package(benchmark REQUIRED)
file(GLOB benchmarks CONFIGURE_DEPENDS *.cpp)
add_executable(grader-bench ${benchmarks})
target_link_libraries(grader-bench PRIVATE grader_scene benchmark::benchmark_main)
