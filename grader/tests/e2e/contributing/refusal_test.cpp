// What `ci` cannot judge rightly, it says so.
#include "base/archive/zip_writer.hpp"
#include "tests/e2e/contributing/repository.hpp"

namespace grader::e2e {
namespace {

using Unjudgeable = Repository;
using testing::AllOf;

TEST_F(Unjudgeable, AnotherJudgesFolderIsRefusedUntilTheConfigurationGivesACheck) {
  write("1000.c", kSumInC);
  write("tests/1000/config.yaml", "time: 500ms\n");
  const auto refused = ci();
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.out,
              AllOf(HasSubstr("\"tests/1000/config.yaml: "), HasSubstr(".grader.yaml")));
  EXPECT_EQ(grader({"judge", "tests/1000", "1000.c"}).status, 2);
  EXPECT_EQ(grader({"judge", "tests/1000", "1000.c", "--check", "tokens"}).status, 0);

  write(".grader.yaml", "problems:\n  1000: {check: tokens}\n");
  const auto judged = ci();
  EXPECT_EQ(judged.status, 0) << judged;
  EXPECT_THAT(judged.err, HasSubstr(" tests/1000/config.yaml: "));
}

TEST_F(Unjudgeable, ASolutionIsNotSkippedBecauseItsProblemStoresNoTests) {
  write("1000.c", kSumInC);
  write("plus.c", kProductInC);
  write("tests/plus/info.toml", "timelimit = 2.0\n");
  const auto outcome = ci();
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, HasSubstr("tests/plus/info.toml: "));
}

TEST_F(Unjudgeable, TheFileIsNamedInAnArchiveToo) {
  write("plus.c", kSumInC);
  ZipWriter zip(path() / "tests/plus.zip");
  for (const char* name : {"plus/problem.xml", "plus/tests/01", "plus/tests/01.a"}) {
    zip.add(name, "1\n");
  }
  zip.finish();
  for (const auto& outcome : {ci(), grader({"judge", "tests/plus.zip", "plus.c", "--json"})}) {
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.out, HasSubstr("tests/plus.zip/plus/problem.xml:2: "));
  }
}

TEST_F(Unjudgeable, ACheckersCrashAfterAnotherVerdictIsInEveryOutput) {
  write("check.c",
        "#include <stdio.h>\n"
        "int main(int count, char** files) {\n"
        "  if (fgetc(fopen(files[1], \"r\")) == '2') return fputs(\"points 0.5\", stderr), 7;\n"
        "  return fputs(\"a slip\", stderr), 3;\n"
        "}\n");
  // Being expected to fail does not excuse it either.
  write(".grader.yaml", "expect: {1000_b.c: WA}\nproblems:\n  1000: {checker: check.c}\n");
  write("1000_a.c", kSumInC);
  write("1000_b.c", kSumInC);
  const auto outcome = ci();
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(judged(outcome), ElementsAre("1000_a.c JE judge_error", "1000_b.c JE judge_error"));

  auto on_github = launch();
  on_github.environment.emplace_back("GITHUB_ACTIONS=true");
  on_github.environment.push_back("GITHUB_STEP_SUMMARY=" +
                                  (path() / write("summary.md", "")).string());
  const auto text = grader({"ci", "--junit", "junit.xml"}, on_github).out;
  const auto headline = std::string("JE (judge error) on test 2");
  EXPECT_THAT(text, AllOf(HasSubstr("\n  before that, it got WA on test 1\n"),
                          HasSubstr("::error file=1000_a.c,title=" + headline),
                          HasSubstr("2 could not be judged")));
  EXPECT_THAT(read("junit.xml"), HasSubstr("<error message=\"" + headline));
  for (const auto& output : {text, read("junit.xml"), read("summary.md")}) {
    EXPECT_THAT(output, HasSubstr("a slip"));
  }
}

}  // namespace
}  // namespace grader::e2e
