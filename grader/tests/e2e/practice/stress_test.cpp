#include "tests/e2e/practice/practice.hpp"

namespace grader::e2e {
namespace {

class QuickStress : public Practice {
 protected:
  QuickStress() { write("brute.c", kSumInC); }
  static std::string input_of(const Outcome& outcome) {
    const auto example = outcome.json().value("counterexample", Json());
    return example.is_null() ? "nothing: " + outcome.out : example["input"].get<std::string>();
  }
};

TEST_F(QuickStress, AGeneratorGetsItsArgumentsAndItsSeedWhereItIsMarked) {
  write("my.c", printing("a == 20 ? 0 : a + b"));
  write("first.c",
        "#include <stdio.h>\nint main(int n, char** v) { printf(\"%s %s\\n\", v[1], v[2]); }\n");
  write(
      "my gen.c",
      "#include <stdio.h>\nint main(int n, char** v) { printf(\"%s %s\\n\", v[2] + 2, v[1]); }\n");
  write("gen.py", "import sys\nprint(sys.argv[2], sys.argv[1])\n");
  for (const char* generator : {"first.c 5", "'my gen.c' 5 s={seed}", "gen.py 5 {seed}"})
    EXPECT_EQ(input_of(json({"stress", "my.c", "-r", "brute.c", "-g", generator})), "20 5\n")
        << generator;
}

TEST_F(QuickStress, ACommentGivesTheFormatUnlessAFlagDoes) {
  write("my.py",
        "# Input: two numbers\r\n# input: a:1..9 b:3..9\r\na, b = map(int, "
        "input().split())\r\nprint(a)\r\n");
  EXPECT_EQ(input_of(json({"stress", "my.py", "-r", "brute.c"})), "1 3\n");
  EXPECT_EQ(input_of(json({"stress", "my.py", "-r", "brute.c", "-f", "a:2 b:2"})), "2 2\n");
  write("my.c", printing("a", "\n/* input: a:1..9 b:1..c */"));
  EXPECT_THAT(json({"stress", "my.c", "-r", "brute.c"}),
              is_refused_with({"my.c:2:", "unknown name"}));
}

TEST_F(QuickStress, WithoutAReferenceItFindsCrashesAndTimeouts) {
  const auto alone = [&](const std::string& value) {
    return json(
        {"stress",
         write("my.c",
               printing(value, "volatile int on = 1; int spin() { while (on) {} return 0; }")),
         "-f", "a:1..99 b:1..99", "--cases", "300", "--time-limit", "200ms"});
  };
  EXPECT_EQ(input_of(alone("a / (b > 50 ? on - 1 : on)")), "1 51\n");
  EXPECT_EQ(input_of(alone("a > 1 ? spin() : 0")), "2 1\n");
  const auto passed = alone("a");
  EXPECT_EQ(passed.status, 0);
  EXPECT_THAT(passed.out, HasSubstr("only for crashes and timeouts"));
}

TEST_F(QuickStress, ASlowBruteForceGetsSmallerCases) {
  // It hangs on a long row and on a large value, and the bug needs a row of some length.
  const auto reading = [](const std::string& then) {
    return c_main(
        "int n, x, most = 0; scanf(\"%d\", &n); for (int i = 0; i < n; i++) { scanf(\"%d\", &x); "
        "if (x > most) most = x; }" +
        then);
  };
  write("slow.c", reading("if (n > 12 || most > 50) pause(); puts(\"ok\");"));
  write("my.c", reading("puts(n >= 9 && most >= 5 ? \"no\" : \"ok\");"));
  const auto outcome =
      json({"stress", "my.c", "-r", "slow.c", "-f", "n:1..1e5; a[n]:1..1e9", "--seconds", "100"});
  EXPECT_EQ(count_words(input_of(outcome)), 10U) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("went on with smaller ones"));
}

TEST_F(QuickStress, NumbersThatDifferInTheirLastDigitsSuggestATolerance) {
  const auto against = [&](const char* text) {
    write("exact.c", c_main("puts(\"1000000000 0.333333333333\");"));
    return json({"stress", write("my.c", c_main(std::string("puts(\"") + text + "\");")), "-r",
                 "exact.c", "-f", "n:1..2"})
        .json()["hints"]
        .dump();
  };
  EXPECT_THAT(against("1000000000 0.333333343267"), HasSubstr("--tolerance 1e-6"));
  EXPECT_THAT(against("1000000000 0.343333333333"), Not(HasSubstr("--tolerance")));
  EXPECT_THAT(against("1000000001 0.333333333333"), Not(HasSubstr("--tolerance")));
}

TEST_F(QuickStress, ExplainCatchesReadingTheEndOfASet) {
  pair("tests/1", "1 2\n", "3\n");
  write("a.cpp",
        "#include <cstdio>\n#include <set>\nint main() { std::set<int> s{1, 2};\nprintf(\"%d\\n\", "
        "*s.end() * 0 + N); }\n");
  for (const char* define : {"-DN=3", "-DN=4"})
    EXPECT_THAT(json({"judge", "a.cpp", "--explain", define}).out,
                HasSubstr("a.cpp:4: an iterator is read at end()"))
        << define;
}

}  // namespace
}  // namespace grader::e2e
