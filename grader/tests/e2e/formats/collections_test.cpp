#include "tests/e2e/formats/formats.hpp"

namespace grader::e2e {
namespace {

class Collection : public Formats {
 protected:
  static constexpr const char* kHome = "all/testcase/boj/1753/";

  Collection() {
    add("metadata.yaml",
        "title: 두 배\ntimeLimitMs: 1500\nexternalLink: https://www.acmicpc.net/problem/1753\n");
    add("correct_1.c", printing("2 * n"));
    add("sample_1.in", "1\n");
    add("sample_1.out", "2\n");
    add("singlegen_1.py", "print(900)\n");
    add("generator_1.py",
        "import random, sys\nrandom.seed(sys.argv[1])\nprint(random.randint(40, 99))\n");
    add("validator.py", "import sys\nsys.exit(not 1 <= int(input()) <= 900)\n");
  }
  void add(const std::string& name, const std::string& text) const { write(kHome + name, text); }

  // As a user whose settings and data lie in the scene.
  Outcome as_user(const Strings& arguments) const {
    return grader(arguments, {.environment = {"XDG_CONFIG_HOME=" + (path() / "settings").string(),
                                              "XDG_DATA_HOME=" + (path() / "data").string()}});
  }
};

TEST_F(Collection, AProblemIsFoundByIdSiteTitleOrUrlUnlessThatIsAmbiguous) {
  const auto find = [&](const char* name) {
    return as_user({"tests", name, "--out", "written", "--collection", "all"});
  };
  for (const char* name : {"1753", "boj/1753", "두 배", "https://www.acmicpc.net/problem/1753/"})
    EXPECT_EQ(find(name).status, 0) << name;
  write("all/cses/1753/1.in", "1\n");
  write("all/cses/1753/1.out", "1\n");
  EXPECT_THAT(find("1753"), is_refused_with({"ambiguous", "cses/1753", "boj/1753"}));
  EXPECT_EQ(find("boj/1753").status, 0);
  EXPECT_THAT(as_user({"problems", "배", "--collection", "all"}).out, HasSubstr("boj/1753"));
}

TEST_F(Collection, JudgeRunsEveryKindOfTestAndSaysWhoseTheyAre) {
  EXPECT_THAT(marks(kHome, {printing("2 * n"), printing("n == 900 ? 0 : 2 * n"),
                            printing("n / 40 == 1 ? 0 : 2 * n")}),
              ElementsAre("AC 100", testing::StartsWith("WA"), testing::StartsWith("WA")));
  EXPECT_THAT(grader({"judge", kHome, write("a.c", printing("2 * n"))}).out,
              HasSubstr("not the original judge's"));
}

TEST_F(Collection, StressShrinksThroughTheValidatorAndAuditChecksTheRejected) {
  const auto found =
      grader({"stress", kHome, write("a.c", printing("n > 9 && n < 900 ? 0 : 2 * n")), "--json"});
  EXPECT_EQ(found.json()["counterexample"]["input"], "10\n") << found;
  add("rejected_1.c", printing("n"));
  EXPECT_EQ(grader({"audit", kHome, "--mutants", "0"}).status, 0);
  add("rejected_1.c", printing("n + n"));
  EXPECT_EQ(grader({"audit", kHome, "--mutants", "0", "--json"}).status, 1);
}

TEST_F(Collection, ItsProgramsGetItsTestlibButNoFileFromOutside) {
  write("all/third_party/testlib/testlib.h", "#define TWICE(n) (2 * (n))\n");
  write("private.h", "#define TWICE(n) (2 * (n))\n");
  const auto status_with = [&](const std::string& header) {
    add("correct_1.c", "#include \"" + header + "\"\n" + printing("TWICE(n)"));
    return as_user({"judge", "1753", write("a.c", printing("2 * n")), "--collection", "all"})
        .status;
  };
  EXPECT_EQ(status_with("testlib.h"), 0);
  EXPECT_EQ(status_with("../../../../private.h"), 3);
}

TEST_F(Collection, AddClonesAndRemembersItAndRunsNoHook) {
  write("template/hooks/post-checkout", "#!/bin/sh\ntouch " + (path() / "hooked").string() + "\n",
        true);
  write("settings/git/config", "[init]\ntemplateDir = " + (path() / "template").string() +
                                   "\n[core]\nhooksPath = " + (path() / "template/hooks").string() +
                                   "\n");
  const auto made = Running({"/bin/sh", "-ec",
                             "cd all; git init -q; git add -A; git -c user.name=a -c "
                             "user.email=a@example.org commit -qm all"},
                            {.environment = {"GIT_CONFIG_GLOBAL=/dev/null"}, .folder = path()})
                        .wait();
  if (made.status == 127) GTEST_SKIP() << "git is not installed";
  const auto url = "file://" + (path() / "all").string();
  EXPECT_THAT(as_user({"problems", "--add", url}).out, HasSubstr("Added 1 problem"));
  EXPECT_FALSE(fs::exists(path() / "hooked"));
  EXPECT_EQ(as_user({"tests", "1753", "--out", "written"}).status, 0);
  EXPECT_EQ(as_user({"problems", "--remove", url}).status, 0);
  EXPECT_EQ(as_user({"tests", "1753", "--out", "written"}).status, 2);
  write("settings/grader/config.yaml", "collections: [../../all]\n");
  EXPECT_EQ(as_user({"tests", "1753", "--out", "written"}).status, 0);
}

}  // namespace
}  // namespace grader::e2e
