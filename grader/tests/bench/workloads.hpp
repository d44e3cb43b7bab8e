// What can be measured. Each throws if a command fails or a verdict is wrong.
#pragma once

#include "tests/bench/desk.hpp"

namespace grader::bench {

// judge_bench.cpp
Rows tiny_tests(const Settings& settings);
Rows cached_judge(const Settings& settings);
// class_bench.cpp
Rows warm_class(const Settings& settings);
Rows cold_class(const Settings& settings);
Rows edited_solution(const Settings& settings);
// stress_bench.cpp
Rows stress_castles(const Settings& settings);
Rows stress_others(const Settings& settings);
Rows stress_slowest(const Settings& settings);
// waits_bench.cpp
Rows first_counterexample(const Settings& settings);
Rows python_stress(const Settings& settings);
Rows watched_save(const Settings& settings);
Rows unit_test_class(const Settings& settings);
// serve_bench.cpp
Rows deadline_rush(const Settings& settings);
Rows idle_server(const Settings& settings);
Rows server_memory(const Settings& settings);
// check_bench.cpp
Rows large_output(const Settings& settings);
// growth_bench.cpp
Rows class_growth(const Settings& settings);
Rows similar_programs(const Settings& settings);
Rows judge_memory(const Settings& settings);
Rows stress_memory(const Settings& settings);

}  // namespace grader::bench
