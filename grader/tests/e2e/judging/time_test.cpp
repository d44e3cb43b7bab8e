#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

using Time = Judging;

TEST_F(Time, AnEndlessLoopIsStoppedJustPastAFractionalLimit) {
  const auto outcome = judge("a.c", c_main("for (;;) {}"), {"--time-limit", "1.5"});
  EXPECT_THAT(outcome, Gets("TLE", "more than 1.5 s"));
  // RLIMIT_CPU alone would have let it reach 2 s or more.
  EXPECT_THAT(tests_of(outcome)[0]["cpu_ms"].get<double>(),
              testing::AllOf(testing::Gt(1500), testing::Lt(1900)));
}

TEST_F(Time, ASleeperIsTleAndCalledIdle) {
  EXPECT_THAT(judge("a.c", c_main("sleep(60);"), {"--time-limit", "100ms"}), Gets("TLE", "idle"));
}

TEST_F(Time, AShortSleepCostsNothing) {
  EXPECT_THAT(judge("a.c", c_main("usleep(300000); puts(\"3\");"), {"--time-limit", "200ms"}),
              Gets("AC", ""));
}

TEST_F(Time, IsSummedOverThreads) {
  const auto* spin =
      "#include <pthread.h>\nvoid* spin(void* unused) { struct timespec t;"
      "do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); while (t.tv_nsec < 200000000); return 0; }";
  const auto* body =
      "pthread_t a, b; pthread_create(&a, 0, spin, 0); pthread_create(&b, 0, spin, 0);"
      "pthread_join(a, 0); pthread_join(b, 0); puts(\"3\");";
  EXPECT_THAT(judge("a.c", c_main(body, spin), {"--time-limit", "300ms"}), Gets("TLE", "CPU"));
}

TEST_F(Time, ARunJustPastTheLimitIsTle) {
  const auto outcome =
      judge("a.c", c_main("while (clock() < 505000) {} puts(\"3\");"), {"--time-limit", "500ms"});
  EXPECT_THAT(outcome, Gets("TLE", ""));
}

TEST_F(Time, ALanguagesAllowanceIsAdded) {
  const auto outcome =
      judge("a.py", "import time\nwhile time.process_time() < 0.5: pass\nprint(3)\n",
            {"--time-limit", "100ms", "--memory-limit", "100"});
  EXPECT_THAT(outcome, Gets("AC", ""));
  EXPECT_EQ(outcome.json()["submissions"][0]["time_limit_ms"], 2300);
  EXPECT_EQ(outcome.json()["submissions"][0]["memory_limit_kib"], 232 * 1024);
}

TEST_F(Time, TheClockStopsAtExitThoughAChildHoldsTheOutput) {
  EXPECT_THAT(judge("a.c", c_main("if (fork() == 0) { sleep(20); _exit(0); } puts(\"3\");"),
                    {"--isolation", "none", "--time-limit", "200ms"}),
              Gets("AC", ""));
}

TEST_F(Time, TheSandboxSwitchesOnNoSpeculationMitigation) {
  const auto source = c_main(
      R"(char line[200]; FILE* status = fopen("/proc/self/status", "r");
         while (fgets(line, 200, status)) if (!strncmp(line, "Specul", 6)) fputs(line, stdout);)");
  const auto free = grader({"run", write("a.c", source), "--isolation", "none"});
  if (free.out.empty()) GTEST_SKIP() << "this kernel does not report its mitigations";
  EXPECT_EQ(grader({"run", "a.c"}).out, free.out);
}

TEST_F(Judging, AnAcceptedRunNearTheLimitGetsAHint) {
  const auto hints = [&](const char* limit) {
    const auto outcome =
        judge("a.c", c_main("while (clock() < 920000) {} puts(\"3\");"), {"--time-limit", limit});
    return outcome.json()["submissions"][0]["hints"].dump();
  };
  EXPECT_THAT(hints("1"), HasSubstr("may give TLE"));
  EXPECT_EQ(hints("2"), "[]");
}

}  // namespace
}  // namespace grader::e2e
