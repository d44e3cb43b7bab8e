// Stress testing against the shell loop that it replaces, over the same three programs.
#include <benchmark/benchmark.h>

#include <nlohmann/json.hpp>
#include <random>

#include "bench/measuring.hpp"

namespace grader::e2e {
namespace {

constexpr const char* kGenerator = R"(#include <bits/stdc++.h>
int main(int, char** argv) {
  std::mt19937 random(atoi(argv[1]));
  int n = 1 + random() % 10;
  std::cout << n << "\n";
  while (n--) std::cout << int(random() % 2001) - 1000 << (n ? " " : "\n");
})";
constexpr const char* kBruteForce = R"(#include <bits/stdc++.h>
int main() {
  int n, best = 0; std::cin >> n;
  std::vector<int> a(n);
  for (int& x : a) std::cin >> x;
  for (int i = 0; i < n; i++) for (int j = i, sum = 0; j < n; j++) best = std::max(best, sum += a[j]);
  std::cout << best << "\n";
})";
constexpr const char* kSolution = R"(#include <bits/stdc++.h>
int main() {
  int n, best = 0, sum = 0; std::cin >> n;
  for (int x; n-- && std::cin >> x;) best = std::max(best, sum = std::max(sum, 0) + x);
  std::cout << best << "\n";
})";

struct Programs {
  std::string generator, reference, solution;
  std::string sizes;  // further arguments that keep the loop's generator small
};

// As contestants write it: plain `g++ -O2`, files, and diff.
double shell_loop_rate(const Scene& scene, const Programs& programs) {
  constexpr int kCases = 400;
  const Launch here{.folder = scene.path()};
  for (const auto& [source, name] : {std::pair{programs.generator, "gen"},
                                     {programs.reference, "ref"},
                                     {programs.solution, "sol"}}) {
    Running({"g++", "-O2", "-I", source_folder() / "generators/include", source, "-o", name}, here)
        .wait();
  }
  const auto loop = "for ((i = 1; i <= " + std::to_string(kCases) + "; i++)); do ./gen $i " +
                    programs.sizes +
                    " > in && ./ref < in > ans && ./sol < in > out && diff ans out || exit 1; done";
  const auto start = Clock::now();
  return Running({"bash", "-c", loop}, here).wait().status == 0 ? kCases / in_seconds(since(start))
                                                                : 0;
}

void compare(benchmark::State& state, const Scene& scene, Strings arguments,
             const Programs& programs) {
  arguments.insert(arguments.end(), {"--seconds", "5", "--json"});
  for ([[maybe_unused]] auto iteration : state) {
    const auto outcome = scene.grader(arguments);
    const double loop = shell_loop_rate(scene, programs);
    if (outcome.status != 0 || loop == 0) return state.SkipWithError("a right program failed");
    const double rate =
        outcome.json()["cases"].get<double>() / outcome.json()["seconds"].get<double>();
    state.counters["cases_per_s"] = rate;
    state.counters["loop_cases_per_s"] = loop;
    state.counters["times_the_loop"] = rate / loop;
  }
}

void stress_own_programs(benchmark::State& state) {
  const Scene scene;
  const Programs programs{scene.write("gen.cpp", kGenerator), scene.write("brute.cpp", kBruteForce),
                          scene.write("my.cpp", kSolution), ""};
  compare(state, scene, {"stress", "my.cpp", "--reference", "brute.cpp", "--generator", "gen.cpp"},
          programs);
}

// The grader's cases include some at the limits; the loop's are all small.
void stress_bundled(benchmark::State& state, const char* problem, const char* reference,
                    const char* solution, const char* sizes) {
  const Scene scene;
  const auto solutions = source_folder() / "reference" / problem;
  const Programs programs{source_folder() / "generators" / problem / "random.cpp",
                          solutions / reference, solutions / solution, sizes};
  compare(state, scene, {"stress", problem, programs.solution}, programs);
}

// How much slower than a uniformly random largest board the climb makes the pruned search.
void stress_slowest(benchmark::State& state) {
  const Scene scene;
  const std::string source = source_folder() / "reference/tetromino/pruned_search.cpp";
  std::mt19937 random(1);
  std::string board = "500 500";
  for (int cell = 0; cell < 500 * 500; ++cell) board += " " + std::to_string(1 + random() % 1000);
  for ([[maybe_unused]] auto iteration : state) {
    const double uniform =
        scene.grader({"run", source, "--json"}, {.input = board}).json()["cpu_ms"];
    const double slowest = scene.grader({"stress", "tetromino", source, "--slowest", "--json"})
                               .json()["slowest"]["cpu_ms"];
    state.counters["times_a_uniform_board"] = slowest / uniform;
  }
}

// Memory should not grow with the number of cases.
void stress_peak(benchmark::State& state) {
  const Scene scene;
  const auto peak_after = [&](const char* cases) {
    auto running =
        scene.start({"stress", "castle", source_folder() / "reference/castle/union_find.cpp",
                     "--cases", cases});
    const double peak = own_peak_mib(running);
    return running.wait().status == 0 ? peak : 0;
  };
  for ([[maybe_unused]] auto iteration : state) {
    peak_after("1");  // fills the cache
    state.counters["peak_MiB"] = peak_after("50000");
    state.counters["times_a_short_run"] = state.counters["peak_MiB"] / peak_after("2000");
  }
}

BENCHMARK(stress_own_programs)->Apply(once);
BENCHMARK_CAPTURE(stress_bundled, castle, "castle", "flood_fill.cpp", "union_find.cpp",
                  "width=4 height=4")
    ->Apply(once);
BENCHMARK_CAPTURE(stress_bundled, tetromino, "tetromino", "shape_table.cpp", "pruned_search.cpp",
                  "rows=8 columns=8")
    ->Apply(once);
BENCHMARK(stress_slowest)->Apply(once);
BENCHMARK(stress_peak)->Apply(once);

}  // namespace
}  // namespace grader::e2e
