// How grading a class scales, through the real binary.
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "bench/measuring.hpp"

namespace grader::e2e {
namespace {

// Different C programs, a third of them wrong on the larger half of the tests.
void enrol(const Scene& scene, const std::string& folder, int count) {
  for (int i = 0; i < count; ++i) {
    scene.write(
        fmt::format("{}/student{}_{}_{}_sum.c", folder, i, 1000 + i, 9000 + i),
        fmt::format("#include <stdio.h>\nint main() {{ long a, b; /* {} {} */ scanf(\"%ld %ld\", "
                    "&a, &b); printf(\"%ld\\n\", a + b + (a > 20) * {}); }}\n",
                    folder, i, i % 3 == 0 ? 1 : 0));
  }
}

// A class of the given size, again unchanged, and then one ten times as large. No cache is warm.
void grade_class(benchmark::State& state) {
  const Scene scene;
  for (int i = 1; i <= 40; ++i) {
    scene.add_test(std::to_string(i), fmt::format("{} 1\n", i), fmt::format("{}\n", i + 1));
  }
  const auto count = static_cast<int>(state.range(0));
  enrol(scene, "class", count);
  enrol(scene, "tenfold", count * 10);
  const auto seconds_for = [&](const std::string& folder) {
    const auto start = Clock::now();
    auto running =
        scene.start({"grade", "tests", folder, "--out", folder + "-marks", "--cache-dir", "cache"});
    state.counters[folder + "_peak_MiB"] =
        std::max<double>(own_peak_mib(running), state.counters[folder + "_peak_MiB"]);
    if (running.wait().status != 0) state.SkipWithError("grading failed");
    return in_seconds(since(start));
  };
  for ([[maybe_unused]] auto iteration : state) {
    const double first = seconds_for("class");
    state.counters["first_s"] = first;
    state.counters["rerun_percent"] = 100 * seconds_for("class") / first;
    state.counters["tenfold_times"] = seconds_for("tenfold") / first;
  }
}

BENCHMARK(grade_class)->ArgName("students")->Arg(300)->Apply(once);

}  // namespace
}  // namespace grader::e2e
