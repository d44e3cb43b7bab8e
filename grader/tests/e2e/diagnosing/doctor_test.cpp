#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

class Doctor : public Judging {};

TEST_F(Doctor, TriesTheWallsEveryLanguageTheCacheAndTheClock) {
  const auto outcome = grader({"doctor", "--json", "--cache-dir", "my cache"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  for (const char* name : {"in use", "cpp", "c", "java", "python"}) {
    EXPECT_EQ(outcome.check_named(name)["status"], "ok") << name;
  }
  for (const char* wall : {"namespaces", "landlock"}) {
    const bool works = judge("a.c", kSumInC, {"--isolation", wall}).status == 0;
    EXPECT_EQ(outcome.check_named(wall)["status"], works ? "ok" : "warning");
  }
  EXPECT_THAT(outcome.check_named("folder").dump(), HasSubstr("my cache"));
  EXPECT_THAT(outcome.check_named("timing").dump(), HasSubstr("spread of"));
}

TEST_F(Doctor, GivesARemedyForWhatIsMissingOrBroken) {
  write("bin/g++", "#!/bin/sh\nexit 1\n", true);
  write("cache", "a file is in the way");
  const auto outcome = grader({"doctor", "--cache-dir", "cache"},
                              {.environment = {"PATH=" + (path() / "bin").string()}});
  EXPECT_EQ(outcome.status, 3);
  for (const char* part :
       {"FAIL  language  cpp ", "that g++ works outside the grader", "warn  language  java",
        "Remedy: install the package default-jdk-headless", "warn  cache"}) {
    EXPECT_THAT(outcome.out, HasSubstr(part));
  }
}

TEST_F(Doctor, OnlyWarnsOfAStandardThatIsTooNewForTheCompiler) {
  write("config/languages.yaml",
        "languages:\n  future: {extends: c, compile: 'gcc -std=c59 {sources} -o program'}\n");
  const auto outcome = grader({"doctor", "--workspace", "."});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("warn  language  future"));
}

TEST_F(Doctor, ClearingTheCacheRemovesItsEntriesAndNothingElse) {
  write("cache/notes.txt", "mine");
  judge("a.c", kSumInC, {"--cache-dir", "cache"});
  EXPECT_EQ(grader({"cache", "--json", "--cache-dir", "cache"}).json()["entries"], 1);
  EXPECT_THAT(grader({"cache", "--clear", "--cache-dir", "cache"}).out, HasSubstr("removed"));
  EXPECT_EQ(read("cache/notes.txt"), "mine");
  EXPECT_THAT(files_named("program"), testing::IsEmpty());
}

}  // namespace
}  // namespace grader::e2e
