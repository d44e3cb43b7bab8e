#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

// The answer file holds the status that it exits with, and then what it says.
constexpr const char* kObedientChecker = R"(#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) {
  FILE* answer = fopen(argv[3], "r"); int status = 0, c;
  fscanf(answer, "%d ", &status);
  while ((c = getc(answer)) != EOF) fputc(c, stderr);
  if (status < 0) abort();
  return status;
})";
constexpr const char* kSumChecker = R"(#include <stdio.h>
int main(int argc, char** argv) {
  long a, b, sum = -1;
  fscanf(fopen(argv[1], "r"), "%ld %ld", &a, &b); fscanf(fopen(argv[2], "r"), "%ld", &sum);
  return sum != a + b;
})";

class Checking : public Judging {
 protected:
  Outcome ruled(const std::string& ruling, Strings flags = {}) const {
    add_test("1", "1 2\n", ruling);
    flags.insert(flags.end(), {"--checker", write("check.c", kObedientChecker)});
    return judge("a.c", kSumInC, flags);
  }
};

TEST_F(Checking, TestlibsExitsBecomeVerdicts) {
  EXPECT_THAT(ruled("0 ok"), Gets("AC", ""));
  for (const std::string status : {"1", "2", "4", "8"}) {
    EXPECT_THAT(ruled(status + " not so"), Gets("WA", "not so"));
  }
  for (const char* status : {"3", "5", "7", "42", "-1"}) {
    EXPECT_THAT(ruled(status), Gets("JE", "the checker check.c failed"));
  }
}

TEST_F(Checking, PartialCreditCountsAndJudgingGoesOn) {
  add_test("2", "1 2\n", "0");
  const auto outcome = ruled("7 points 0.5 half");
  EXPECT_THAT(outcome, Gets("WA", "0.5 of 1 points: half"));
  EXPECT_EQ(tests_of(outcome)[0]["share"], 0.5);
  EXPECT_EQ(outcome.json()["submissions"][0]["score"], 75);
  EXPECT_THAT(ruled("7 points 50"), Gets("JE", "checker_points"));
  add_test("2", "1 2\n", "");  // or it would accept anything on every test, and be refused
  EXPECT_THAT(ruled("7 points 50", {"--checker-points", "50"}), Gets("AC", ""));
  EXPECT_THAT(ruled("0 partially correct (0) "), Gets("WA", "0 of 100"));
  EXPECT_THAT(ruled("3 partially correct (3) "), Gets("WA", "3 of 100"));
}

TEST_F(Checking, APythonCheckersExceptionIsNotARejection) {
  EXPECT_THAT(judge("a.c", kSumInC, {"--checker", write("c.py", "int('x')\n")}),
              Gets("JE", "ValueError"));
  EXPECT_THAT(judge("a.c", kSumInC, {"--checker", write("c.py", "import sys\nsys.exit('no')\n")}),
              Gets("WA", "no"));
}

TEST_F(Checking, TestlibIsFoundBesideTheSourceOrExplained) {
  const Strings flags{"--checker",
                      write("own/c.c", "#include <testlib.h>\nint main() { return FINE; }")};
  EXPECT_THAT(judge("a.c", kSumInC, flags), Gets("JE", "put your copy"));
  write("own/testlib.h", "#define FINE 0\n");
  EXPECT_THAT(judge("a.c", kSumInC, flags), Gets("AC", ""));
}

TEST_F(Checking, TestsAndStressNeedNoAnswers) {
  fs::remove(path() / "tests/1.ans");
  EXPECT_THAT(judge("a.c", kSumInC, {"--checker", write("sum.c", kSumChecker)}), Gets("AC", ""));
  write("b.c", c_main("int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a > 6 ? 0 : a + b);"));
  const auto found = grader(
      {"stress", "b.c", "--checker", "sum.c", "--input-format", "a:1..99 b:1..99", "--json"});
  EXPECT_EQ(found.json()["counterexample"]["input"], "7 1\n") << found;
}

TEST_F(Checking, ContradictoryFlagsAreRefused) {
  EXPECT_THAT(ruled("0", {"--check", "tokens"}), is_refused_with({"--checker", "drop one"}));
}

TEST_F(Checking, NamedFilesReplaceTheStreamsForTheReferenceToo) {
  const auto good = c_main(R"(freopen("s.in", "r", stdin); freopen("s.out", "w", stdout);
    int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b);)");
  write("config/problems/s.yaml",
        "format: 1\ninput_file: s.in\noutput_file: s.out\nreference: r.c\noutput_limit: 1\n");
  write("reference/s/r.c", good);
  write("testdata/s/1.in", "1 2\n");
  const auto judged = [&](const std::string& source) {
    return grader({"judge", "s", write("a.c", source), "--json"});
  };
  EXPECT_THAT(judged(good), Gets("AC", ""));
  EXPECT_EQ(
      grader({"stress", "s", "a.c", "--input-format", "a:1..9 b:1..9", "--cases", "5"}).status, 0);
  EXPECT_THAT(judged(kSumInC), Gets("WA", "did not write s.out"));
  const auto flood = judged(c_main(R"(freopen("s.out", "w", stdout); for (;;) puts("33333333");)"));
  EXPECT_THAT(flood, Gets("OLE", ""));
  EXPECT_THAT(flood.out, Not(HasSubstr("freopen")));
}

}  // namespace
}  // namespace grader::e2e
