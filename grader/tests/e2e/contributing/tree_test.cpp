#include "tests/e2e/contributing/repository.hpp"

namespace grader::e2e {
namespace {

using WholeTree = Repository;

TEST_F(WholeTree, MixedLayoutsWithOneWrongAnswerFailWithExactlyThatFile) {
  for (const char* name : {"1000.c", "01xxx/01000.c", "kim/1000_1_2.c", "1000 copy.c",
                           "백준/Bronze/1000.\u2005A＋B/A＋B.c"}) {
    write(name, kSumInC);
  }
  write("lee/first.c", std::string("// problem: 1000\n") + kSumInC);
  write("BOJ_1000/main.c", kProductInC);
  for (const char* name : {"1000/1001.c", "11000.c", "SWEA/1000.c", "tests/unit/test_1000.c",
                           "tests/1000/gen.c", "build/1000.c"}) {
    write(name, kProductInC);
  }
  write("tests/unit/input.txt", "fixture");
  const auto outcome = ci();
  EXPECT_EQ(outcome.status, 1) << outcome;
  auto verdicts = judged(outcome);
  EXPECT_EQ(verdicts.size(), 7U);
  std::erase_if(verdicts, [](const std::string& row) { return row.ends_with("AC passed"); });
  EXPECT_THAT(verdicts, ElementsAre("BOJ_1000/main.c WA failed"));
  EXPECT_EQ(rows(outcome, "skipped", {"file"}).size(), 6U);
  EXPECT_EQ(ci({"--fail-on-unchecked", "--shard", "1/9"}).status, 1);
}

TEST_F(WholeTree, TheExampleInTheDocsPasses) {
  EXPECT_THAT(judged(ci({source_folder() / "examples/ci/solutions"})),
              ElementsAre("kim/sum.c AC passed", "lee/sum.py AC passed"));
}

TEST_F(WholeTree, NothingToCheckIsAnError) {
  write("9999.c", "int helper;");
  const auto outcome = ci();
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("nothing to check"));
  EXPECT_THAT(since().err, HasSubstr("needs a git repository"));
}

TEST_F(WholeTree, AnEmptyOrBinarySourceFailsAlone) {
  write("a/1000.c", "");
  write("b/1000.c", std::string("\177ELF\1\0\0\0\0\2\3", 11));
  write("c/1000.c", kSumInC);
  EXPECT_THAT(judged(ci()),
              ElementsAre("a/1000.c CE failed", "b/1000.c CE failed", "c/1000.c AC passed"));
}

TEST_F(WholeTree, ShardsAreEvenAndMayBeEmpty) {
  for (const char* name : {"a/1000.c", "b/1000.c", "c/1000.c"}) write(name, kSumInC);
  EXPECT_THAT(judged(ci({"--shard", "1/2"})),
              ElementsAre("a/1000.c AC passed", "c/1000.c AC passed"));
  EXPECT_THAT(judged(ci({"--shard", "2/2"})), ElementsAre("b/1000.c AC passed"));
  EXPECT_EQ(ci({"--shard", "4/4"}).status, 0);
}

TEST_F(WholeTree, TheConfigurationMapsIgnoresExpectsAndSetsTheCheck) {
  write(".grader.yaml",
        "format: 1\nignore: [drafts]\nmap:\n  'week1/*.c': 1000\nexpect:\n  '*_bad.c': WA\n"
        "problems:\n  1000: {tolerance: 0.01}\n");
  write("tests/1000/1.out", "4.001\n");
  write("drafts/1000.c", kProductInC);
  write("week1/a.c", kSumInC);
  write("week1/a_bad.c", kProductInC);
  write("week1/b_bad.c", kSumInC);
  EXPECT_THAT(judged(ci()), ElementsAre("week1/a.c AC passed", "week1/a_bad.c WA passed",
                                        "week1/b_bad.c AC failed"));
  write(".grader.yaml", "format: 1\nmap:\n  a.c: castel\n");
  EXPECT_THAT(ci().err, HasSubstr(".grader.yaml:3: unknown problem \"castel\"; did you mean"));
}

TEST_F(WholeTree, ASubfolderUsesTheTestsAboveItAndGitsIgnoredFilesAreLeftOut) {
  write(".gitignore", "old/\n");
  write("kim/old/1000.c", kProductInC);
  write("kim/1000.c", kSumInC);
  write("lee/1000.c", kProductInC);
  branch();
  EXPECT_THAT(judged(ci({"kim"})), ElementsAre("1000.c AC passed"));
}

TEST_F(WholeTree, LinksAreFollowedOnlyWithinTheRepository) {
  add_problem("1001");
  write("outside.c", kSumInC);
  write("in/real.c", kSumInC);
  run("mv tests in/; cd in; ln -s real.c 1000.c; ln -s ../outside.c 1001.c; ln -s .. up");
  EXPECT_THAT(judged(ci({"in"})), ElementsAre("1000.c AC passed"));
  run("ln -sf ../../../outside.c in/tests/1000/2.out");
  EXPECT_THAT(ci({"in"}).err, HasSubstr("tests/1000/2.out: this link leads nowhere or out"));
}

TEST_F(WholeTree, AProblemsProgramsCannotIncludeFilesOutsideIt) {
  const auto secret = path() / write("secret.h", "private words\n");
  write("in/1000.c", kSumInC);
  write("in/.grader.yaml", "problems:\n  1000: {checker: check.c}\n");
  write("in/check.c", "#include \"inner.txt\"\n");
  write("in/inner.txt", "#include \"../../../../../../../.." + secret.string() + "\"\n");
  run("mv tests in/");
  const auto outcome = ci({"in"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("outside the repository"));
  write("in/.grader.yaml", "problems:\n  1000: {checker: " + secret.string() + "}\n");
  EXPECT_THAT(ci({"in"}).err, HasSubstr(".grader.yaml:2:"));
}

TEST_F(WholeTree, ProgramsCannotReadTheAnswers) {
  write("tests/1000/2.out", "4\n");
  write("1000.c", "#include <stdio.h>\nint main() { FILE* f = fopen(\"" + path().string() +
                      "/tests/1000/1.out\", \"r\"); if (f) putchar(fgetc(f)); }\n");
  EXPECT_THAT(judged(ci()), ElementsAre("1000.c WA failed"));
}

TEST_F(WholeTree, AWorkspacesWrongSolutionsMustFailAndStressFindsMore) {
  write("config/problems/sum.yaml", "reference: right.c\nstress: [gen.c]\n");
  write("testdata/sum/1.in", "2 2\n");
  write("generators/sum/gen.c", "#include <stdio.h>\nint main() { puts(\"1 5\"); }\n");
  write("reference/sum/right.c", kSumInC);
  write("reference/sum/wrong/silent.c", "// expect: WA\nint main() {}\n");
  write("kim/sum.c", kProductInC);
  EXPECT_THAT(judged(ci()), ElementsAre("kim/sum.c AC passed", "reference/sum/right.c AC passed",
                                        "reference/sum/wrong/silent.c WA passed"));
  EXPECT_THAT(judged(ci({"kim", "--stress", "0.1", "--workspace", "."})),
              ElementsAre("sum.c WA failed"));
  write("tests/sum/more.in", "3 4\n");  // adds to the workspace's, with the reference's answer
  EXPECT_THAT(judged(ci()), Contains("kim/sum.c WA failed"));
}

TEST_F(WholeTree, TheEncodingIsNamedByTheFlagOrByAProblemsKey) {
  write("tests/2000/1.in", "1\n");
  write("tests/2000/1.out", "성곽\n");
  write("2000.c", "#include <stdio.h>\nint main() { puts(\"\xbc\xba\xb0\xfb\"); }\n");
  EXPECT_EQ(ci({"--encoding", "cp1251"}).status, 1);
  EXPECT_EQ(ci({"--encoding", "cp949"}).status, 0);
  write(".grader.yaml", "problems:\n  2000: {encoding: cp949}\n");
  EXPECT_EQ(ci().status, 0);
}

}  // namespace
}  // namespace grader::e2e
