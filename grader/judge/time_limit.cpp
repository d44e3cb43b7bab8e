#include "judge/time_limit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/warning.hpp"
#include "judge/judge.hpp"
#include "problem/solutions.hpp"

namespace grader::judge {
namespace {

// A line with microseconds, then a line for each submission that could not be measured.
constexpr const char* kSlowestRunFile = "slowest";

// `slowest` times the multiplier, rounded up to the resolution, and never zero.
Duration time_limit_for(Duration slowest, const problem::TimeLimitRule& rule) {
  const auto resolution = std::max(rule.resolution, Duration(1));
  const auto needed = std::llround(static_cast<double>(slowest.count()) * rule.multiplier);
  return resolution * std::max(1LL, (needed + resolution.count() - 1) / resolution.count());
}

problem::ProblemSpec with_generous_limit(problem::ProblemSpec problem) {
  problem.time_limit_rule->is_applied = true;
  problem.limits.cpu = std::chrono::seconds(60);
  return problem;
}

// Finds the slowest run of the solutions that must be fast.
class SolutionTimer {
 public:
  SolutionTimer(engine::Job& job, const problem::ProblemSpec& problem)
      : job_(job),
        rule_(*problem.time_limit_rule),
        problem_(job, with_generous_limit(problem), ProblemChecks::Skip) {
    auto known = problem::known_solutions(problem, job.languages());
    for (const auto& each : known.left_out) {
      if (is_within(each.file, problem.solutions / "accepted")) leave_out(each.file, each.reason);
    }
    for (const auto& test : problem_.fingerprint(job).tests) key_.add(test.key);
    for (auto& solution : known.solutions) enter(std::move(solution));
  }

  // Empty if no solution could be measured.
  std::optional<Duration> slowest() {
    if (solutions_.empty()) return std::nullopt;
    if (const auto remembered = recall()) return remembered;
    const auto earlier = std::ssize(left_out_);
    const auto time = measure();
    if (!time) return std::nullopt;
    Strings lines{std::to_string(time->count())};
    lines.insert(lines.end(), left_out_.begin() + earlier, left_out_.end());
    const auto text = join(lines, "\n");
    job_.cache().store(key_.digest(), {{kSlowestRunFile, text}});
    return time;
  }

  const Strings& left_out() const { return left_out_; }

 private:
  struct Timed {
    problem::Solution solution;
    std::vector<bool> counts;  // for each test
    Duration slowest{0};
    std::string failure{};
  };

  void leave_out(const fs::path& file, const std::string& reason) {
    const auto name = file.lexically_relative(problem_.spec().solutions.parent_path());
    left_out_.push_back(printable(name.string() + ": " + reason));
  }

  void enter(problem::Solution solution) {
    std::vector<bool> counts;
    for (const auto& test : problem_.spec().tests) {
      counts.push_back(std::any_of(solution.expectations.begin(), solution.expectations.end(),
                                   [&](const problem::Expectation& each) {
                                     return each.is_fast && each.covers(test.name);
                                   }));
    }
    if (std::count(counts.begin(), counts.end(), true) == 0) return;
    try {
      solution.source =
          problem::with_format_language(job_, problem_.spec(), std::move(solution.source));
      key_.add(job_.compiler().key(solution.source)).add_each(solution.source.language->run);
    } catch (const engine::MissingTool& error) {
      return leave_out(solution.source.path, error.what());
    }
    key_.add(solution.is_correct() ? "correct" : "wrong")
        .add(std::string(counts.begin(), counts.end()));
    solutions_.push_back({std::move(solution), std::move(counts)});
  }

  std::optional<Duration> recall() {
    const auto entry = job_.cache().find(key_.digest());
    const auto text = entry ? read_own_file(*entry / kSlowestRunFile) : std::nullopt;
    const auto lines = split_lines(text ? text->view() : "");
    const auto time = lines.empty() ? std::nullopt : parse_number(lines.front());
    if (!time) return std::nullopt;
    left_out_.insert(left_out_.end(), lines.begin() + 1, lines.end());
    return Duration(std::llround(*time));
  }

  JudgeRequest request_for(Timed& timed) {
    JudgeRequest request{timed.solution.source, {.stop = StopRule::Never}};
    request.policy.plan = [&](std::size_t test, RunPlan& plan) {
      const std::lock_guard lock(mutex_);
      // Only a run that would raise the limit is worth measuring again.
      plan.rerun_above =
          std::chrono::duration_cast<Duration>(time_limit_for(slowest_, rule_) / rule_.multiplier);
      return timed.counts[test] && timed.failure.empty();
    };
    request.events.on_compiled = [&](const engine::BuildOutcome& outcome) {
      if (outcome.host_error) throw HostError(*outcome.host_error);
      if (!outcome.build.program) timed.failure = "it does not compile";
    };
    request.events.on_test = [&](std::size_t /*test*/, const TestResult& result,
                                 const TestRun& tested) {
      if (tested.host_error) throw HostError(*tested.host_error);
      if (result.verdict == Verdict::JudgeError) throw JudgeError(result.message);
      const std::lock_guard lock(mutex_);
      // A run that was cut short says nothing of the time that a solution needs.
      const bool is_whole = result.verdict == Verdict::Accepted ||
                            result.verdict == Verdict::WrongAnswer ||
                            (result.verdict != Verdict::TimeLimit && !timed.solution.is_correct());
      if (is_whole) {
        timed.slowest = std::max(timed.slowest, result.cpu);
        slowest_ = std::max(slowest_, result.cpu);
      } else if (timed.failure.empty()) {
        timed.failure = fmt::format("it gets {} on {}", code_of(result.verdict), result.name);
      }
    };
    return request;
  }

  std::optional<Duration> measure() {
    std::vector<JudgeRequest> requests;
    requests.reserve(solutions_.size());
    for (auto& timed : solutions_) requests.push_back(request_for(timed));
    judge(job_, problem_, std::move(requests));
    std::optional<Duration> slowest;
    for (const auto& timed : solutions_) {
      if (timed.failure.empty()) {
        slowest = std::max(slowest.value_or(timed.slowest), timed.slowest);
        continue;
      }
      job_.require_running(*timed.solution.source.language);
      leave_out(timed.solution.source.path, timed.failure);
    }
    return slowest;
  }

  engine::Job& job_;
  problem::TimeLimitRule rule_;
  PreparedProblem problem_;
  Key key_{"slowest run 2"};
  std::vector<Timed> solutions_;
  Strings left_out_;
  std::mutex mutex_;
  Duration slowest_{0};  // so far, of any solution
};

}  // namespace

problem::ProblemSpec with_time_limit(engine::Job& job, problem::ProblemSpec problem) {
  if (!problem.lacks_time_limit()) return problem;
  SolutionTimer timer(job, problem);
  const auto slowest = timer.slowest();
  if (!slowest) {
    throw InputError(
        fmt::format("{}: the package states no time limit, and has no accepted submission to infer "
                    "it from{}",
                    problem.location.string(),
                    timer.left_out().empty() ? "" : " (" + join(timer.left_out(), "; ") + ")"),
        "give --time-limit, or put a solution that runs here in submissions/accepted");
  }
  for (const auto& why : timer.left_out())
    warn(fmt::format("the time limit of {} was inferred without {}", problem.name, why));
  problem.limits.cpu = time_limit_for(*slowest, *problem.time_limit_rule);
  problem.time_limit_rule->is_applied = true;
  return problem;
}

}  // namespace grader::judge
