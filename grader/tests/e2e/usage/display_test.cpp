

#include "base/encoding.hpp"
#include "tests/e2e/judging.hpp"
#include "tests/e2e/terminal.hpp"

namespace grader::e2e {
namespace {

class Display : public Judging {
 protected:
  std::string on_a_terminal(const Strings& arguments, const std::string& no_color) const {
    return Terminal(*this, arguments, no_color).to_the_end();
  }
};

TEST_F(Display, AFailureShowsTheTestItsInputAndTheFirstDifference) {
  add_test("1", "1 2\n", "10 20\n30 40\n");
  const auto outcome = grader({"judge", "tests", write("a.c", c_main(R"(puts("10 20\n30 41");)"))});
  for (const char* part :
       {"1 test, 2 s, 256 MiB, check exact", "a.c: WA (wrong answer) on test 1", " of 2 s, memory ",
        "Input:\n    1 | 1 2\n", "2 | 30 40\n      |    ^^\n", "2 | 30 41\n      |    ^^\n",
        "The whole input is in tests/1.in"}) {
    EXPECT_THAT(outcome.out, HasSubstr(part));
  }
  EXPECT_EQ(outcome.err, "");
}

TEST_F(Display, LongInputIsCutBetweenCharacters) {
  std::string line = "x";
  for (int i = 0; i < 5000; ++i) line += "성";
  add_test("1", join(Strings(500, line), "\n"), "4\n");
  const auto shown = grader({"judge", "tests", write("a.c", c_main("puts(\"3\");"))}).out;
  EXPECT_LT(shown.size(), 3000U);
  EXPECT_THAT(shown, testing::AllOf(HasSubstr("성…"), Not(HasSubstr("\\x"))));
  EXPECT_TRUE(is_utf8(shown));
}

TEST_F(Display, ColourAndProgressAppearOnlyOnATerminal) {
  const Strings arguments{"judge", "tests", write("a.c", kSumInC)};
  EXPECT_THAT(on_a_terminal(arguments, ""),
              testing::AllOf(HasSubstr("\x1b[1;32mAC"), HasSubstr("] judging 0/1")));
  EXPECT_THAT(on_a_terminal(arguments, "1"), Not(HasSubstr("\x1b[1")));
  const auto piped = grader(arguments);
  EXPECT_THAT(piped.out + piped.err, Not(HasSubstr("\x1b")));
}

TEST_F(Display, RunShowsOutputTimeAndMemoryForPastedOrSavedInput) {
  write("a.c", kSumInC);
  const auto pasted = grader({"run", "a.c"}, {.input = "40 2"});
  EXPECT_EQ(pasted.status, 0);
  EXPECT_EQ(pasted.out, "42\n");
  EXPECT_THAT(pasted.err, testing::ContainsRegex("time .*s of 2 s, memory .*B of 256 MiB"));
  EXPECT_EQ(grader({"run", "a.c", "--input", "tests/1.in"}).out, "3\n");
}

TEST_F(Display, RunComparesWithAReference) {
  write("a.c", kSumInC);
  const auto against = [&](const std::string& reference) {
    return grader(
        {"run", "a.c", "--input", "tests/1.in", "--reference", write("ref.py", reference)});
  };
  EXPECT_EQ(against("print(3)").status, 0);
  const auto differing = against("print(4)");
  EXPECT_EQ(differing.status, 1);
  EXPECT_THAT(differing.out, HasSubstr("expected 4, got 3"));
  EXPECT_EQ(against("1 / 0").status, 3);
}

TEST_F(Display, RunSavesExactBytesAndShowsThemAsText) {
  write("a.c", c_main(R"(fputs("\033[2J\377\n::error::x\n", stdout);)"));
  EXPECT_EQ(grader({"run", "a.c"}).out, "\\x1b[2J\\xff\n\\x3a:error::x\n");
  EXPECT_EQ(grader({"run", "a.c", "--json"}).json()["output"], "\033[2J\ufffd\n::error::x\n");
  grader({"run", "a.c", "--output", "saved"});
  EXPECT_EQ(read("saved"), "\033[2J\377\n::error::x\n");
}

TEST_F(Display, HelpAndVersionStandBeforeOrAfterACommand) {
  EXPECT_THAT(grader({"--help"}).out, HasSubstr("--isolation"));
  EXPECT_THAT(grader({"judge", "--help"}).out, HasSubstr("--all-tests"));
  EXPECT_THAT(grader({"--help", "judge"}).out, HasSubstr("--all-tests"));
  EXPECT_THAT(grader({"judge", "--version"}).out, testing::StartsWith("grader "));
}

}  // namespace
}  // namespace grader::e2e
