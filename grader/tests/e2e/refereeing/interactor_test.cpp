#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

// Tells the first number, and wants its double. The second is how many milliseconds it dawdles.
constexpr const char* kDoubler = R"(#include <stdio.h>
#include <unistd.h>
int main(int argc, char** argv) {
  int n, pause, reply;
  fscanf(fopen(argv[1], "r"), "%d %d", &n, &pause); usleep(pause * 1000);
  printf("%d\n", n); fflush(stdout);
  if (scanf("%d", &reply) != 1) { fputs("no reply", stderr); return 2; }
  fprintf(fopen(argv[2], "w"), "%d\n", reply);
  if (reply != 2 * n) fputs("not the double", stderr);
  return reply != 2 * n;
})";

class Interacting : public Judging {
 protected:
  // One program serves every test, which saves compiling: its part is the number that it is told.
  Outcome played(char part, int repeats = 1, Strings flags = {}, int pause = 0) const {
    fs::remove_all(path() / "tests");
    for (int i = 0; i < repeats; ++i) {
      write("tests/" + std::to_string(i) + ".in",
            std::to_string(int{part}) + " " + std::to_string(pause));
    }
    flags.insert(flags.end(), {"--interactor", write("talk.c", kDoubler), "--all-tests"});
    return judge("a.c", c_main(R"(int n; scanf("%d", &n);
      if (n == 'c') abort();
      if (n == 'q') return 0;
      if (n == 'f') for (;;) putchar(' ');
      printf("%d\n", n == 'w' || n == 's' ? 0 : 2 * n);
      if (n == 'd') getchar(), getchar(), scanf("%d", &n);
      fflush(stdout);
      if (n == 'w' || n == 'l') abort();
      if (n == 's') for (;;) time(0);
      if (n == 'p') while (getchar() != EOF) {}
      if (n == 'p') puts("bye");)"),
                 flags);
  }
  void expect_always(char part, const std::string& verdict) const {
    const auto tests = tests_of(played(part, 40));
    ASSERT_EQ(tests.size(), 40U);
    for (const auto& test : tests) EXPECT_EQ(test["verdict"], verdict) << part << test;
  }
};

TEST_F(Interacting, WhoFailedFirstDecidesEveryTime) {
  expect_always('a', "AC");
  expect_always('c', "RE");  // crashes before its reply
  expect_always('q', "WA");  // quits before its reply
  expect_always('w', "WA");  // is wrong, then crashes
  expect_always('s', "WA");  // is wrong, then spins
  expect_always('l', "RE");  // is right, then crashes
  expect_always('p', "AC");  // prints after the interactor has gone
}

TEST_F(Interacting, AProgramThatAsksForEverIsTimeExceeded) {
  write("pkg/problem.yaml", "validation: custom interactive\nlimits: {validation_time: 1}\n");
  write("pkg/data/secret/1.in", "");
  write("pkg/data/secret/1.ans", "");
  write(
      "pkg/output_validators/talk/talk.c",
      c_main(
          R"(for (int n; scanf("%d", &n) == 1; fflush(stdout)) { usleep(2000); puts("0"); } return 43;)"));
  for (const std::string reads : {"", R"(scanf("%d", &n);)"}) {
    write("a.c", c_main(R"(for (int n;;) { puts("1"); fflush(stdout);)" + reads + "}"));
    EXPECT_THAT(grader({"judge", "pkg", "a.c", "--time-limit", "300ms", "--json"}), Gets("TLE", ""))
        << reads;
  }
}

TEST_F(Interacting, ADeadlockIsTimeExceededWithAHint) {
  const auto outcome = played('d', 1, {"--time-limit", "50ms"});
  EXPECT_THAT(outcome, Gets("TLE", ""));
  EXPECT_THAT(outcome.out, HasSubstr("flush"));
}

TEST_F(Interacting, ASlowInteractorCostsTheProgramNothing) {
  EXPECT_THAT(played('a', 1, {"--time-limit", "50ms"}, 1400), Gets("AC", ""));
}

TEST_F(Interacting, TheOutputLimitHolds) {
  EXPECT_THAT(played('f', 1, {"--output-limit", "1"}), Gets("OLE", ""));
}

TEST_F(Interacting, ACheckerJudgesTheLog) {
  write("log.c",
        "#include <stdio.h>\nint main(int c, char** v) { int n = 0; fscanf(fopen(v[2], \"r\"), "
        "\"%d\", &n); return n != 2 * 'a'; }");
  EXPECT_THAT(played('a', 1, {"--checker", "log.c"}), Gets("AC", ""));
  EXPECT_THAT(played('b', 1, {"--checker", "log.c"}), Gets("WA", ""));
}

TEST_F(Interacting, AFailureShowsTheDialogue) {
  played('w');
  EXPECT_THAT(grader({"judge", "tests", "a.c", "--interactor", "talk.c"}).out,
              testing::AllOf(HasSubstr("interactor talk.c"), HasSubstr("interactor: 119"),
                             HasSubstr("program:    0"), Not(HasSubstr("Expected"))));
}

TEST_F(Interacting, TheProgramCannotReadTheInteractorsFiles) {
  write("where.c", c_main("char path[999]; printf(\"%s\\n\", getcwd(path, 999)); fflush(stdout); "
                          "return getchar() != 'n';"));
  const auto reader = c_main(R"(char path[1100]; scanf("%999[^\n]", path);
    puts(fopen(strcat(path, "/test.ans"), "r") ? "yes" : "no");)");
  int layers = 0;
  for (const char* isolation : {"namespaces", "landlock"}) {
    if (judge("a.c", kSumInC, {"--isolation", isolation}).status != 0) continue;
    ++layers;
    EXPECT_THAT(judge("a.c", reader, {"--interactor", "where.c", "--isolation", isolation}),
                Gets("AC", ""));
  }
  if (layers == 0) GTEST_SKIP() << "this host has neither kind of wall";
}

}  // namespace
}  // namespace grader::e2e
