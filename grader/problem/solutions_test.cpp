#include "problem/solutions.hpp"

#include "base/testing.hpp"
#include "problem/workspace.hpp"

namespace grader::problem {
namespace {

class Solutions : public InFolder {
 protected:
  static constexpr const char* kProgram = "int main() {}\n";

  void make_package(bool is_legacy) {
    problem_.root = path();
    problem_.package = Package{.is_legacy = is_legacy};
    problem_.tests = {{"sample/1"}, {"secret/easy/1"}, {"secret/hard/1"}};
  }
  KnownSolutions known() const { return known_solutions(problem_, languages_); }
  std::vector<Expectation> expectations() const { return known().solutions.at(0).expectations; }

  engine::Languages languages_{Workspace(std::nullopt).language_files()};
  ProblemSpec problem_{.solutions = path()};
};

TEST_F(Solutions, TheFirstLineNamesTheVerdictsHoweverTheFileWasSaved) {
  for (const char* line : {"// expect: TLE MLE\n", "\xEF\xBB\xBF//Expect:mle, tle\r\n",
                           "/* expected: TLE or MLE (it copies) */\r"}) {
    write("wrong/a.c", std::string(line) + kProgram);
    EXPECT_EQ(describe(expectations().at(0).first), "TLE or MLE") << line;
  }
  write("wrong/a.c", kProgram);
  EXPECT_EQ(describe(expectations().at(0).first), "WA or TLE or MLE or OLE or RE");
  write("wrong/a.c", std::string("// expect: WRONG\n") + kProgram);
  EXPECT_THAT(refusal_of([&] { known(); }), HasSubstr("a.c:1: no verdict"));
}

TEST_F(Solutions, DocumentsAreNoSolutionsAndOtherLanguagesAreNamed) {
  for (const char* name : {"a.c", "b.kt", "notes.md", "common.h", "images/a.png"})
    write(name, kProgram);
  const auto found = known();
  ASSERT_EQ(found.solutions.size(), 1U);
  EXPECT_TRUE(found.solutions[0].is_correct());
  ASSERT_EQ(found.left_out.size(), 1U);
  EXPECT_EQ(found.left_out[0].file, path() / "b.kt");
}

TEST_F(Solutions, TheTwoVersionsOfAPackageExpectDifferentThings) {
  write("submissions/run_time_error/a.c", kProgram);
  make_package(true);
  EXPECT_EQ(describe(expectations().at(0).required), "MLE or OLE or RE");
  EXPECT_TRUE(expectations().at(0).permits(Verdict::WrongAnswer));
  EXPECT_FALSE(expectations().at(0).is_fast);
  make_package(false);
  EXPECT_FALSE(expectations().at(0).permits(Verdict::WrongAnswer));
  EXPECT_TRUE(expectations().at(0).is_fast);
}

TEST_F(Solutions, AFoldersNameReplacesItsDefaultsAndAGlobAddsToThem) {
  make_package(false);
  write("submissions/time_limit_exceeded/a.txt", kProgram);
  write("submissions/submissions.yaml",
        "time_limit_exceeded: {permitted: [AC, WA, TLE], use_for_time_limit: false}\n"
        "'*/{a,b}.*':\n  language: c\n  score: [10, 20]\n  secret/e*: {permitted: [AC]}\n");
  const auto all = expectations();
  ASSERT_EQ(all.size(), 3U);
  EXPECT_EQ(describe(all[0].permitted), "AC or WA or TLE");
  EXPECT_EQ(describe(all[0].required), "TLE or OLE");
  EXPECT_FALSE(all[0].is_slow);
  EXPECT_EQ(all[1].score.value().most, 20);
  EXPECT_TRUE(all[2].is_fast && all[2].covers("secret/easy/1"));
  EXPECT_FALSE(all[2].covers("secret/hard/1"));
}

TEST_F(Solutions, MistakesInSubmissionsYamlAreToldWithTheirLine) {
  make_package(false);
  write("submissions/accepted/a.c", kProgram);
  const auto read = [&] { known(); };
  for (const char* text : {"a: {permitted: [OK]}", "'**': {}", "'{a': {}", "a: {score: [2, 1]}"}) {
    write("submissions/submissions.yaml", text);
    EXPECT_THAT(refusal_of(read), HasSubstr("submissions.yaml:1: ")) << text;
  }
  write("submissions/submissions.yaml", "gone.c: {entrypoint: x, permited: [AC]}");
  EXPECT_THAT(warnings_of(read),
              AllOf(testing::Not(HasSubstr("entrypoint")), HasSubstr("mean \"permitted\""),
                    HasSubstr("matches no submission")));
}

TEST(Globs, AStarStaysWithinANameAndAFolderCoversWhatItHolds) {
  EXPECT_TRUE(glob_covers("secret", "secret/a/1"));
  EXPECT_TRUE(glob_covers("secret/{a,{b,c}x}", "secret/cx/1"));
  EXPECT_FALSE(glob_covers("secret/a", "secret/ab"));
  EXPECT_FALSE(glob_covers("*-hard", "secret/1-hard"));
}

}  // namespace
}  // namespace grader::problem
