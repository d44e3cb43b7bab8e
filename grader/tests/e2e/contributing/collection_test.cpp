#include "tests/e2e/contributing/repository.hpp"

namespace grader::e2e {
namespace {

class WithCollection : public Repository {
 protected:
  // Its problem 1753 asks for a sum, and the reference of 1754 does not compile.
  static void fill(const Scene& scene, const std::string& folder) {
    for (const std::string id : {"1753", "1754"}) {
      const auto home = folder + "testcase/boj/" + id + "/";
      scene.write(home + "metadata.yaml", "timeLimitMs: 1000\n");
      scene.write(home + "correct_1.c", id == "1753" ? kSumInC : "no C");
      scene.write(home + "additional_1.in", "1 2\n");
    }
  }
  WithCollection() { fill(outside_, ""); }

  Outcome with_flag(Strings arguments = {}) const {
    arguments.insert(arguments.end(), {"--collection", outside_.path()});
    return ci(arguments);
  }

  Scene outside_;
};

TEST_F(WithCollection, ItJudgesWhatIsFiledUnderItsSiteAndSaysWhyItSkipsTheRest) {
  for (const char* name :
       {"1753.c", "백준/Gold/1753. Castle/Castle.c", "cses/1753.c", "boj/1008.c", "boj/1754.c"})
    write(name, kProductInC);
  const auto outcome = with_flag();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(rows(outcome, "submissions", {"file", "problem", "verdict"}),
              ElementsAre("1753.c 1753 WA", "백준/Gold/1753. Castle/Castle.c 1753 WA"));
  EXPECT_THAT(rows(outcome, "compiled", {"file", "reason"}),
              ElementsAre("boj/1008.c 1008 has no tests",
                          "boj/1754.c its problem in the collection cannot be used",
                          "cses/1753.c cses/1753 has no tests"));
}

TEST_F(WithCollection, AChangesOwnTestsAndSettingsDoNotReplaceIt) {
  branch();
  write("tests/1753/1.in", "2 2\n");
  write("tests/1753/1.out", "4\n");
  write(".grader.yaml", "problems:\n  1753: {tolerance: 9}\n");
  write("1753.c", kProductInC);
  EXPECT_THAT(judged(with_flag({"--since", "base"})), ElementsAre("1753.c WA failed"));
}

TEST_F(WithCollection, OneInTheRepositoryJudgesAsTheBaseRevisionHasIt) {
  fill(*this, "problems/");
  write(".grader.yaml", "collections: [problems]\n");
  write("1753.c", kSumInC);
  EXPECT_THAT(judged(ci()), ElementsAre("1753.c AC passed"));
  branch();
  for (const char* name : {"1753.c", "problems/testcase/boj/1753/correct_1.c"})
    write(name, kProductInC);
  write(".grader.yaml", "collections: []\n");
  const auto outcome = since();
  EXPECT_THAT(judged(outcome), ElementsAre("1753.c WA failed"));
  EXPECT_THAT(notices(outcome),
              Contains("warning tests changed problems/testcase/boj/1753/correct_1.c"));
}

TEST_F(WithCollection, TheActionFetchesThePinnedCommitAndNoOther) {
  const Scene runner;
  run("cd " + shell_word(outside_.path().native()) +
      "; git init -q; git add -A; git commit -qm one; git rev-parse HEAD > .git/first; "
      "git rm -qr testcase; git commit -qm two --allow-empty");
  const auto fetch = [&](const std::string& commit) {
    auto how = launch();
    how.environment.insert(how.environment.end(),
                           {"RUNNER_TEMP=" + runner.path().string(),
                            "INPUT_COLLECTION=" + outside_.path().string() + "@" + commit});
    return Running({source_folder() / "scripts/action", "collection"}, how).wait();
  };
  const auto pinned = fetch(std::string(trim(outside_.read(".git/first"))));
  ASSERT_EQ(pinned.status, 0) << pinned;
  EXPECT_EQ(runner.read("grader-collection/testcase/boj/1753/correct_1.c"), kSumInC);
  EXPECT_THAT(fetch("main").err, HasSubstr("URL@COMMIT"));
}

class OtherSites : public Repository {};

TEST_F(OtherSites, TheirSolutionsAreNotJudgedAsOurProblems) {
  for (const char* name :
       {"boj/2234.py", "misc/castle.py", "cses/2234.py", "usaco/castle.py", "x/bzoj/2234.py",
        "newsite/2234.py", "poj_2234.py", "poj/1000.py", "1000.py"})
    write(name, "print(input())\n");
  write("castle.py", "# https://contests.example/tasks/castle\nprint(input())\n");
  write("2234.py", "# https://blog.example/how-to-flood-fill\nprint(input())\n");
  EXPECT_THAT(
      rows(ci(), "submissions", {"file", "problem"}),
      ElementsAre("1000.py 1000", "2234.py castle", "boj/2234.py castle", "misc/castle.py castle"));
}

TEST_F(OtherSites, TheRepositorysOwnTestsMayBeOfAnySite) {
  write("cses/1000.c", kSumInC);
  EXPECT_THAT(judged(ci()), ElementsAre("cses/1000.c AC passed"));
}

}  // namespace
}  // namespace grader::e2e
