#include "base/pattern.hpp"
#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

class Installed : public Judging {
 protected:
  void SetUp() override {
    const auto build = grader_binary().parent_path().parent_path();
    const auto outcome =
        Running({"cmake", "--install", build, "--prefix", path() / "first"}, {}).wait();
    ASSERT_EQ(outcome.status, 0) << outcome;
    fs::rename(path() / "first", path() / "moved here");
    fs::create_symlink("moved here/bin/grader", path() / "grader");
  }
  Launch linked() const { return {.binary = path() / "grader"}; }

  // The first group of each line of the help that matches.
  Strings in_help(const Strings& words, const std::string& expression) const {
    const Pattern pattern(expression);
    const auto help = grader(words).out;
    Strings found;
    for (const auto line : split_lines(help)) {
      if (const auto match = pattern.find(line)) found.push_back(match->at(1));
    }
    return found;
  }

  // What bash offers for the last word.
  Strings offered(const std::string& line) const {
    const auto script =
        ". 'moved here/share/bash-completion/completions/grader'; COMP_WORDS=(./grader " + line +
        "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _grader; echo \"${COMPREPLY[@]}\"";
    return split_words(grader({"-c", script}, {.binary = "bash"}).out);
  }
};

TEST_F(Installed, ACopyWorksWhenMovedAndLinkedButNeverOnTheCheckoutsData) {
  add_test("1", "1 2\n", "3\n");
  EXPECT_EQ(judge("sum.c", kSumInC, {}, linked()).verdict(), "AC");
  EXPECT_THAT(grader({"problems"}, linked()).out, testing::HasSubstr("castle"));

  fs::remove_all(path() / "moved here/share/grader");
  const auto outcome = grader({"problems"}, linked());
  EXPECT_EQ(outcome.status, 3) << outcome;
  EXPECT_THAT(outcome.err, testing::HasSubstr("install again"));
}

TEST_F(Installed, NoSourceIncludesItsAnswersEvenWhereTheFolderAroundThemIsReadable) {
  const std::string share = path() / "moved here/share";
  write("config/problems/.keep", "");
  write("config/languages.yaml", "languages: {c: {read: ['" + share + "']}}\n");
  std::string body;
  for (const char* file : {"doc/grader/LICENSE", "grader/reference/castle/grid_queue.c",
                           "grader/examples/worksheet.csv"}) {
    body += "\n#if __has_include(\"" + share + "/" + file + "\")\n";
    body += "putchar('y');\n#else\nputchar('n');\n#endif\n";
  }
  write("peek.c", "#include <stdio.h>\nint main() {" + body + "}\n");
  const auto outcome = grader({"run", "peek.c"}, linked());
  EXPECT_EQ(trim(outcome.out), "ynn") << outcome;
}

TEST_F(Installed, TheManualAndCompletionsHaveEveryCommandAndOption) {
  const auto manual = replace_all(read("moved here/share/man/man1/grader.1"), "\\-", "-");
  const auto zsh = read("moved here/share/zsh/site-functions/_grader");
  const auto fish = read("moved here/share/fish/vendor_completions.d/grader.fish");
  const auto commands = in_help({"--help"}, "^  ([a-z][a-z-]*)  ");
  ASSERT_THAT(commands, testing::Contains("judge"));
  EXPECT_EQ(offered("''"), commands);
  for (const auto& command : commands) {
    EXPECT_TRUE(contains(manual, ".SS " + command + "\n")) << command;
    EXPECT_TRUE(contains(zsh, " " + command + ") ")) << command;
    EXPECT_TRUE(contains(fish, " -a " + command + " ")) << command;
    const auto in_bash = offered(command + " --");
    for (const auto& option : in_help({command, "--help"}, "^  --([a-z-]+)")) {
      EXPECT_TRUE(contains(in_bash, "--" + option)) << command << " " << option;
      EXPECT_TRUE(contains(manual, "\\fB--" + option + "\\fR")) << option;
      EXPECT_TRUE(contains(zsh, "--" + option)) << option;
      EXPECT_TRUE(contains(fish, " " + command + "' -l " + option + " ")) << option;
    }
  }
  EXPECT_EQ(offered("--jobs 2 judge ca"), Strings{"castle"});
  EXPECT_EQ(offered("judge castle ca"), Strings{});
  EXPECT_EQ(offered("judge --check t"), Strings{"tokens"});
  EXPECT_EQ(offered("doctor --isolation = a"), Strings{"auto"});
  EXPECT_EQ(offered("run --language pyt"), Strings{"python"});
}

}  // namespace
}  // namespace grader::e2e
