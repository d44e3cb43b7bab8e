#include "judge/time_limit.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/log.hpp"
#include "compile/source_folder.hpp"
#include "judge/referee.hpp"
#include "problem/inclusion.hpp"
#include "problem/solutions.hpp"
#include "problem/test_builder.hpp"

namespace grader {
namespace {

// A line with microseconds, then a line for each submission that could not be measured.
constexpr const char* kSlowestRunFile = "slowest";

constexpr Duration kMeasuringLimit = std::chrono::seconds(60);

// `slowest` times the multiplier, rounded up to the resolution, and never zero.
Duration time_limit_for(Duration slowest, const Package& package) {
  const auto resolution = std::max(package.time_resolution, Duration(1));
  const auto needed = std::llround(static_cast<double>(slowest.count()) * package.time_multiplier);
  return resolution * std::max(1LL, (needed + resolution.count() - 1) / resolution.count());
}

class Stopwatch {
 public:
  Stopwatch(Pipeline& pipeline, const Problem& problem) : pipeline_(pipeline), problem_(problem) {
    limits_.cpu = kMeasuringLimit;
    auto known = known_solutions(problem, pipeline.languages());
    for (const auto& each : known.left_out) {
      if (is_within(each.file, problem.package->root / "submissions" / "accepted"))
        unusable_.push_back(excuse(each.file, each.reason));
    }
    for (auto& solution : known.solutions) enter(std::move(solution));
  }

  // Empty if no submission could be measured.
  std::optional<Duration> slowest() {
    if (entrants_.empty()) return std::nullopt;
    const auto key = cache_key();
    if (const auto remembered = recall(key)) return remembered;
    const auto missing = unusable_.size();
    const auto time = measure();
    if (!time) return std::nullopt;
    Strings lines{std::to_string(time->count())};
    lines.insert(lines.end(), unusable_.begin() + static_cast<long>(missing), unusable_.end());
    const auto text = join(lines, "\n");
    pipeline_.cache().store(key, {{kSlowestRunFile, text}});
    return time;
  }

  const Strings& unusable() const { return unusable_; }

 private:
  struct Entrant {
    Source source;
    std::string key;
    std::vector<std::size_t> tests;
    bool is_correct;
    std::optional<Program> program{};
  };
  struct Lap {
    std::size_t entrant, test;
    Duration cpu{0};
    Decision decision{};
    int repeats = 0;
  };

  std::string excuse(const fs::path& file, const std::string& reason) const {
    return printable(file.lexically_relative(problem_.package->root).string() + ": " + reason);
  }

  void enter(Solution solution) {
    std::vector<std::size_t> tests;
    for (std::size_t i = 0; i < problem_.tests.size(); ++i) {
      const auto bounds = [&](const Expectation& each) {
        return each.is_fast && each.covers(problem_.tests[i].name);
      };
      if (std::any_of(solution.expectations.begin(), solution.expectations.end(), bounds))
        tests.push_back(i);
    }
    if (tests.empty()) return;
    auto source = with_included_files(problem_, std::move(solution.source));
    try {
      auto key = Key(pipeline_.compiler().key(source)).add_each(source.language->run).digest();
      entrants_.push_back(
          {std::move(source), std::move(key), std::move(tests), solution.is_correct()});
    } catch (const MissingTool& error) {
      unusable_.push_back(excuse(source.path, error.what()));
    }
  }

  std::string cache_key() const {
    Key key("slowest run 1");
    key.add(std::to_string(limits_.memory.count)).add(std::to_string(limits_.output.count));
    for (const auto& entrant : entrants_) {
      key.add(entrant.key).add(entrant.is_correct ? "correct" : "wrong");
      for (const auto test : entrant.tests) key.add(std::to_string(test));
    }
    const auto add_files = [&](const fs::path& path) {
      for (const auto& name : is_folder(path) ? files_below(path) : std::vector<fs::path>{""}) {
        const auto file = name.empty() ? path : path / name;
        if (!is_file(file)) continue;
        key.add(name.native())
            .add(sha256(read_user_file(file, "package's file", Problem::kMaxTestSize).view()));
      }
    };
    add_files(problem_.interactor);
    for (const auto& test : problem_.tests) {
      const auto& setup = problem_.setup_of(test);
      key.add_each(setup.arguments).add_each(setup.checker_arguments);
      add_files(test.input);
      add_files(setup.files);
    }
    return key.digest();
  }

  std::optional<Duration> recall(const std::string& key) {
    const auto entry = pipeline_.cache().find(key);
    const auto text = entry ? read_own_file(*entry / kSlowestRunFile) : std::nullopt;
    if (!text) return std::nullopt;
    const auto lines = split_lines(text->view());
    const auto time = lines.empty() ? std::nullopt : parse_number(lines.front());
    if (!time) return std::nullopt;
    unusable_.insert(unusable_.end(), lines.begin() + 1, lines.end());
    return Duration(std::llround(*time));
  }

