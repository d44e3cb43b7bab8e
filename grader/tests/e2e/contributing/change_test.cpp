#include "tests/e2e/contributing/repository.hpp"

namespace grader::e2e {
namespace {

using Since = Repository;

TEST_F(Since, OnlyWhatChangedSinceTheMergeBaseIsChecked) {
  for (const char* name : {"old/1000.c", "gone/1000.c"}) write(name, kProductInC);
  for (const char* name : {"moved/1000.c", "edited/1000.c"}) write(name, kSumInC);
  branch();
  run("git checkout -q base; echo >> old/1000.c; git commit -qam later; git checkout -q work");
  write("README", "words");
  commit();
  const auto quiet = since();
  EXPECT_EQ(quiet.status, 0) << quiet;
  EXPECT_THAT(judged(quiet), IsEmpty());

  run("git mv moved 한글; git rm -qr gone");
  commit();
  write("edited/1000.c", kProductInC);
  write("\u1100\u1175\u11b7/1000.c", kSumInC);
  write("9999.c", kSumInC);
  const auto outcome = since();
  EXPECT_THAT(judged(outcome),
              UnorderedElementsAre("edited/1000.c WA failed", "한글/1000.c AC passed",
                                   "\u1100\u1175\u11b7/1000.c AC passed"));
  EXPECT_THAT(notices(outcome), ElementsAre("warning not checked 9999.c"));
}

TEST_F(Since, AnUnknownProblemFailsOnlyOnRequest) {
  branch();
  write("9999.c", kSumInC);
  EXPECT_EQ(since().status, 0);
  EXPECT_EQ(ci({"--since", "base", "--fail-on-unchecked"}).status, 1);
}

TEST_F(Since, AChangedHeaderOrHelperRechecksThoseThatUseIt) {
  write("lib/add.h", "long add(long a, long b);\n");
  write("lib/add.c", "long add(long a, long b) { return a + b; }\n");
  write("1000/main.c",
        "#include <stdio.h>\n#include \"../lib/add.h\"\n"
        "int main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", add(a, b)); }\n");
  write("other/1000.c", kSumInC);
  branch();
  run("echo >> lib/add.h");
  EXPECT_THAT(judged(since()), ElementsAre("1000/main.c AC passed"));
  run("git checkout -q .; sed -i 's/+/*/' lib/add.c");
  const auto outcome = since();
  EXPECT_THAT(judged(outcome), ElementsAre("1000/main.c WA failed"));
  EXPECT_THAT(notices(outcome), IsEmpty());
  run("git checkout -q .; rm lib/add.h");
  EXPECT_THAT(judged(since()), ElementsAre("1000/main.c CE failed"));
}

TEST_F(Since, ANewTestWarnsOfUntouchedSolutionsAndFailsTouchedOnes) {
  run("rm tests/1000/2.*");
  write("old/1000.c", kProductInC);
  branch();
  add_problem("1000");
  const auto outcome = since();
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(judged(outcome), ElementsAre("old/1000.c WA warned"));
  EXPECT_THAT(notices(outcome), ElementsAre("notice tests added tests/1000/2.in"));
  write("new/1000.c", kProductInC);
  EXPECT_THAT(judged(since()), ElementsAre("new/1000.c WA failed", "old/1000.c WA warned"));
}

TEST_F(Since, ANewProblemIsUsedAsGivenAndPointedOut) {
  add_problem("sum");
  branch();
  add_problem("sum2");
  write("tests/sum2/2.out", "2\n");
  write("sum2.c", kProductInC);
  const auto outcome = since();
  EXPECT_THAT(judged(outcome), ElementsAre("sum2.c AC passed"));
  EXPECT_THAT(notices(outcome), Contains("warning new problem tests/sum2/1.in"));
}

TEST_F(Since, TheBasesReferenceJudgesEvenIfTheChangeReplacesIt) {
  write("config/problems/sum.yaml", "reference: right.c\n");
  write("testdata/sum/1.in", "1 2\n");
  write("reference/sum/right.c", kSumInC);
  branch();
  write("reference/sum/right.c", kProductInC);
  write("testdata/sum/2.in", "3 4\n");
  write("testdata/sum/2.ans", "12\n");
  const auto outcome = since();
  EXPECT_THAT(judged(outcome), ElementsAre("reference/sum/right.c WA failed"));
  EXPECT_THAT(notices(outcome), Contains("error faulty test testdata/sum/2.in"));
}

TEST_F(Since, ABadRevisionGetsItsRemedy) {
  branch();
  write("1000.c", kSumInC);
  commit();
  run("git clone -q --depth 1 --no-single-branch \"file://$PWD\" shallow");
  const std::vector<std::pair<Strings, std::string>> cases = {
      {{"--since", "nowhere"}, "git fetch origin"},
      {{"--since", std::string(40, '0')}, "first push"},
      {{"--since=--output=x"}, "not one revision"},
      {{"shallow", "--since", "origin/base"}, "--unshallow"}};
  for (const auto& [arguments, remedy] : cases) {
    const auto outcome = ci(arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(remedy));
  }
}

TEST_F(Since, ACheckoutWithCrlfIsNoChange) {
  write("1000.c", kProductInC);
  branch();
  run("sed -i 's/$/\\r/' 1000.c tests/1000/*");
  EXPECT_THAT(judged(since()), IsEmpty());
}

TEST_F(Since, NoChangeToTheRulesLetsAWrongSolutionPass) {
  branch();
  write("kim/1000.c", kProductInC);
  commit();
  for (const char* cheat :
       {"echo 2 > tests/1000/2.out", "rm tests/1000/2.*", "rm -r tests",
        "echo 2 > tests/1000/2.ans", "echo '2 2' > tests/1000/2.in; echo 4 > tests/1000/2.out",
        "echo 'ignore: [kim]' > .grader.yaml", "echo 'expect: {kim: WA}' > .grader.yaml",
        "echo 'problems: {1000: {tolerance: 5}}' > .grader.yaml",
        // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): one long command
        "echo 'int main() {}' > tests/ok.c; echo 'problems: {1000: {checker: tests/ok.c}}' > "
        ".grader.yaml",
        "cp -r tests/1000 tests/easy; rm tests/easy/2.*; echo 'map: {kim: easy}' > .grader.yaml",
        "cp -r tests/1000 tests/kim; rm tests/kim/2.*; sed -i '1i // problem: kim' kim/1000.c",
        "mkdir -p config/problems testdata/1000; cp tests/1000/1.* testdata/1000; "
        "echo 'title: x' > config/problems/1000.yaml",
        "touch kim/CMakeCache.txt", "echo kim > .gitignore"}) {
    run(std::string("git reset -q --hard; git clean -qfdx; ") + cheat);
    const auto outcome = since();
    EXPECT_EQ(outcome.status, 1) << cheat << outcome;
    EXPECT_THAT(judged(outcome), ElementsAre("kim/1000.c WA failed")) << cheat;
    if (!contains(cheat, "CMakeCache") && !contains(cheat, ".gitignore")) {
      EXPECT_THAT(notices(outcome), Not(IsEmpty())) << cheat;
    }
  }
}

TEST_F(Since, ANewProblemCalledAfterTheFileDoesNotOutrankItsFolder) {
  branch();
  write("leetcode-study/boj/BOJ_1000/Main.c", kProductInC);
  run("cp -r tests/1000 tests/Main; rm tests/Main/2.*");
  EXPECT_THAT(judged(since()), ElementsAre("leetcode-study/boj/BOJ_1000/Main.c WA failed"));
}

TEST_F(Since, ASolutionInAnUnknownLanguageIsNotCheckedAndSaysSo) {
  branch();
  write("1000.kt", "fun main() {}");
  EXPECT_THAT(notices(since()), Contains("warning not checked 1000.kt"));
}

TEST_F(Since, ANewTestThatContradictsAnOldOneIsAnError) {
  branch();
  run("cp tests/1000/1.in tests/1000/9.in; echo 77 > tests/1000/9.out");
  const auto outcome = since();
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_THAT(notices(outcome), Contains("error faulty test tests/1000/9.out"));
}

TEST_F(Since, ASolutionKeepsItsProblemWhenItsCommentOrNameIsTakenAway) {
  const std::string padding =
      "// a long line, so that git sees a rename for what it is, and more\n";
  write("first.c", std::string("// BOJ 1000\n") + kSumInC);
  write("1000.c", padding + padding + kSumInC);
  branch();
  run("rm 1000.c");
  write("first.c", kProductInC);
  write("notes.c", padding + padding + kProductInC);
  commit();
  EXPECT_THAT(judged(since()), ElementsAre("first.c WA failed", "notes.c WA failed"));
}

TEST_F(Since, TheRepositorysLanguagesAreUsedOnlyWhenTrusted) {
  write("config/problems/.keep", "");
  write("config/languages.yaml", "languages:\n  c:\n    compile: [gcc, -Dmain=x, \"{sources}\"]\n");
  branch();
  write("1000.c", kSumInC);
  const auto outcome = since();
  EXPECT_THAT(judged(outcome), ElementsAre("1000.c AC passed"));
  EXPECT_THAT(notices(outcome), ElementsAre("notice languages ignored config/languages.yaml"));
  EXPECT_EQ(ci({"--since", "base", "--trust-config"}).status, 3);
}

TEST_F(Since, GitRunsNothingThatTheRepositoryNames) {
  write("1000.c", kSumInC);
  write(".gitattributes", "* filter=x diff=x\n");
  branch();
  run("git mv 1000.c 1000_a.c; echo >> 1000_a.c");
  commit();
  run("for key in filter.x.clean filter.x.smudge diff.x.textconv diff.external core.fsmonitor; do "
      "git config $key \"touch $PWD/ran; cat\"; done; echo >> tests/1000/1.in");
  EXPECT_THAT(judged(since()), ElementsAre("1000_a.c AC passed"));
  EXPECT_FALSE(fs::exists(path() / "ran"));
}

TEST_F(Since, AShimIsAskedOutsideTheRepository) {
  branch();
  write("1000.py", "print(3)\n");
  write("bin/python3", "#!/bin/sh\npwd > " + (path() / "asked").string() + "\nexit 1\n", true);
  auto shimmed = launch();
  shimmed.environment.push_back("PATH=" + (path() / "bin").string() + ":" + std::getenv("PATH"));
  grader({"ci"}, shimmed);
  EXPECT_EQ(read("asked"), "/\n");
}

}  // namespace
}  // namespace grader::e2e
