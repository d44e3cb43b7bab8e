#include <csignal>
#include "tests/e2e/practice/practice.hpp"
#include "tests/e2e/terminal.hpp"

namespace grader::e2e {
namespace {

class Watch : public Practice {
 protected:
  Watch() {
    pair("tests/1", "1 2\n", "3\n");
    pair("tests/2", "2 2\n", "4\n");
  }
  // As editors do that write a new file and rename it.
  void save(const std::string& name, const std::string& text) const {
    fs::rename(path() / write(".new", text), path() / name);
  }
  static std::string round_on(Terminal& terminal) { return terminal.until("Ctrl-C stops"); }
};

TEST_F(Watch, JudgesAgainWhenTheSourceAHeaderOrATestIsSaved) {
  write("lib/op.h", "#define OP *\n");
  write("a.c", printing("a OP b", "#include <op.h>"));
  Terminal terminal(*this, {"watch", "a.c", "-I", "lib"}, "1");
  EXPECT_THAT(round_on(terminal),
              testing::ContainsRegex(
                  "\x1b\\[2J.*WA +1 .*AC +2 .*Test 1: WA.*Expected:.*1 of 2 tests passed"));
  save("lib/op.h", "#define OP +\n");
  EXPECT_THAT(round_on(terminal), HasSubstr("a.c: AC"));
  save("a.c", "broken");
  EXPECT_THAT(round_on(terminal), HasSubstr("a.c: CE"));
  fs::remove(path() / "a.c");
  EXPECT_THAT(round_on(terminal), HasSubstr("Error: a.c"));
  save("a.c", kSumInC);
  EXPECT_THAT(round_on(terminal), HasSubstr("a.c: AC"));
  save("tests/2.out", "5\n");
  EXPECT_THAT(round_on(terminal), HasSubstr("Test 2: WA"));
  pair("tests/3", "1 1\n", "2\n");
  EXPECT_THAT(terminal.until("2 of 3 tests passed"), HasSubstr("2 of 3 tests passed"));
  ::kill(terminal.running().pid(), SIGINT);
  EXPECT_EQ(terminal.running().wait().status, 128 + SIGINT);
}

TEST_F(Watch, ASaveCancelsTheRunUnderWay) {
  write("a.c", c_main("sleep(500);"));
  Terminal terminal(*this, {"watch", "tests", "a.c", "--time-limit", "1000s"}, "1");
  EXPECT_THAT(terminal.until("judging"), HasSubstr("judging"));
  save("a.c", kSumInC);
  const auto shown = round_on(terminal);
  EXPECT_THAT(shown, HasSubstr("a.c: AC"));
  EXPECT_THAT(shown, Not(HasSubstr("TLE")));
}

TEST_F(Watch, GoesOnToStressUntilASaveEndsTheSearch) {
  const std::string comment = "// input: a:1..9 b:1..9";
  write("a.c", printing("a + b", comment));
  Terminal terminal(*this, {"watch", "a.c", "-r", write("brute.c", kSumInC), "--seconds", "1000"},
                    "1");
  EXPECT_THAT(terminal.until("searching: "), HasSubstr("a.c: AC"));
  save("a.c", printing("a == 7 ? 0 : a + b", comment));
  const auto shown = round_on(terminal);
  EXPECT_THAT(shown, HasSubstr("Input:\r\n    7 1\r\n"));
  EXPECT_THAT(shown, HasSubstr("Repeat with: grader stress a.c -r brute.c"));
  save("brute.c", printing("a == 7 ? 0 : a == 8 ? 1 : a + b"));
  EXPECT_THAT(round_on(terminal), HasSubstr("Input:\r\n    8 1\r\n"));
}

TEST_F(Watch, StartsOnAnEmptySourceWithoutTestsButNotOnAMistypedOne) {
  EXPECT_THAT(grader({"watch", "nothing.c"}), is_refused_with({"nothing.c"}));
  EXPECT_THAT(grader({"watch", "castel", write("new/a.c", "")}), is_refused_with({"castle"}));
  const auto running = start({"watch", "new/a.c", "--json"});
  const auto last_says = [&](const char* text) {
    const auto says = [&] {
      return contains(running.out_so_far(), text) && running.out_so_far().ends_with('\n');
    };
    wait_until(says);
    const auto out = running.out_so_far();
    return says() && Json::parse(split_lines(out).back())["schema"] == 1;
  };
  EXPECT_TRUE(last_says("empty"));
  save("new/a.c", kSumInC);
  EXPECT_TRUE(last_says("no tests yet"));
  pair("new/test/1", "1 2\n", "3\n");
  EXPECT_TRUE(last_says("\"AC\""));
}

TEST_F(Watch, PrecompilesTheHeadersForTheNextSave) {
  write("a.cpp", "#include <vector>" + printing("a + b"));
  Terminal terminal(*this, {"watch", "a.cpp", "--cache-dir", "cache", "-v"}, "1");
  auto shown = round_on(terminal);
  // Saves that come before the header is ready do without it.
  for (int saves = 0; saves < 100 && !contains(shown, "using precompiled"); ++saves) {
    save("a.cpp", "#include <vector>" + printing("a + b + 0 * " + std::to_string(saves)));
    shown = round_on(terminal);
  }
  EXPECT_THAT(shown, HasSubstr("using precompiled <vector>"));
}

}  // namespace
}  // namespace grader::e2e
