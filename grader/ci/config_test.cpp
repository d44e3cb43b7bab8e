#include "ci/config.hpp"

#include "base/testing.hpp"

namespace grader::ci {
namespace {

TEST(Glob, MatchesAsAnIgnoreFileDoes) {
  EXPECT_TRUE(glob_matches("*.c", "a/b/x.c"));
  EXPECT_TRUE(glob_matches("drafts/", "kim/drafts/x.c"));
  EXPECT_TRUE(glob_matches("a/**/x.c", "a/x.c"));
  EXPECT_TRUE(glob_matches("./a/**/x.c", "a/b/c/x.c"));
  EXPECT_FALSE(glob_matches("a/*.c", "a/b/x.c"));
  EXPECT_FALSE(glob_matches("/x.c", "a/x.c"));
  EXPECT_FALSE(glob_matches("draft", "drafts/x.c"));
}

TEST(Glob, TakesNamesAsPeopleTypeThem) {
  EXPECT_TRUE(glob_matches("김\\A.c", "\u1100\u1175\u11b7/a.c"));
  EXPECT_TRUE(glob_matches("[BOJ] 1", "[BOJ] 1/a.c"));
}

TEST(RepoConfig, PathsStartAtItsFolderAndTheLastMatchDecides) {
  const Config config("map: {'*.c': a, x.c: b}\nexpect: {x.c: [tle, MLE]}\n", "sub/.grader.yaml");
  EXPECT_EQ(config.problem_of("sub/x.c"), "b");
  EXPECT_EQ(config.problem_of("sub/y.c"), "a");
  EXPECT_EQ(config.problem_of("x.c"), "");
  EXPECT_THAT(config.expectation_of("sub/x.c"),
              ElementsAre(Verdict::TimeLimit, Verdict::MemoryLimit));
}

TEST(RepoConfig, AMistakeIsToldByItsLine) {
  for (const char* text : {"format: 1\nignroe: a", "\nformat: 2", "expect:\n  a: JE",
                           "ignore:\n  - '!a'", "problems:\n  a: {time_limit: soon}"}) {
    EXPECT_THAT(refusal_of([&] { const Config config(text, "c.yaml"); }), StartsWith("c.yaml:2:"));
  }
}

}  // namespace
}  // namespace grader::ci
