#include <sys/prctl.h>

#include <csignal>
#include <iostream>
#include <list>

#include "base/host.hpp"
#include "tests/e2e/judging.hpp"
#include "tests/e2e/soak/size.hpp"

namespace grader::e2e {
namespace {

class SoakUnderLoad : public Judging {
 protected:
  // Compiles first, while the machine is still free.
  void load_machine_for(const std::string& source) {
    add_test("2", "1 2\n", "3\n");
    judge("a.c", source, {"--time-limit", "1ms"});
    const Launch launch{.before_exec = [] {
      ::prctl(PR_SET_PDEATHSIG, SIGKILL);
      ::setsid();  // as each launcher does: a scheduler may share time out by session
    }};
    while (busy_.size() < 3 * usable_cores()) {
      busy_.emplace_back(Strings{"sh", "-c", "while :; do :; done"}, launch);
    }
  }

  Outcome judge_again() const {
    return grader({"judge", "tests", "a.c", "--json", "--time-limit", "200ms"});
  }

 private:
  std::list<Running> busy_;
};

TEST_F(SoakUnderLoad, AProgramThatNeedsHalfItsTimeIsAccepted) {
  // A fixed amount of work, sized on the free machine: under load it may well cost more time.
  const auto work = [](long rounds) {
    return c_main("for (volatile long i = 0; i < " + std::to_string(rounds) +
                      "; ++i) state = state * state % 1000003 + 1;\nputs(\"3\");",
                  "volatile unsigned long state;");
  };
  constexpr long kTrialRounds = 10'000'000;
  const double trial_ms = tests_of(judge("a.c", work(kTrialRounds)))[0]["cpu_ms"];
  load_machine_for(work(static_cast<long>(kTrialRounds * 100 / trial_ms)));
  double most_cpu = 0;
  double most_wall = 0;
  for (std::size_t i = 0; i < soak_size(5, 50); ++i) {
    const auto outcome = judge_again();
    ASSERT_THAT(outcome, Gets("AC", ""));
    for (const auto& test : tests_of(outcome)) {
      most_cpu = std::max<double>(most_cpu, test["cpu_ms"]);
      most_wall = std::max<double>(most_wall, test["wall_ms"]);
    }
  }
  std::cout << "at most " << most_cpu << " ms of CPU time and " << most_wall << " ms in all\n";
}

TEST_F(SoakUnderLoad, AnEndlessLoopIsStillTle) {
  load_machine_for(c_main("for (;;) {}"));
  for (std::size_t i = 0; i < soak_size(1, 10); ++i) {
    EXPECT_THAT(judge_again(), Gets("TLE", "CPU time"));
  }
}

TEST_F(SoakUnderLoad, ASleeperIsStillTle) {
  load_machine_for(c_main("sleep(60);"));
  for (std::size_t i = 0; i < soak_size(1, 5); ++i) EXPECT_THAT(judge_again(), Gets("TLE", "idle"));
}

}  // namespace
}  // namespace grader::e2e