  std::vector<Lap> compile() {
    std::vector<Pipeline::Order> orders;
    orders.reserve(entrants_.size());
    for (const auto& entrant : entrants_) orders.push_back({&entrant.source});
    auto outcomes = pipeline_.build_all(orders);
    std::vector<Lap> laps;
    for (std::size_t i = 0; i < entrants_.size(); ++i) {
      if (!outcomes[i].host_error.empty()) throw JudgeError(outcomes[i].host_error);
      entrants_[i].program = std::move(outcomes[i].build.program);
      if (!entrants_[i].program) {
        unusable_.push_back(excuse(entrants_[i].source.path, "it does not compile"));
        continue;
      }
      for (const auto test : entrants_[i].tests) laps.push_back({i, test});
    }
    return laps;
  }

  // A run that was cut short says nothing of the time that a solution needs.
  bool spoils(const Lap& lap) const {
    const Verdict verdict = lap.decision.verdict;
    if (verdict == Verdict::Accepted || verdict == Verdict::WrongAnswer) return false;
    return verdict == Verdict::TimeLimit || entrants_[lap.entrant].is_correct;
  }

  std::optional<Duration> measure() {
    auto laps = compile();
    const Referee referee(pipeline_, problem_);
    const auto run = [&](const Lap& lap, Sandbox& sandbox) {
      const TestData data(problem_.tests[lap.test], problem_);
      auto trial =
          referee.try_case(*entrants_[lap.entrant].program, sandbox, data.as_case(), limits_);
      if (trial.decision.verdict == Verdict::JudgeError) throw JudgeError(trial.decision.message);
      return trial;
    };
    std::vector<std::atomic<bool>> spoilt(entrants_.size());
    pipeline_.for_each("measuring the time limit", laps.size(), limits_.memory,
                       [&](std::size_t i, Sandbox& sandbox) {
                         Lap& lap = laps[i];
                         if (spoilt[lap.entrant]) return;
                         auto trial = run(lap, sandbox);
                         lap.cpu = trial.run.evidence.cpu;
                         lap.decision = std::move(trial.decision);
                         if (spoils(lap)) spoilt[lap.entrant] = true;
                       });
    std::vector<bool> excused(entrants_.size());
    for (const auto& lap : laps) {
      if (!spoils(lap) || excused[lap.entrant]) continue;
      excused[lap.entrant] = true;
      pipeline_.require_running(*entrants_[lap.entrant].source.language);
      unusable_.push_back(excuse(entrants_[lap.entrant].source.path,
                                 fmt::format("it gets {} on {}", code_of(lap.decision.verdict),
                                             problem_.tests[lap.test].name)));
    }
    std::erase_if(laps, [&](const Lap& lap) { return excused[lap.entrant]; });
    if (laps.empty()) return std::nullopt;

    // Company inflates CPU time, so the run that decides is repeated alone, and its best counts.
    constexpr int kMostRepeats = 8;
    const auto least = time_limit_for(Duration(0), *problem_.package);
    for (int repeats = 0;; ++repeats) {
      Lap& top = *std::max_element(laps.begin(), laps.end(),
                                   [](const Lap& a, const Lap& b) { return a.cpu < b.cpu; });
      if (top.repeats++ == 2 || repeats == kMostRepeats ||
          time_limit_for(top.cpu, *problem_.package) == least) {
        return top.cpu;
      }
      top.cpu = std::min(top.cpu, run(top, pipeline_.workers().alone()).run.evidence.cpu);
    }
  }

  Pipeline& pipeline_;
  const Problem& problem_;
  Limits limits_ = problem_.limits;
  std::vector<Entrant> entrants_;
  Strings unusable_;
};

}  // namespace

void settle_time_limit(Pipeline& pipeline, Problem& problem) {
  if (!problem.package || !problem.package->infers_time_limit) return;
  build_tests(pipeline, problem);
  Stopwatch stopwatch(pipeline, problem);
  const auto slowest = stopwatch.slowest();
  if (!slowest) {
    throw InputError(fmt::format(
        "{}: the package states no time limit, and has no accepted submission to infer it from{}; "
        "give --time-limit, or put a solution that runs here in submissions/accepted",
        problem.location.string(),
        stopwatch.unusable().empty() ? "" : " (" + join(stopwatch.unusable(), "; ") + ")"));
  }
  for (const auto& why : stopwatch.unusable()) {
    log::warn("the time limit of {} was inferred without {}", problem.name, why);
  }
  problem.limits.cpu = time_limit_for(*slowest, *problem.package);
  log::debug("the slowest run took {}, so the time limit is {}", to_string(*slowest),
             to_string(problem.limits.cpu));
}

}  // namespace grader
