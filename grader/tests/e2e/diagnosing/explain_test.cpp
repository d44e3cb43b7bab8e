#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

class Explain : public Judging {
 protected:
  std::string explanation(const std::string& name, const std::string& source, Strings flags = {}) {
    flags.insert(flags.end(), {"--memory-limit", "32"});
    const auto plain = judge(name, source, flags);
    flags.emplace_back("--explain");
    const auto explained = judge(name, source, flags);
    EXPECT_EQ(explained.verdict(), plain.verdict());
    EXPECT_EQ(explained.status, plain.status);
    return explained.json()["submissions"][0].value("explanation", "");
  }

  // One program with a fault on each line from the 11th, chosen by the input.
  std::string cause_of_fault(int fault, const Strings& flags = {}) {
    add_test("1", std::to_string(fault) + " 50 0", "never printed");
    return explanation("my.cpp", R"(#include <cassert>
#include <cstdio>
#include <queue>
#include <vector>
int room[50], grid[9][50];
int dive(int n) { return n ? dive(n + 1) ^ room[n % 7] : 0; }
int main() {
  int fault, fifty, zero, local[3] = {};
  std::vector<int> sizes(50); std::queue<int> work; int* volatile cell = room;
  scanf("%d %d %d", &fault, &fifty, &zero);
  if (fault == 1) room[fifty] = 1;
  if (fault == 2) grid[room[0]][fifty] = 1;
  if (fault == 3) printf("%d", 2147483600 + fifty);
  if (fault == 4) printf("%d", fifty / zero);
  if (fault == 5) printf("%d", dive(1));
  if (fault == 6) printf("%d", sizes[fifty]);
  if (fault == 7) printf("%d", work.front());
  if (fault == 8) printf("%d", sizes.at(fifty));
  if (fault == 9) cell[fifty] = 1;
  if (fault == 10) (cell = local)[fifty / 16] = 1;
  if (fault == 11) { cell = &sizes[0]; sizes.resize(999); *cell = 1; }
  if (fault == 12) assert(fifty < 7);
  if (fault == 13) *(cell = nullptr) = 1;
})",
                       flags);
  }
};

TEST_F(Explain, NamesTheFaultAndTheAuthorsLine) {
  const Strings causes = {
      "my.cpp:11: index 50 is outside 'int room[50]'\n11 | if (fault == 1) room[fifty] = 1;",
      "my.cpp:12: index 50 is outside 'int grid[][50]'",
      "my.cpp:13: signed overflow",
      "my.cpp:14: division by zero",
      "my.cpp:6: stack overflow",
      "my.cpp:16: an index is outside the vector",
      "my.cpp:17: front() is called on an empty queue",
      "my.cpp:18: uncaught exception std::out_of_range",
      "my.cpp:19: an access is past the end of 'room'",
      "my.cpp:20: an access is past the end of 'local'",
      "my.cpp:21: memory is used after it was freed",
      "my.cpp:22: the assertion `fifty < 7` failed",
      "my.cpp:23: a null pointer"};
  for (std::size_t i = 0; i < causes.size(); ++i) {
    EXPECT_THAT(cause_of_fault(static_cast<int>(i) + 1), testing::StartsWith(causes[i]));
  }
  EXPECT_THAT(cause_of_fault(0), HasSubstr("no memory error"));
}

TEST_F(Explain, WorksUnderEachWallAndStaysConfined) {
  const auto secret = path() / "tests/1.ans";
  const auto source = c_main("volatile int zero = fopen(\"" + secret.string() +
                             "\", \"r\") != 0; volatile int n = 7; return n / zero;");
  for (const char* wall : {"namespaces", "landlock"}) {
    if (judge("a.c", kSumInC, {"--isolation", wall}).status == 3) {
      GTEST_SKIP() << "this host does not allow " << wall;
    }
    EXPECT_THAT(explanation("a.c", source, {"--isolation", wall}),
                HasSubstr("a.c:10: division by zero"));
  }
  EXPECT_THAT(explanation("a.c", source, {"--isolation", "none"}), Not(HasSubstr("division")));
}

TEST_F(Explain, WarnsOfUndefinedBehaviourThatPassedByLuck) {
  add_test("2", "2 3", "5");
  const auto* body = "int a, b; scanf(\"%d %d\", &a, &b); seen[b] = 1; printf(\"%d\", a + b);";
  EXPECT_THAT(explanation("a.c", c_main(body, "char seen[3];")),
              HasSubstr("on test 2 passed by luck\na.c:10: index 3 is outside 'char seen[3]'"));
  EXPECT_EQ(explanation("b.c", c_main(body, "char seen[4];")), "");
}

TEST_F(Explain, PointsIntoALocalHeader) {
  write("lib/ratio.h", "\nint ratio(int a, int b) { return a / b; }\n");
  EXPECT_THAT(explanation("a.c", c_main("volatile int n = 0; return ratio(7, n);",
                                        "#include \"lib/ratio.h\"")),
              HasSubstr("lib/ratio.h:2: division by zero"));
}

TEST_F(Explain, GivesTheExceptionAndTheAuthorsLineInJavaAndPython) {
  EXPECT_THAT(explanation("mine.java", java_main("new java.util.ArrayList<Integer>().get(2);")),
              testing::StartsWith("mine.java:4: java.lang.IndexOutOfBoundsException"));
  EXPECT_THAT(explanation("mine.java", java_main("", "static int zero, n = 1 / zero;")),
              testing::StartsWith("mine.java:2: java.lang.ArithmeticException: / by zero"));
  EXPECT_THAT(
      explanation("mine.java", java_main("f(1);", "static int f(int n) { return f(n + 1) ^ 1; }")),
      testing::StartsWith("mine.java:2: java.lang.StackOverflowError"));
  EXPECT_THAT(explanation("mine.py", "import json\ndef f():\n    json.loads('{')\nf()\n"),
              testing::StartsWith("mine.py:3: json.decoder.JSONDecodeError"));
}

TEST_F(Explain, IsShownByJudgeAndRun) {
  write("a.c", c_main("volatile int n = 0, m = 7; return m / n;"));
  EXPECT_THAT(grader({"judge", "tests", "a.c", "--explain"}).out,
              HasSubstr("Cause: a.c:10: division"));
  EXPECT_THAT(grader({"run", "a.c", "--explain"}).err, HasSubstr("Cause: a.c:10: division"));
}

}  // namespace
}  // namespace grader::e2e
