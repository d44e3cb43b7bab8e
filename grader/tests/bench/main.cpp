// The command line of scripts/bench.
#include <fmt/format.h>

#include "base/error.hpp"
#include "tests/bench/workloads.hpp"

namespace grader::bench {
namespace {

struct Workload {
  const char* name;
  Rows (*measure)(const Settings&);
  int rounds;
  bool by_default;
  const char* summary;
};

constexpr Workload kWorkloads[] = {
    {"tiny", tiny_tests, 7, true, "2,000 tiny tests, one at a time, against a posix_spawn loop"},
    {"class", warm_class, 3, true, "30 C++ programs on 40 tests, headers warm, against xargs -P2"},
    {"class-empty", cold_class, 3, true, "the same with an empty cache"},
    {"edit", edited_solution, 7, true, "judging an edited solution, against g++ and a loop"},
    {"stress", stress_castles, 5, true, "stress testing on castles, against a bash loop"},
    {"first", first_counterexample, 3, true,
     "a new problem with a large header, against g++ and a loop"},
    {"python", python_stress, 3, true, "stress testing with Python tools, against a bash loop"},
    {"watch", watched_save, 7, true, "from a save to the verdicts, against g++ and a loop"},
    {"unit", unit_test_class, 3, true, "a class of 30 with GoogleTest, against xargs -P2"},
    {"check", large_output, 7, true, "checking 50 MB, against cmp and a scanf loop"},
    {"cached", cached_judge, 5, true, "judging one test with everything cached"},
    {"stress-more", stress_others, 3, false, "stress testing on rows of numbers and on tetromino"},
    {"slowest", stress_slowest, 1, false, "what --slowest finds, against a random board"},
    {"scaling", class_growth, 1, false, "grading 300 C programs, the same again, and 3,000"},
    {"similar", similar_programs, 3, false, "comparing 2,000 programs of 140 lines for copying"},
    {"serve", deadline_rush, 1, false, "300 students at a deadline, and against grade"},
    {"serve-idle", idle_server, 7, false, "a verdict from an idle server, against judge"},
    {"serve-memory", server_memory, 1, false, "its size after 10,000 submissions, against 2,000"},
    {"memory", judge_memory, 1, false, "the grader's own peak on each bundled problem"},
    {"stress-memory", stress_memory, 1, false, "its peak after 50,000 cases, against 2,000"},
};

void print_help() {
  fmt::print(R"(Usage: scripts/bench [OPTIONS] [WORKLOAD...]
Runs each workload by turns with its baseline. Use an idle machine with two cores.

  --all          Also run the workloads marked *, which otherwise run only when named
  --rounds N     Rounds of each workload (default: as in brackets below)
  --grader PATH  Measure this binary. The rows "in process" still measure this checkout
  --quick        A twentieth of each size and no targets, to try the benchmark itself
  -h, --help     Print this

)");
  for (const auto& workload : kWorkloads) {
    fmt::print("{} {:14} {} [{}]\n", workload.by_default ? ' ' : '*', workload.name,
               workload.summary, workload.rounds);
  }
  fmt::print(R"(
Ours, Baseline and Ratio are medians over the rounds. Spread is the least and the greatest ratio
or, without a baseline, figure. Exits 1 if a command fails or a verdict is wrong, but not for a
missed target.
)");
}

struct Request {
  Settings settings{.grader = e2e::grader_binary(), .rounds = 0};
  Strings names;
  bool all = false;

  bool wants(const Workload& workload) const {
    return all || (names.empty() ? workload.by_default : contains(names, workload.name));
  }
};

int parse_rounds(const std::string& text) {
  if (const int rounds = parse_integer<int>(text).value_or(0); rounds > 0) return rounds;
  throw InputError("--rounds needs a whole number from 1, not " + quote(text));
}

Request parse_request(const Strings& words) {
  Strings known;
  known.reserve(std::size(kWorkloads));
  for (const auto& workload : kWorkloads) known.emplace_back(workload.name);
  Request request;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const auto value = [&] {
      if (++i == words.size()) throw InputError(word + " needs a value");
      return words[i];
    };
    if (word == "--all") {
      request.all = true;
    } else if (word == "--quick") {
      request.settings.quick = true;
    } else if (word == "--rounds") {
      request.settings.rounds = parse_rounds(value());
    } else if (word == "--grader") {
      request.settings.grader = real_path(value());
    } else if (contains(known, word)) {
      request.names.push_back(word);
    } else {
      throw InputError("no workload or option is called " + quote(word) + suggestion(word, known));
    }
  }
  if (!is_file(request.settings.grader)) {
    throw InputError("there is no program at " + request.settings.grader.string());
  }
  return request;
}

// One workload's failure does not lose the others' rows.
int measure_all(const Request& request) {
  Rows rows;
  int status = 0;
  for (const auto& workload : kWorkloads) {
    if (!request.wants(workload)) continue;
    Settings settings = request.settings;
    if (settings.rounds == 0) settings.rounds = workload.rounds;
    fmt::print(stderr, "Measuring {}: {}\n", workload.name, count_of(settings.rounds, "round"));
    try {
      for (auto& row : workload.measure(settings)) {
        if (settings.quick) row.target.reset();
        rows.push_back(std::move(row));
      }
    } catch (const std::exception& error) {
      fmt::print(stderr, "error: {}: {}\n", workload.name, error.what());
      status = 1;
    }
  }
  if (!rows.empty()) fmt::print("{}", table_of(rows));
  return status;
}

}  // namespace
}  // namespace grader::bench

int main(int argc, char** argv) {
  using namespace grader;
  const Strings words(argv + 1, argv + argc);
  if (contains(words, "--help") || contains(words, "-h")) {
    bench::print_help();
    return 0;
  }
  try {
    return bench::measure_all(bench::parse_request(words));
  } catch (const InputError& error) {
    fmt::print(stderr, "error: {}\nSee scripts/bench --help.\n", error.what());
    return 2;
  }
}
