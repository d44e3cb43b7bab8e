// The waits of someone who meets a new problem, uses Python tools, saves a file or grades unit
// tests.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "tests/bench/castle_desk.hpp"
#include "tests/bench/workloads.hpp"

namespace grader::bench {
namespace {

// Editions differ in code, so no cache can take one for another.
std::string best_run_program(const Desk& desk, bool is_right, int edition) {
  return replace_all(
      desk.read(program_file("best_run.cpp")), "START",
      is_right ? fmt::format("-{}", 1000 + edition) : fmt::format("0 * {}", edition));
}

Trial stress_trial(const Timed& timed) {
  return {timed.seconds, {timed.outcome.json().at("verdict").get<std::string>()}};
}

Trial stress_loop(const Desk& desk, const char* program, int cases) {
  return lines_of(
      desk.prepare({"bash", program_file("stress_loop.sh"), program, std::to_string(cases)}));
}

}  // namespace

Rows first_counterexample(const Settings& settings) {
  const Desk desk(settings);
  constexpr int kParts = 36;
  auto header = "#ifndef KIT_H\n#define KIT_H\n" + desk.read(program_file("kit_start.h"));
  for (int part = 1; part <= kParts; ++part)
    header += replace_all(desk.read(program_file("kit_part.h")), "PART", std::to_string(part));
  desk.write("kit.h", header + "#endif\n");
  const auto set_problem = [&](int edition) {
    for (const std::string tool : {"generator", "validator", "checker"}) {
      desk.write(tool + ".cpp", replace_all(desk.read(program_file("kit_" + tool + ".cpp")),
                                            "EDITION", std::to_string(9 + edition)));
    }
    desk.write("right.cpp", best_run_program(desk, true, edition));
    desk.write("wrong.cpp", best_run_program(desk, false, edition));
  };
  const auto ours = [&](int edition) {
    set_problem(edition);
    return stress_trial(
        desk.grader({"stress", "wrong.cpp", "-r", "right.cpp", "-g", "generator.cpp", "--validator",
                     "validator.cpp", "--checker", "checker.cpp"}));
  };
  const auto by_hand = [&](int edition) {
    set_problem(edition);
    const auto compiled =
        desk.prepare({"xargs", "-P2", "-L1", "g++", "-O2"},
                     "generator.cpp -o gen\nright.cpp -o ref\nwrong.cpp -o sol\n");
    auto trial = stress_loop(desk, "sol", 2000);
    trial.figure += compiled.seconds;
    return trial;
  };
  constexpr int kEarlier = 2;
  for (int edition = 0; edition < kEarlier; ++edition) ours(edition);
  const auto figures =
      interleave(settings.rounds,
                 {{"the grader", [&](int round) { return ours(kEarlier + round); }},
                  {"g++ and the loop", [&](int round) { return by_hand(kEarlier + round); }}},
                 {"WA"});
  return {{"First counterexample, large header", "s", figures[0], figures[1], Ratio::Speedup,
           Target{2, 4}}};
}

Rows python_stress(const Settings& settings) {
  const Desk desk(settings);
  // The interpreter itself, since a version manager's shim would slow only the loop.
  const auto python =
      desk.prepare({"python3", "-c", "import sys; print(sys.executable)"}).outcome.out;
  desk.write("gen", "#!" + python + desk.read(program_file("best_run_generator.py")), true);
  desk.write("ref", "#!" + python + desk.read(program_file("best_run_brute_force.py")), true);
  for (const std::string name : {"sol", "wrong"})
    desk.prepare({"g++", "-O2", desk.write(name + ".cpp", best_run_program(desk, name == "sol", 0)),
                  "-o", name});
  const auto stress = [&](const char* source, int cases) {
    return stress_trial(
        desk.grader({"stress", source, "-r", program_file("best_run_brute_force.py"), "-g",
                     program_file("best_run_generator.py"), "--cases", std::to_string(cases)}));
  };
  require_both(stress("wrong.cpp", 2000), stress_loop(desk, "wrong", 2000), {"WA"});
  stress("sol.cpp", 1);  // fills the cache
  const auto rate = [](int cases, const Trial& trial) {
    return Trial{cases / trial.figure, trial.verdicts};
  };
  const int many = settings.sized(2000), few = settings.sized(100);
  const auto figures =
      interleave(settings.rounds,
                 {{"the grader", [&](int) { return rate(many, stress("sol.cpp", many)); }},
                  {"the loop", [&](int) { return rate(few, stress_loop(desk, "sol", few)); }}},
                 {"AC"});
  return {{"Stress, Python tools", "cases/s", figures[0], figures[1], Ratio::Gain, Target{5, 15}}};
}

Rows watched_save(const Settings& settings) {
  const Desk desk(settings);
  desk.add_test("sample-1", "3\n1 -5 2\n", "2\n");
  desk.add_test("sample-2", "2\n-3 -1\n", "-1\n");
  desk.add_test("sample-3", "4\n2 -1 2 -9\n", "3\n");
  const auto save = [&](int edition) {
    desk.write("my.cpp", best_run_program(desk, true, edition));
  };
  save(0);
  const e2e::Running watch(desk.command_for({"watch", "my.cpp"}), {.folder = desk.path()});
  std::size_t seen = 0;
  const auto next_result = [&] {
    const auto start = Clock::now();
    while (count_newlines(watch.out_so_far()) == seen && since(start) < std::chrono::minutes(1))
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    const auto text = watch.out_so_far();
    return submissions_of(
        {{.out = std::string(split_lines(text).at(seen++)), .err = {}, .peak_memory = {}},
         in_seconds(since(start))});
  };
  next_result();
  e2e::wait_until([&] { return !desk.files_named("prefix.h.gch").empty(); });  // while one thinks
  std::this_thread::sleep_for(std::chrono::seconds(1));
  const auto figures = interleave(
      settings.rounds,
      {{"watch", [&](int round) { return save(round + 1), next_result(); }},
       {"the script",
        [&](int round) {
          const auto copy = desk.write("by-hand/my.cpp", best_run_program(desk, true, round + 1));
          return lines_of(desk.prepare({"bash", program_file("judge_one.sh"), copy}));
        }}},
      {"my.cpp AC"});
  return {{"From a save in watch to the verdicts", "s", figures[0], figures[1], Ratio::Speedup,
           Target{3, 4}}};
}

// The problem is that of `grader new --unit-tests`, without its points for quality.
Rows unit_test_class(const Settings& settings) {
  const Desk desk(settings);
  desk.grader({"new", "stack", "--unit-tests"});
  const auto rules = desk.read("config/problems/stack.yaml");
  desk.write("config/problems/stack.yaml", rules.substr(0, rules.find("quality:")));
  const int students = settings.sized(30);
  int edition = 0;
  const auto enrol = [&](bool own_headers) {
    Strings folders;
    ++edition;
    for (int i = 0; i < students; ++i) {
      const auto& folder = folders.emplace_back(fmt::format("class{}/student{:02}", edition, i));
      const auto own = fmt::format("\ninline int helper_{}_{}() {{ return 1; }}\n", edition, i);
      desk.write(folder + "/Stack.cpp",
                 desk.read("reference/stack/Stack.cpp") + (own_headers ? "" : own));
      desk.write(folder + "/Stack.h",
                 desk.read("reference/stack/Stack.h") + (own_headers ? own : ""));
    }
    return folders;
  };
  const auto graded = [&](bool own_headers) {
    const auto folder = fs::path(enrol(own_headers).front()).parent_path().string();
    auto trial =
        submissions_of(desk.grader({"grade", "stack", folder, "--out", folder + "-marks"}));
    for (auto& verdict : trial.verdicts) verdict = split_words(verdict).back();
    return trial;
  };
  const auto by_hand = [&](int) {
    return lines_of(desk.prepare({"xargs", "-P2", "-n1", "bash", program_file("unit_one.sh")},
                                 join(enrol(true), "\n")));
  };
  const auto figures = interleave(settings.rounds,
                                  {{"grade", [&](int) { return graded(true); }},
                                   {"the script", by_hand},
                                   {"grade", [&](int) { return graded(false); }}},
                                  Strings(students, "AC"));
  constexpr Target kTarget{1.5, 3};
  return {{"GoogleTest class, own headers", "s", figures[0], figures[1], Ratio::Speedup, kTarget},
          {"GoogleTest class, given header", "s", figures[2], figures[1], Ratio::Speedup, kTarget}};
}

}  // namespace grader::bench
