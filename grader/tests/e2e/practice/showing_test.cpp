#include "tests/e2e/practice/practice.hpp"
#include "tests/e2e/terminal.hpp"

namespace grader::e2e {
namespace {

class Showing : public Practice {};

TEST_F(Showing, FullShowsEveryFailureWholeAndAllOfStderr) {
  std::string rows;
  for (int i = 0; i < 300; ++i) rows += std::to_string(i) + " " + std::string(150, 'x') + "\n";
  pair("tests/1", "1 2\n", "3\n");
  pair("tests/2", "2 2\n" + rows, "5\n");
  pair("tests/3", "3 3\n", "7\n");
  write("a.c", c_main(R"(int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b);
      for (int i = 0; i < 9000; i++) fprintf(stderr, "\033[31mstep %d of %d\033[0m\n", i, a);)"));
  const auto shown = grader({"judge", "a.c", "--full"});
  EXPECT_EQ(shown.status, 1);
  for (const char* part : {"Test 2: WA", "Test 3: WA", "    step 4500 of 1\n",
                           "    step 4500 of 3\n", "1 of 3 tests passed"})
    EXPECT_TRUE(contains(shown.out, part)) << part;
  EXPECT_TRUE(contains(shown.out, "    299 " + std::string(150, 'x') + "\n"));
  EXPECT_FALSE(contains(shown.out, "\x1b") || contains(shown.out, "\\x1b"));
}

TEST_F(Showing, OnATerminalStderrKeepsItsColoursAndNoOtherCode) {
  pair("tests/1", "1 2\n", "3\n");
  write("a.c", c_main(R"(fputs("\033[1;38;5;8mgrey\033[2J\033]0;title\a\033[8mhidden", stderr);)"));
  for (const Strings& command : {Strings{"judge", "a.c", "--full"}, Strings{"run", "a.c"}}) {
    const auto shown = Terminal(*this, command).to_the_end();
    EXPECT_THAT(shown, HasSubstr("\x1b[1;38;5;8mgrey\\x1b[2J\\x1b]0;title\\x07hidden"));
    EXPECT_THAT(shown.substr(shown.find("hidden")),
                testing::ContainsRegex("^hidden(\r\n)?\x1b\\[0m"));
    EXPECT_THAT(Terminal(*this, command, "1").to_the_end(), Not(HasSubstr("38;5")));
  }
}

TEST_F(Showing, RunShowsOutputWhileTheProgramIsStillRunning) {
  write(
      "a.c",
      c_main(
          R"(puts("first"); fflush(stdout); fputs("debug\n", stderr); sleep(500); puts("last");)"));
  const auto running = start({"run", "a.c", "--time-limit", "1000s"});
  wait_until([&] { return !running.out_so_far().empty() && !running.err_so_far().empty(); });
  EXPECT_EQ(running.out_so_far(), "first\n");
  EXPECT_EQ(running.err_so_far(), "debug\n");
}

TEST_F(Showing, WhatWasShownEarlyIsNotShownAgain) {
  write(
      "a.c",
      c_main(
          R"(for (int i = 0; i < 3; i++) { printf("\xea\xb0"); fflush(stdout); usleep(60000); printf("\x80\r"); fflush(stdout); usleep(60000); puts(""); })"));
  EXPECT_EQ(grader({"run", "a.c"}).out, "가\n가\n가\n");
  EXPECT_THAT(Terminal(*this, {"run", "a.c"}).to_the_end(), Not(HasSubstr("\\")));
}

TEST_F(Showing, ADefaultLimitIsNamedOnlyWhenItDecides) {
  pair("tests/1", "1 2\n", "3\n");
  write("a.c", c_main("for (;;) memset(p = malloc(1 << 20), 1, 1 << 20);", "char* volatile p;"));
  EXPECT_THAT(grader({"judge", "a.c"}).out, HasSubstr("Using the default for --memory-limit\n"));
}

}  // namespace
}  // namespace grader::e2e
