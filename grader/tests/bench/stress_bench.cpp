// Stress testing against the shell loop that it replaces, over the same three programs.
//
// Both sides are timed as whole commands, with the programs compiled before. Each tries a fixed
// number of cases, the grader more so that the two take about as long, and the rates are compared.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <random>

#include "tests/bench/castle_class.hpp"
#include "tests/bench/workloads.hpp"

namespace grader::bench {
namespace {

struct ProgramChoice {
  std::string label;
  std::string generator, reference, solution, wrong;
  // If given, the grader draws this problem's cases, of every size up to the limits, while `sizes`
  // keeps the loop's small. Otherwise both give the generator the seeds 1, 2, 3 and so on.
  std::string problem{};
  Strings sizes{};
  std::optional<Target> target{};
};

ProgramChoice bundled(const std::string& problem, const char* reference, const char* solution,
                      const fs::path& wrong, const Strings& sizes) {
  return {.label = "Stress, " + problem + ": ours of all sizes",
          .generator = e2e::source_folder() / "generators" / problem / "random.cpp",
          .reference = solution_file(problem, reference),
          .solution = solution_file(problem, solution),
          .wrong = wrong,
          .problem = problem,
          .sizes = sizes};
}

Row race(const Settings& settings, const ProgramChoice& contest) {
  const Desk desk(settings);
  const auto build = [&](const std::string& source, const char* name) {
    desk.prepare(
        {"g++", "-O2", "-I", e2e::source_folder() / "generators/include", source, "-o", name});
  };
  build(contest.generator, "gen");
  build(contest.reference, "ref");
  build(contest.solution, "sol");
  build(contest.wrong, "wrong");

  const auto loop = [&](const char* program, int cases) {
    Strings command{"bash", program_file("stress_loop.sh"), program, std::to_string(cases)};
    command.insert(command.end(), contest.sizes.begin(), contest.sizes.end());
    const Trial trial = lines_of(desk.prepare(command));
    return Trial{cases / trial.figure, trial.verdicts};
  };
  const auto stress = [&](const std::string& source, int cases) {
    Strings arguments = contest.problem.empty()
                            ? Strings{"stress",          source,        "--reference",
                                      contest.reference, "--generator", contest.generator}
                            : Strings{"stress", contest.problem, source};
    arguments.insert(arguments.end(), {"--cases", std::to_string(cases), "--seconds", "600"});
    const Timed timed = desk.grader(arguments);
    const auto result = timed.outcome.json();
    const auto& example = result.at("counterexample");
    return Trial{result.at("cases").get<double>() / timed.seconds,
                 {example.is_null() ? "AC" : example.at("verdict").get<std::string>()}};
  };

  require_both(stress(contest.wrong, 2000), loop("wrong", 2000), {"WA"});
  stress(contest.solution, 1);  // fills the cache
  const auto figures = interleave(
      settings.rounds,
      {{"the grader", [&](int) { return stress(contest.solution, settings.sized(6000)); }},
       {"the loop", [&](int) { return loop("sol", settings.sized(300)); }}},
      {"AC"});
  return {contest.label, "cases/s", figures[0], figures[1], Ratio::Gain, contest.target};
}

}  // namespace

Rows stress_castles(const Settings& settings) {
  const ProgramChoice all_sizes =
      bundled("castle", "flood_fill.cpp", "union_find.cpp",
              solution_file("castle", "wrong/two_largest_rooms.cpp"), {"width=4", "height=4"});
  const ProgramChoice with_stdio{.label = "Stress, small castles: solutions with <cstdio>",
                                 .generator = program_file("small_castle.cpp"),
                                 .reference = all_sizes.reference,
                                 .solution = all_sizes.solution,
                                 .wrong = all_sizes.wrong,
                                 .target = Target{12, 25}};
  // Two of the class's programs, which have <bits/stdc++.h> and fast iostream.
  const Desk desk(settings);
  ProgramChoice with_iostream = with_stdio;
  with_iostream.label = "Stress, small castles: <bits/stdc++.h>";
  with_iostream.reference = desk.path() / desk.write("reference.cpp", castle_program(2, 0));
  with_iostream.solution = desk.path() / desk.write("solution.cpp", castle_program(6, 0));
  return {race(settings, with_iostream), race(settings, with_stdio), race(settings, all_sizes)};
}

Rows stress_others(const Settings& settings) {
  const fs::path zero = program_file("print_zero.cpp");
  return {
      race(settings, {"Stress, rows of up to 10 numbers", program_file("row_generator.cpp"),
                      program_file("row_brute_force.cpp"), program_file("row_solution.cpp"), zero}),
      race(settings, bundled("tetromino", "shape_table.cpp", "pruned_search.cpp", zero,
                             {"rows=8", "columns=8"}))};
}

Rows stress_slowest(const Settings& settings) {
  const Desk desk(settings);
  const std::string source = solution_file("tetromino", "pruned_search.cpp");
  std::mt19937 random(1);
  std::string board = "500 500";
  for (int cell = 0; cell < 500 * 500; ++cell) board += " " + std::to_string(1 + random() % 1000);
  desk.write("board.in", board);
  const auto climb = [&](int) {
    const auto seconds = std::to_string(settings.sized(10));
    const Timed timed =
        desk.grader({"stress", "tetromino", source, "--slowest", "--seconds", seconds});
    return Trial{timed.outcome.json().at("slowest").at("cpu_ms").get<double>(), {}};
  };
  const auto uniform = [&](int) {
    const Timed timed = desk.grader({"run", source, "--input", "board.in"});
    return Trial{timed.outcome.json().at("cpu_ms").get<double>(), {}};
  };
  const auto figures = interleave(settings.rounds, {{"stress", climb}, {"run", uniform}}, {});
  return {{"--slowest's board, against a random one", "ms", figures[0], figures[1]}};
}

}  // namespace grader::bench
