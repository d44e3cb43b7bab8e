#include "judge/quality/memcheck.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "judge/sanitizer_report.hpp"

namespace grader::judge {
namespace {

constexpr std::size_t kMostChecked = 40;

// Valgrind's words, and ours.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kMemoryFaults{{
    {"are definitely lost", "memory that is allocated here is never freed"},
    {"Invalid read", "this reads memory that is freed, or outside its block"},
    {"Invalid write", "this writes memory that is freed, or outside its block"},
    {"Invalid free", "this frees memory twice, or what was never allocated"},
    {"Mismatched free", "this does not match the allocation: new[] needs delete[], and new delete"},
    {"uninitialised", "this uses a value that was never set"},
    {"overlap in", "this copies between blocks that overlap"},
}};

Strings faults_in_log(std::string_view log, const engine::Source& own, bool ran_to_end) {
  Strings faults;
  constexpr std::string_view kGap = "== \n";
  for (auto end = log.find(kGap); end != std::string_view::npos; end = log.find(kGap)) {
    const auto block = log.substr(0, end);
    log.remove_prefix(end + kGap.size());
    const auto kind = std::ranges::find_if(
        kMemoryFaults, [&](const auto& each) { return contains(block, each.first); });
    if (kind == kMemoryFaults.end() || (kind == kMemoryFaults.begin() && !ran_to_end)) continue;
    if (const auto place = place_in(block, own, Frame::First))
      faults.push_back(
          fmt::format("{}:{}: {}", printable(place->file->shown), place->line, kind->second));
  }
  return faults;
}

void run_under_valgrind(engine::Command& command, const engine::Toolchain& tools, Bytes stack) {
  // Debian's `valgrind` is a script that starts this.
  const auto real = tools.interpreter + ".bin";
  command.executable = is_file(real) ? real : tools.interpreter;
  command.arguments.insert(
      command.arguments.begin(),
      {command.executable, "--vgdb=no", "--leak-check=full", "--show-leak-kinds=definite",
       "--num-callers=40", "--fullpath-after=", "--max-threads=64",
       // Otherwise it takes a large local array for another stack, and reports each use of it.
       fmt::format("--main-stacksize={}", stack.count),
       fmt::format("--max-stackframe={}", stack.count)});
  command.readable.insert(command.readable.end(), tools.readable.begin(), tools.readable.end());
}

}  // namespace

Strings memory_errors(engine::Job& job, const PreparedProblem& problem,
                      const std::vector<engine::Source>& sources, const SubmissionResult& result) {
  using namespace std::chrono_literals;
  const problem::ProblemSpec& spec = problem.spec();
  if (sources.front().language->layout != engine::Layout::C) return {};
  engine::Language valgrind;
  valgrind.run = {valgrind.name = valgrind.package = "valgrind"};
  const engine::Toolchain& tools = job.compiler().toolchain(valgrind);

  // A failed assertion leaves a test case early, before it has freed what it asked for.
  auto tests = problem::tests_by_size(spec);
  std::erase_if(tests, [&](std::size_t test) {
    if (test >= result.tests.size() || !result.tests[test].ran) return true;
    const Verdict verdict = result.tests[test].verdict;
    return verdict != Verdict::Accepted && verdict != Verdict::RuntimeError &&
           (verdict != Verdict::WrongAnswer || spec.has_unit_tests());
  });
  tests.resize(std::min(tests.size(), kMostChecked));

  std::vector<engine::Job::Order> orders;
  orders.reserve(sources.size());
  for (const auto& source : sources)
    orders.push_back({&source, {{{"-O0", "-gdwarf-4", "-w"}, {"-static", "-O2"}}}});
  const auto builds = job.build_all(orders);
  engine::Source own = sources.front();
  std::erase_if(own.files, [](const engine::SourceFile& file) { return file.is_included; });

  const RunPlan plan{.limits = {.cpu = result.limits.cpu * 5 + 10s,
                                .memory = Bytes{result.limits.memory.count * 2} + mebibytes(512)},
                     .may_rerun = false,
                     .adjust =
                         [&](engine::Command& command) {
                           run_under_valgrind(command, tools, result.limits.memory);
                         },
                     .keeps_compiled_names = true,
                     .keeps_errors = true};
  std::vector<Strings> found(tests.size());
  job.for_each(
      "checking memory", tests.size(), plan.limits.memory,
      [&](std::size_t i, engine::Sandbox& sandbox) {
        const problem::Test& test = spec.tests[tests[i]];
        const auto& outcome = builds[spec.setup_of(test).build()];
        if (!outcome.build.program)
          throw JudgeError("the program does not compile for valgrind: " + outcome.build.message);
        const auto tested = problem.runner().run(*outcome.build.program, sandbox,
                                                 TestData(test, spec).as_case(), plan);
        const auto log = tested.run.errors.view();
        if (!contains(log, "Memcheck") || contains(log, "valgrind:  Fatal error"))
          throw HostError("valgrind does not run here: " + printable(cut(log, 400)));
        found[i] = faults_in_log(
            log, own, tested.run.stats.signal == 0 && tested.run.stats.stop == engine::Stop::None);
      });
  Strings faults;
  for (const auto& some : found) faults.insert(faults.end(), some.begin(), some.end());
  return faults;
}

}  // namespace grader::judge
