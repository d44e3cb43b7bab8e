// A tool behaves in a stress test as it does when run by hand, and is not believed when it is
// wrong.
#include "tests/e2e/stressing/stressing.hpp"

namespace grader::e2e {
namespace {

class Trust : public Stress {
 protected:
  Trust() { write("sum.c", kSumInC); }

  Outcome on_sums(const std::string& source, const std::string& reference,
                  Strings flags = {}) const {
    flags.insert(flags.end(), {source, "--reference", reference, "--input-format",
                               "a:1..99 b:1..99", "--cases", "40"});
    return stress(flags);
  }
};

TEST_F(Trust, UnsynchronisedStreamsAndDestructorsPrintInTheForkServer) {
  const std::string start =
      "#include <iostream>\nstruct Last { ~Last() { std::cout << '\\n'; } } last;\n"
      "int main(int, char** argv) { std::ios::sync_with_stdio(false); std::cin.tie(nullptr);\n";
  write("fast.cpp", start + "long a, b; std::cin >> a >> b; std::cout << a + b; }");
  write("gen.cpp", start + "std::cout << argv[1] << \" 2\"; }");
  const auto outcome =
      stress({"sum.c", "--reference", "fast.cpp", "--generator", "gen.cpp", "--cases", "40"});
  EXPECT_EQ(outcome.status, 0) << outcome;

  EXPECT_THAT(smallest(on_sums(write("silent.c", "int main() {}"), "fast.cpp")), HasSubstr("1 1"));
}

TEST_F(Trust, AToolThatDiffersInTheForkServerIsRunPlainly) {
  write(
      "odd.c",
      c_main(
          R"(int a, b; scanf("%d %d", &a, &b); printf("%d\n", getenv("GRADER_FORK_SERVER") ? 0 : a + b);)"));
  EXPECT_EQ(on_sums("sum.c", "odd.c").status, 0);
  EXPECT_EQ(on_sums(write("zero.c", c_main("puts(\"0\");")), "odd.c").status, 1);
}

TEST_F(Trust, NoFileOfAToolLastsIntoItsNextRun) {
  write("notes.c", c_main(R"(int a, b; scanf("%d %d", &a, &b);
      printf("%d\n", a + b + (access("note", F_OK) == 0)); if (a > 3) fopen("note", "w");)"));
  EXPECT_EQ(on_sums("sum.c", "notes.c").status, 0);
}

TEST_F(Trust, AReferenceThatFailsAStoredTestIsReported) {
  write("product.c", c_main(R"(int a, b; scanf("%d %d", &a, &b); printf("%d\n", a * b);)"));
  const auto outcome = on_sums("sum.c", "product.c", {"tests"});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("the reference product.c gets WA on the test 1"));
  write("config/problems/sum.yaml", "reference: product.c\n");
  write("reference/sum/product.c", read("product.c"));
  write("testdata/sum/1.in", "1 2\n");
  write("testdata/sum/1.ans", "3\n");
  write("testdata/sum/2.in", "3 4\n");
  EXPECT_THAT(grader({"judge", "sum", "sum.c", "--json"}), Gets("JE", "cannot be believed"));
}

TEST_F(Trust, ABruteForceNeedNotFinishALargeStoredTest) {
  add_test("2", "1000 2000\n", "3000\n");
  write("slow.c",
        c_main(
            R"(int a, b; scanf("%d %d", &a, &b); while (a > 99) time(0); printf("%d\n", a + b);)"));
  EXPECT_EQ(on_sums("sum.c", "slow.c", {"tests"}).status, 0);
}

TEST_F(Trust, ACheckerThatAcceptsAnythingIsRefused) {
  add_test("2", "2 2\n", "4\n");
  write("prints.c", c_main("puts(\"0.0\");"));
  const auto refused = is_refused_with({"prints.c", "accepts both an empty and a garbage output"});
  EXPECT_THAT(judge("a.c", kSumInC, {"--checker", "prints.c"}), refused);
  EXPECT_THAT(on_sums("sum.c", "sum.c", {"--checker", "prints.c"}), refused);
  write("fragile.py", "import sys\nint(open(sys.argv[2]).read())\n");
  EXPECT_THAT(judge("a.c", kSumInC, {"--checker", "fragile.py"}), Gets("AC", ""));
}

TEST_F(Trust, TheTimeOfAKillIsNotGivenAsTheRunningTime) {
  const Strings command{"stress",    write("loop.c", c_main("for (;;) time(0);")),
                        "--slowest", "--input-format",
                        "n:1..9",    "--time-limit",
                        "40ms"};
  EXPECT_THAT(grader(command).out,
              testing::AllOf(HasSubstr("it was stopped after"), Not(HasSubstr("% of"))));
}

}  // namespace
}  // namespace grader::e2e
