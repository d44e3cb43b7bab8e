// The one loop over tests: its policies, and several jobs in one engine.
#include <atomic>
#include <future>
#include <latch>

#include "judge/testing.hpp"

namespace grader::judge {
namespace {

using namespace std::chrono_literals;

class Judging : public WithEngine {
 protected:
  static std::string verdicts_in(const SubmissionResult& result) {
    Strings codes;
    for (const auto& test : result.tests)
      codes.emplace_back(test.ran ? code_of(test.verdict) : "-");
    return join(codes, " ");
  }
  std::string verdicts(const problem::ProblemSpec& problem, const std::string& does,
                       const JudgePolicy& policy = {}) {
    return verdicts_in(
        judge(*job_, PreparedProblem(*job_, problem), {source_that(does)}, policy).front());
  }
};

TEST_F(Judging, StopsWhereThePolicySays) {
  auto problem = echo_problem(4);
  problem.limits.cpu = 100ms;
  const std::string does = std::string("while (n == 3) {} n += n == 2;") + kEcho;
  EXPECT_EQ(verdicts(problem, does), "AC WA");
  EXPECT_EQ(verdicts(problem, does, {.stop = StopRule::FirstTimeout}), "AC WA TLE");
  EXPECT_EQ(verdicts(problem, does, {.stop = StopRule::LostTests}), "AC WA TLE AC");
  EXPECT_EQ(verdicts(problem, does, {.stop = StopRule::Never, .order = {2}, .gives_up = true}),
            "- - TLE -");
  problem.all_or_nothing = true;
  EXPECT_EQ(verdicts(problem, does, {.stop = StopRule::LostTests}), "AC WA TLE -");
}

TEST_F(Judging, RunsNeitherKnownTestsNorThoseThatThePlanLeavesOut) {
  const auto known = [](std::size_t test) {
    return test == 0 ? std::optional(TestResult{.verdict = Verdict::RuntimeError}) : std::nullopt;
  };
  const auto plan = [](std::size_t test, RunPlan& /*plan*/) { return test != 1; };
  EXPECT_EQ(
      verdicts(echo_problem(3), kEcho, {.stop = StopRule::Never, .known = known, .plan = plan}),
      "RE - AC");
}

TEST_F(Judging, AcceptsAProgramThatIsRightOnTheBytesAsTheyAreStored) {
  write("count/1.in", "12");
  write("count/1.ans", "0");
  write("count/2.in", "12\r\n");
  write("count/2.ans", "2\r\n");
  const auto problem = problem::load_test_folder(path() / "count");
  const JudgePolicy all{.stop = StopRule::Never};
  EXPECT_EQ(verdicts(problem, std::string("for (n = 0; getchar() != EOF;) ++n;") + kEcho, all),
            "AC AC");
  EXPECT_EQ(verdicts(problem, kEcho, all), "WA WA");
}

TEST_F(Judging, MeasuresARunAgainOnlyIfItsTimeIsInDoubt) {
  auto problem = echo_problem(1);
  problem.limits.cpu = 200ms;
  const auto runs_of = [&](const std::string& does, Duration rerun_above = Duration::max()) {
    int runs = 0;
    verdicts(problem, does + kEcho, {.plan = [&](std::size_t /*test*/, RunPlan& plan) {
               plan.rerun_above = rerun_above;
               plan.adjust = [&](engine::Command& /*command*/) { ++runs; };
               return true;
             }});
    return runs;
  };
  EXPECT_EQ(runs_of(""), 1);
  EXPECT_EQ(runs_of("", 0ms), 3);
  EXPECT_EQ(runs_of("long clock(void); while (clock() < 201000) {}"), 2);
}

class ConcurrentJobs : public Judging {};

TEST_F(ConcurrentJobs, ShareOneEngineAndEachHearsOfAllItsTests) {
  constexpr std::size_t kTests = 12;
  const PreparedProblem problem(*job_, echo_problem(kTests));
  const auto fails_on = [&](std::size_t number) {
    engine::Job job(*engine_, {.priority = number % 2 == 0 ? engine::Priority::Foreground
                                                           : engine::Priority::Background});
    std::vector<std::atomic<int>> events(kTests);
    JudgeRequest request{source_that("n += n == " + std::to_string(number) + ";" + kEcho),
                         {.stop = StopRule::Never}};
    request.events.on_test = [&](std::size_t test, const TestResult& result,
                                 const TestRun& /*tested*/) {
      EXPECT_EQ(result.verdict, test + 1 == number ? Verdict::WrongAnswer : Verdict::Accepted);
      ++events[test];
    };
    const auto result = judge(job, problem, {request}).front();
    for (const auto& count : events) EXPECT_EQ(count, 1);
    EXPECT_EQ(problem.fingerprint(job).tests.size(), kTests);
    return result.first_failure()->name;
  };
  std::vector<std::future<std::string>> jobs;
  for (const std::size_t number : {1, 2, 3, 3})
    jobs.push_back(std::async(std::launch::async, fails_on, number));
  Strings failures;
  for (auto& job : jobs) failures.push_back(job.get());
  EXPECT_THAT(failures, ElementsAre("1", "2", "3", "3"));
}

TEST_F(ConcurrentJobs, EachCallerGetsTheWarningsOfItsOwnWorkers) {
  constexpr std::size_t kTasks = 50;
  const auto warnings_from = [&](const std::string& name) {
    engine::Job job(*engine_);
    return warnings_of([&] {
      job.for_each("warning", kTasks, {}, [&](std::size_t /*index*/, engine::Sandbox& /*sandbox*/) {
        std::this_thread::sleep_for(1ms);  // lets every worker take some
        warn(name, "fix it");
      });
    });
  };
  auto other = std::async(std::launch::async, warnings_from, "theirs");
  EXPECT_EQ(warnings_from("ours"), repeated("ours; fix it\n", kTasks));
  EXPECT_EQ(other.get(), repeated("theirs; fix it\n", kTasks));
}

TEST_F(ConcurrentJobs, CancellingOneEndsItsRunsAndSparesTheOthers) {
  auto spec = echo_problem(4);
  spec.limits.cpu = 60s;
  const PreparedProblem problem(*job_, spec);
  const std::stop_source stop;
  std::latch is_running(1);
  std::atomic<int> events = 0;
  // It sleeps on every test but the first, and so holds both of the engine's processors.
  auto sleeper = std::async(std::launch::async, [&] {
    engine::Job job(*engine_, {.stop = stop.get_token()});
    JudgeRequest request{source_that(std::string("if (n > 1) sleep(80);") + kEcho)};
    request.events.on_test = [&](std::size_t /*test*/, const TestResult& /*result*/,
                                 const TestRun& /*tested*/) {
      if (++events == 1) is_running.count_down();
    };
    judge(job, problem, {request});
  });
  is_running.wait();
  auto other = std::async(std::launch::async, [&] {
    engine::Job job(*engine_);
    return verdicts_in(judge(job, problem, {source_that(kEcho)}, {}).front());
  });
  while (engine_->queue().waiting() == 0 && other.wait_for(1ms) != std::future_status::ready) {
  }
  stop.request_stop();
  EXPECT_THROW(sleeper.get(), engine::JobCancelled);
  EXPECT_EQ(events, 1);
  EXPECT_EQ(other.get(), "AC AC AC AC");
  // The cancelled job's sandboxes serve the next one.
  EXPECT_EQ(verdicts(spec, kEcho), "AC AC AC AC");
}

}  // namespace
}  // namespace grader::judge
