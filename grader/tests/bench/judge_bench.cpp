// What judging costs when nothing is compiled: for each test, and for the command itself.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/bench/castle_class.hpp"
#include "tests/bench/workloads.hpp"

namespace grader::bench {
namespace {

// Test N asks for N + 1.
Trial judge_sums(const Desk& desk, const std::string& program, const Strings& flags = {}) {
  Strings arguments{"judge", "tests", program + ".c", "--jobs", "1"};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  const Timed timed = desk.grader(arguments);
  Trial trial{timed.seconds, {}};
  const auto document = timed.outcome.json();
  for (const auto& test : document.at("submissions").at(0).at("tests")) {
    trial.verdicts.push_back(test.at("name").get<std::string>() + " " +
                             test.at("verdict").get<std::string>());
  }
  return trial;
}

// The loop checks nothing. Its outputs, a line for each test, are compared after the clock stops.
Trial spawn_sums(const Desk& desk, const std::string& program, int count) {
  Trial trial = lines_of(desk.prepare({"./spawn_loop", program, std::to_string(count)}));
  int test = 0;
  for (auto& line : trial.verdicts) {
    ++test;
    line = fmt::format("{} {}", test, line == std::to_string(test + 1) ? "AC" : "WA");
  }
  return trial;
}

}  // namespace

Rows tiny_tests(const Settings& settings) {
  const Desk desk(settings);
  const int count = settings.sized(2000);
  Strings accepted;
  accepted.reserve(count);
  for (int i = 1; i <= count; ++i) {
    desk.add_test(std::to_string(i), fmt::format("{} 1\n", i), fmt::format("{}\n", i + 1));
    accepted.push_back(fmt::format("{} AC", i));
  }
  desk.write("sum.c", e2e::kSumInC);
  desk.write("wrong.c", replace_all(e2e::kSumInC, "a + b", "a + b + (a == 7)"));
  for (const std::string name : {"sum", "wrong"}) {
    desk.prepare({"gcc", "-O2", "-static", name + ".c", "-o", name});
  }
  desk.prepare({"gcc", "-O2", program_file("spawn_loop.c"), "-o", "spawn_loop"});

  Strings one_wrong = accepted;
  one_wrong[6] = "7 WA";
  require_both(judge_sums(desk, "wrong", {"--all-tests"}), spawn_sums(desk, "wrong", count),
               one_wrong);

  judge_sums(desk, "sum");  // fills the cache
  const auto figures =
      interleave(settings.rounds,
                 {{"the grader", [&](int) { return judge_sums(desk, "sum"); }},
                  {"the loop", [&](int) { return spawn_sums(desk, "sum", count); }}},
                 accepted);
  return {{fmt::format("{} tiny tests, --jobs 1", count), "s", figures[0], figures[1], Ratio::Cost,
           Target{1.3, 1.1}}};
}

Rows cached_judge(const Settings& settings) {
  const Desk desk(settings);
  const auto sample = e2e::source_folder() / "testdata/castle/sample-1";
  desk.add_test("1", desk.read(sample.string() + ".in"), desk.read(sample.string() + ".ans"));
  desk.write("my.cpp", castle_program(0, 0));
  const Side judge{"the grader", [&](int) {
                     return submissions_of(desk.grader({"judge", "tests", "my.cpp"}));
                   }};
  judge.run(0);  // fills the cache
  Figures milliseconds(settings.rounds);
  for (double& figure : milliseconds) {
    figure = 1000 * median(interleave(settings.sized(101), {judge}, {"my.cpp AC"})[0]);
  }
  return {{"judge, one test, all cached", "ms", milliseconds, {}, Ratio::Cost, Target{50, 25}}};
}

}  // namespace grader::bench
