// The grader's own memory, and how it and the time grow with the job.
#include <fmt/format.h>

#include "course/similarity/made_up_programs.hpp"
#include "tests/bench/workloads.hpp"

namespace grader::bench {
namespace {

// Grades different C programs, a third of them wrong on the larger half of the tests.
Timed grade_sums(const Desk& desk, const std::string& folder, int count) {
  Strings expected(count);
  for (int i = 0; i < count; ++i) {
    const auto name = fmt::format("student{}_{}_{}_sum.c", i, 1000 + i, 9000 + i);
    const bool wrong = i % 3 == 0;
    const auto sum = fmt::format("a + b{} /* {} {} */", wrong ? " + (a > 20)" : "", folder, i);
    if (const auto file = folder + "/" + name; !is_file(desk.path() / file)) {
      desk.write(file, replace_all(e2e::kSumInC, "a + b", sum));
    }
    expected[i] = name + (wrong ? " WA" : " AC");
  }
  Timed timed = desk.watch({"grade", "tests", folder, "--out", folder + "-marks"});
  require_verdicts("grade", submissions_of(timed), expected);
  return timed;
}

Trial peak_of(const Timed& timed) {
  return {timed.own_peak_mib, {timed.outcome.status == 0 ? "AC" : "rejected"}};
}

}  // namespace

Rows class_growth(const Settings& settings) {
  const int count = settings.sized(300);
  Row again{fmt::format("{} programs again, against the first time", count), "s", {}};
  Row tenfold{fmt::format("{} programs, against {}", 10 * count, count), "s", {}};
  Row peak{"The grader's peak for those", "MiB", {}};
  for (int round = 0; round < settings.rounds; ++round) {
    const Desk desk(settings);
    for (int i = 1; i <= 40; ++i) {
      desk.add_test(std::to_string(i), fmt::format("{} 1\n", i), fmt::format("{}\n", i + 1));
    }
    const Timed first = grade_sums(desk, "class", count);
    again.ours.push_back(grade_sums(desk, "class", count).seconds);
    again.baseline.push_back(first.seconds);
    const Timed large = grade_sums(desk, "tenfold", 10 * count);
    tenfold.ours.push_back(large.seconds);
    tenfold.baseline.push_back(first.seconds);
    peak.ours.push_back(large.own_peak_mib);
    peak.baseline.push_back(first.own_peak_mib);
  }
  return {again, tenfold, peak};
}

Rows similar_programs(const Settings& settings) {
  const int count = settings.sized(2000);
  const Desk desk(settings);
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int i = 0; i < count; ++i) {
    const auto text = join(course::made_up_functions(random, 10), "") + "int main() {}\n";
    for (const auto* folder : {"class", "tenth"}) {
      if (folder[0] == 'c' || i % 10 == 0)
        desk.write(fmt::format("{0}/student{1}_{2}_{2}_a.c", folder, i, 1000 + i), text);
    }
  }
  Row time{fmt::format("Comparing {} programs, against a tenth", count), "s", {}};
  Row peak{"The grader's peak for those", "MiB", {}};
  for (int round = 0; round < settings.rounds; ++round) {
    const Timed all = desk.watch({"similar", "class"});
    const Timed tenth = desk.watch({"similar", "tenth"});
    if (all.outcome.status != 0 ||
        !contains(all.outcome.out, fmt::format("\"programs\": {}", count)))
      throw std::runtime_error("`similar` failed: " + all.outcome.err);
    time.ours.push_back(all.seconds);
    time.baseline.push_back(tenth.seconds);
    peak.ours.push_back(all.own_peak_mib);
    peak.baseline.push_back(tenth.own_peak_mib);
  }
  return {time, peak};
}

// With an empty cache, so that generating the tests is included.
Rows judge_memory(const Settings& settings) {
  const auto row_for = [&](const std::string& problem, const char* solution) {
    const auto judge = [&](int) {
      return peak_of(Desk(settings).watch({"judge", problem, solution_file(problem, solution)}));
    };
    return Row{"The grader's peak on " + problem, "MiB",
               interleave(settings.rounds, {{"the grader", judge}}, {"AC"})[0]};
  };
  return {row_for("castle", "union_find.cpp"), row_for("taxicab", "formula.cpp"),
          row_for("tetromino", "shape_table.cpp")};
}

Rows stress_memory(const Settings& settings) {
  const Desk desk(settings);
  const auto after = [&](int cases) {
    return Side{
        "the grader", [&desk, cases](int) {
          return peak_of(desk.watch({"stress", "castle", solution_file("castle", "union_find.cpp"),
                                     "--cases", std::to_string(cases), "--seconds", "600"}));
        }};
  };
  after(1).run(0);  // fills the cache
  const int many = settings.sized(50'000);
  const int few = settings.sized(2000);
  const auto figures = interleave(settings.rounds, {after(many), after(few)}, {"AC"});
  return {{fmt::format("The peak after {} cases, against {}", many, few), "MiB", figures[0],
           figures[1]}};
}

}  // namespace grader::bench
