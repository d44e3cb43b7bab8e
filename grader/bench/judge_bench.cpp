// What judging costs in time and memory, through the real binary.
#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>

#include "bench/measuring.hpp"

namespace grader::e2e {
namespace {

// The floor that judging is compared with: starting the program and waiting, with no confinement.
Duration bare_runs(const Scene& scene, int count) {
  Running({"gcc", "-O2", "-static", "sum.c", "-o", "sum"}, {.folder = scene.path()}).wait();
  std::string program = scene.path() / "sum";
  const std::string input = scene.path() / "tests/1.in";
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
  ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  const std::array<char*, 2> arguments{program.data(), nullptr};
  const auto start = Clock::now();
  for (int i = 0; i < count; ++i) {
    pid_t pid = 0;
    ::posix_spawn(&pid, program.c_str(), &actions, nullptr, arguments.data(), &arguments[1]);
    ::waitpid(pid, nullptr, 0);
  }
  ::posix_spawn_file_actions_destroy(&actions);
  return since(start);
}

// The whole command, start-up included, divided by the number of tests.
void per_test(benchmark::State& state, const char* isolation) {
  const auto count = static_cast<int>(state.range(0));
  const Scene scene;
  for (int i = 1; i <= count; ++i) {
    scene.add_test(std::to_string(i), std::to_string(i) + " 1\n", std::to_string(i + 1) + "\n");
  }
  const Strings flags{"--isolation", isolation, "--jobs", std::to_string(state.range(1))};
  if (scene.judge("sum.c", kSumInC, flags).status != 0) return state.SkipWithError("not accepted");
  const auto start = Clock::now();
  for ([[maybe_unused]] auto iteration : state) scene.judge("sum.c", kSumInC, flags);
  const double each = in_milliseconds(since(start)) / static_cast<double>(state.iterations());
  state.counters["ms_per_test"] = each / count;
  state.counters["times_a_bare_run"] = each / in_milliseconds(bare_runs(scene, count));
}

void sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgNames({"tests", "jobs"})->Args({100, 1})->Args({100, 2})->Args({1000, 2});
  benchmark->UseRealTime()->Unit(benchmark::kMillisecond)->MinTime(1);
}

BENCHMARK_CAPTURE(per_test, auto, "auto") -> Apply(sizes);
BENCHMARK_CAPTURE(per_test, namespaces, "namespaces")->Apply(sizes);
BENCHMARK_CAPTURE(per_test, landlock, "landlock")->Apply(sizes);

// With an empty cache, so that generating the tests is included.
void own_peak(benchmark::State& state, const char* problem, const char* solution) {
  const Scene scene;
  const auto source = source_folder() / "reference" / problem / solution;
  for ([[maybe_unused]] auto iteration : state) {
    auto running = scene.start({"judge", problem, source, "--cache-dir", "cache"});
    state.counters["peak_MiB"] = own_peak_mib(running);
    if (running.wait().status != 0) state.SkipWithError("not accepted");
  }
}

BENCHMARK_CAPTURE(own_peak, castle, "castle", "union_find.cpp")->Apply(once);
BENCHMARK_CAPTURE(own_peak, taxicab, "taxicab", "formula.cpp")->Apply(once);
BENCHMARK_CAPTURE(own_peak, tetromino, "tetromino", "shape_table.cpp")->Apply(once);

}  // namespace
}  // namespace grader::e2e
