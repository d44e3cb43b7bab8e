// The grader, a launcher or a program is killed from outside.
#include <csignal>

#include "tests/e2e/containment/walled.hpp"

namespace grader::e2e {
namespace {

// A compiler with a grandchild, which waits for the test when its work is half done.
constexpr const char* kHaltingCompiler = R"(echo 'echo half' > program
sleep 30 &
true > waiting
for i in $(seq 600); do [ -e waiting ] && sleep 0.05; done
echo 'echo done' > program
)";

class Killing : public Walled {
 protected:
  // Once a program waits: kills the first launcher process of that name, or the last.
  void kill_launcher(const Running& grader, bool last = false) const {
    ASSERT_TRUE(programs_wait(temp())) << grader.err_so_far();
    const auto processes = descendants_of(grader.pid());
    auto launchers = processes;
    std::erase_if(launchers, [](pid_t pid) { return status_of(pid, "Name") != "grader-launcher"; });
    ASSERT_FALSE(launchers.empty());
    const auto old_mark = files_under(temp(), "waiting").at(0);
    ::kill(last ? launchers.back() : launchers.front(), SIGKILL);
    EXPECT_TRUE(all_end(processes));
    ::unlink(old_mark.c_str());
  }

  Outcome release_and_wait(Running& grader) const {
    EXPECT_TRUE(programs_wait(temp())) << grader.err_so_far();
    release_programs(temp());
    return grader.wait();
  }

  void expect_clean_end(Running& grader, int signal) const {
    ASSERT_TRUE(programs_wait(temp())) << grader.err_so_far();
    const auto processes = descendants_of(grader.pid());
    EXPECT_GE(processes.size(), 2);
    ::kill(grader.pid(), signal);
    const auto outcome = grader.wait();
    EXPECT_EQ(outcome.status, 128 + signal);
    EXPECT_EQ(outcome.out, "");
    EXPECT_TRUE(all_end(processes));
    if (signal != SIGKILL) {
      EXPECT_THAT(files_under(temp()), testing::IsEmpty());
    }
    release_programs(temp());
  }

  void prepare_compiler(const std::string& script) {
    use_own_cache();
    add_shell_language();
    expect_done();
    write("a.sh", script);
  }
};

INSTANTIATE_TEST_SUITE_P(IsolationLayers, Killing, testing::ValuesIn(each_wall_alone()),
                         testing::PrintToStringParamName());

TEST_P(Killing, ALauncherIsReplacedAndItsRunRepeated) {
  // A thread that calls exec sheds the signal that a child gets when its parent dies.
  auto grader = start_probe({{"wait-after-exec-from-thread"}, {"read", secret("1")}}, wall());
  kill_launcher(grader);
  kill_launcher(grader, true);
  EXPECT_THAT(findings(release_and_wait(grader)), ElementsAre(Works(), IsDenied()));
}

TEST_P(Killing, ALauncherThatKeepsDyingIsTheJudgesError) {
  auto grader = start_probe({{"wait"}, {"nothing"}}, wall());
  for (int i = 0; i < 4; ++i) kill_launcher(grader);
  EXPECT_THAT(findings(grader.wait()), ElementsAre(EndsAs("JE", "keeps dying"), Works()));
}

TEST_P(Killing, ALauncherTakesItsCompilersProcessesAlong) {
  prepare_compiler(kHaltingCompiler);
  auto grader = start_judging("a.sh", wall());
  kill_launcher(grader);
  EXPECT_THAT(release_and_wait(grader), Gets("AC", ""));
}

TEST_P(Killing, AProgramAsTheKernelDoesWhenShortOfMemoryGetsItRepeated) {
  auto grader = start_probe({{"wait"}, {"raise", std::to_string(SIGKILL)}}, wall());
  ASSERT_TRUE(programs_wait(temp()));
  const auto program = descendants_of(grader.pid()).back();
  ::unlink(files_under(temp(), "waiting").at(0).c_str());  // so that the next mark is the rerun's
  ::kill(program, SIGKILL);
  EXPECT_THAT(findings(release_and_wait(grader)), ElementsAre(Works(), EndsAs("RE", "SIGKILL")));
}

TEST_P(Killing, TheGraderDuringARunLeavesNoProcessResultOrFile) {
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    auto grader = start_probe({{"wait"}}, wall());
    expect_clean_end(grader, signal);
  }
  EXPECT_THAT(files_under(temp()), Not(testing::IsEmpty()));
  EXPECT_THAT(walled({{"nothing"}}), Each(Works()));
  EXPECT_THAT(files_under(temp()), testing::IsEmpty());
}

TEST_P(Killing, TheGraderDuringACompilationLeavesNoProcessOrCacheEntry) {
  prepare_compiler(kHaltingCompiler);
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    auto grader = start_judging("a.sh", wall());
    expect_clean_end(grader, signal);
  }
  auto grader = start_judging("a.sh", wall());
  EXPECT_THAT(release_and_wait(grader), Gets("AC", ""));
}

TEST_P(Killing, TheGraderWhileItFillsTheCacheLeavesNothingThatIsUsed) {
  prepare_compiler(R"(for i in $(seq 400); do echo true > $i; done
echo 'cd "${0%/*}"; i=0; while [ $i -lt 400 ]; do i=$((i + 1)); . ./$i; done; echo done' > program)");
  auto grader = start_judging("a.sh", wall());
  ASSERT_TRUE(eventually([&] { return files_under(path() / "grader").size() > 5; }));
  ::kill(grader.pid(), SIGKILL);
  grader.wait();
  EXPECT_THAT(judged("a.sh", wall()), Gets("AC", ""));
}

}  // namespace
}  // namespace grader::e2e
