// Checking an output of 50 MB: the comparison alone, and the whole command.
#include <fmt/format.h>

#include "judge/check/check.hpp"
#include "tests/bench/workloads.hpp"

namespace grader::bench {
namespace {

constexpr const char* kTolerance = "1e-6";

Trial verdict_in(double seconds, bool accepted) {
  return {1000 * seconds, {accepted ? "AC" : "WA"}};
}

Trial verdict_of(const Timed& timed) {
  return verdict_in(timed.seconds, timed.outcome.status == 0);
}

// Opening, mapping and unmapping the files is part of the time.
Trial check_files(const Desk& desk, const std::string& output, const std::string& answer,
                  const problem::CheckRule& rule) {
  const auto map = [&](const std::string& name) {
    return read_own_file(desk.path() / name).value();
  };
  const auto start = Clock::now();
  const bool accepted = !judge::check_output(map(output).view(), map(answer).view(), rule);
  return verdict_in(in_seconds(since(start)), accepted);
}

// Given "right" or "wrong", judges what that program printed, or runs it.
using Checker = std::function<Trial(const std::string& program)>;

Row contrast(const Settings& settings, const std::string& label, const Checker& ours,
             const Checker& baseline, Ratio ratio, std::optional<Target> target) {
  require_both(ours("wrong"), baseline("wrong"), {"WA"});
  ours("right");  // fills the caches
  baseline("right");
  const auto figures = interleave(settings.rounds,
                                  {{"the grader", [&](int) { return ours("right"); }},
                                   {"the baseline", [&](int) { return baseline("right"); }}},
                                  {"AC"});
  return {label, "ms", figures[0], figures[1], ratio, target};
}

}  // namespace

Rows large_output(const Settings& settings) {
  const Desk desk(settings);
  const std::string printer = desk.read(program_file("print_numbers.c"));
  desk.write("right.c", printer);
  desk.write("wrong.c", "#define WRONG\n" + printer);
  desk.prepare({"gcc", "-O2", program_file("scanf_compare.c"), "-o", "scanf_compare"});

  // Whole numbers take 9.9 bytes a line, and those with nine decimals 13.9.
  const int wholes = settings.sized(5'060'000);
  const int fractions = settings.sized(3'600'000);
  const auto print = [&](const std::string& program, const std::string& file, int count,
                         int decimals, int blanks) {
    desk.prepare({"sh", "-c", "./" + program + " > " + file},
                 fmt::format("{} {} {}", count, decimals, blanks));
  };
  for (const std::string program : {"right", "wrong"}) {
    desk.prepare({"gcc", "-O2", program + ".c", "-o", program});
    print(program, program + ".same", wholes, 0, 0);
    print(program, program + ".blanks", wholes, 0, 1);
    print(program, program + ".float", fractions, 9, 0);
  }
  desk.write("tests/1.in", fmt::format("{} 0 0\n", wholes));
  print("right", "tests/1.ans", wholes, 0, 0);
  print("right", "float.ans", fractions, 6, 0);
  desk.prepare({"sync", "--file-system", "."});  // so that no round competes with the writing

  const auto in_process = [&](const char* suffix, const char* answer,
                              const problem::CheckRule& rule) {
    return [=, &desk](const std::string& program) {
      return check_files(desk, program + suffix, answer, rule);
    };
  };
  const Checker cmp = [&](const std::string& program) {
    return verdict_of(desk.run({"cmp", "-s", program + ".same", "tests/1.ans"}));
  };
  const Checker scanf_loop = [&](const std::string& program) {
    return verdict_of(desk.run({"./scanf_compare", program + ".float", "float.ans", kTolerance}));
  };
  const Checker judge = [&](const std::string& program) {
    const Timed timed = desk.grader({"judge", "tests", program + ".c", "--time-limit", "10"});
    return Trial{1000 * timed.seconds, {timed.outcome.verdict()}};
  };
  const Checker run_and_cmp = [&](const std::string& program) {
    fs::remove(desk.path() / "out");  // overwriting it would make ext4 write it to disk at once
    return verdict_of(
        desk.run({"sh", "-c", "./" + program + " < tests/1.in > out; cmp -s out tests/1.ans"}));
  };
  return {
      contrast(settings, "50 MB in process: exact, same bytes",
               in_process(".same", "tests/1.ans", {}), cmp, Ratio::Cost, Target{2, 1}),
      // cmp cannot overlook blanks, so it is still given the output without them.
      contrast(settings, "50 MB in process: exact, trailing blanks",
               in_process(".blanks", "tests/1.ans", {}), cmp, Ratio::Cost, Target{4, 2}),
      contrast(settings, "50 MB in process: float, other digits",
               in_process(".float", "float.ans", {problem::CheckKind::Float, kTolerance}),
               scanf_loop, Ratio::Speedup, Target{1.5, 2}),
      contrast(settings, "50 MB: the whole judge", judge, run_and_cmp, Ratio::Cost, std::nullopt)};
}

}  // namespace grader::bench
