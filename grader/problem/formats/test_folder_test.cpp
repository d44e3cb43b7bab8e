#include "problem/formats/test_folder.hpp"

#include <sys/stat.h>

#include "base/testing.hpp"

namespace grader::problem {
namespace {

class LooseFolder : public InFolder {
 protected:
  void add(std::string_view names) const {
    for (const auto& name : split_words(names)) write(name, "1\n");
  }
  // As "name: input answer".
  Strings tests(const FolderOptions& options = {}) const {
    Strings found;
    for (const auto& test : load_test_folder(path(), options).tests) {
      found.push_back(test.name + ": " + test.input.lexically_relative(path()).string() + " " +
                      test.answer.lexically_relative(path()).string());
    }
    return found;
  }
  std::string refusal() const {
    return refusal_of([&] { tests(); });
  }
  std::string warnings() const {
    return warnings_of([&] { tests(); });
  }
};

TEST_F(LooseFolder, TestsComeInNaturalOrderWithoutTheirCommonFolder) {
  add("t/10.in t/10.out t/2.in t/2.ans t/in1.txt t/ans1.txt");
  EXPECT_THAT(tests(),
              ElementsAre("1: t/in1.txt t/ans1.txt", "2: t/2.in t/2.ans", "10: t/10.in t/10.out"));
}

TEST_F(LooseFolder, NestedFoldersKeepEqualNamesApart) {
  add("g10/1.in g10/1.out g2/input/1.txt g2/output/1.txt");
  EXPECT_THAT(tests(),
              ElementsAre("g2/1: g2/input/1.txt g2/output/1.txt", "g10/1: g10/1.in g10/1.out"));
}

TEST_F(LooseFolder, PaddingLetterCaseAndCompositionMayDifferWithinAPair) {
  add("input007.txt output7.txt Big.in big.OUT 성.in \u1109\u1165\u11bc.out");
  EXPECT_THAT(tests(), ElementsAre("007: input007.txt output7.txt", "Big: Big.in big.OUT",
                                   "성: 성.in \u1109\u1165\u11bc.out"));
}

TEST_F(LooseFolder, AnAnswerOfTheVeryNameIsNeverTakenByALikeOne) {
  add("1.in 1.out 01.in 001.ans");
  EXPECT_THAT(tests(), ElementsAre("01: 01.in 001.ans", "1: 1.in 1.out"));
}

TEST_F(LooseFolder, AnAnswerThatFitsTwoInputsIsRefused) {
  add("1.in 01.in 001.out");
  EXPECT_THAT(refusal(), HasSubstr("rename or remove one"));
}

TEST_F(LooseFolder, TheAnswerIsPreferredToAProgramsSavedOutput) {
  add("1.in 1.ans 1.out 2.in 2.out expected/2.out");
  EXPECT_THAT(warnings(), AllOf(HasSubstr("1.out is not used"), HasSubstr("1 more")));
  EXPECT_THAT(tests(), ElementsAre("1: 1.in 1.ans", "2: 2.in expected/2.out"));
}

TEST_F(LooseFolder, TwoFilesWithAnEqualClaimAreRefused) {
  add("1.in 1.out 1.out.txt");
  EXPECT_THAT(refusal(),
              AllOf(HasSubstr("1.out and "), HasSubstr("1.out.txt are both the answer")));
  add("input1.txt");
  EXPECT_THAT(refusal(), HasSubstr("input1.txt are both the input"));
}

TEST_F(LooseFolder, WhatLiesBesideTheTestsIsIgnoredWithoutAWord) {
  add("1.in 1.out README.md main.cpp libz1.a ._2.in 2.in~ __MACOSX/2.in b/CMakeCache.txt b/x.in");
  for (const char* program : {"a.out", "2234", "2234.out"}) write(program, "\177ELF", true);
  fs::permissions(path() / "1.in", fs::perms::owner_all);
  EXPECT_EQ(warnings(), "");
  EXPECT_THAT(tests(), ElementsAre("1: 1.in 1.out"));
}

TEST_F(LooseFolder, AOutIsAnAnswerUnlessItIsAProgram) {
  add("a.in a.out");
  EXPECT_THAT(tests(), ElementsAre("a: a.in a.out"));
  fs::remove(path() / "a.out");
  write("a.out", "\177ELF", true);
  EXPECT_THAT(refusal(), HasSubstr("a.in: this input has no answer"));
}

TEST_F(LooseFolder, HalfATestIsNeverDroppedSilently) {
  add("1.in 1.out big.ans");
  EXPECT_THAT(warnings(), HasSubstr("big.ans is not used"));
  for (const std::string orphan : {"2.out", "02.a", "2/output.txt"}) {
    add(orphan);
    EXPECT_THAT(refusal(), HasSubstr(orphan + ": this answer has no input"));
    fs::remove(path() / orphan);
  }
  add("3.in");
  EXPECT_THAT(refusal(), HasSubstr("3.in: this input has no answer"));
  EXPECT_TRUE(find_tests(path(), true).at(1).answer.empty());
}

TEST_F(LooseFolder, AFolderWithoutTestsIsRefused) {
  add("README.md");
  EXPECT_THAT(refusal(), HasSubstr("no tests in this folder"));
}

TEST_F(LooseFolder, LinksAreFollowedButNotInCircles) {
  add("1.in");
  fs::create_symlink("1.in", path() / "1.out");
  fs::create_directory_symlink(".", path() / "again");
  EXPECT_THAT(tests(), ElementsAre("1: 1.in 1.out"));
}

TEST_F(LooseFolder, ATestMustBeAPlainFileWithinTheLimits) {
  add("1.in");
  ASSERT_EQ(::mkfifo((path() / "1.out").c_str(), 0700), 0);
  EXPECT_THAT(refusal(), HasSubstr("1.out: the test file is missing or not a plain file"));
  fs::resize_file(path() / "1.in", ProblemSpec::kMaxTestSize.count + 1);
  EXPECT_THAT(refusal(), HasSubstr("1.in: the test file is over the limit of 1 GiB"));
  add(repeated("d/", 20) + "2.in");
  EXPECT_THAT(refusal(), HasSubstr("16 levels"));
}

TEST_F(LooseFolder, DmojsListGivesTheOrderBatchesAndPoints) {
  add("p.in p.out b.in b.out x y unlisted.in");
  write("init.yml",
        "pretest_test_cases: [{in: p.in, out: p.out}]\n"
        "test_cases:\n- {in: x, out: y, points: 30}\n"
        "- {points: 70, batched: [{in: b.in, out: b.out}, {in: p.in, out: p.out}]}\n");
  EXPECT_THAT(tests(), ElementsAre("p: p.in p.out", "x: x y", "b: b.in b.out", "p-4: p.in p.out"));
  const auto problem = load_test_folder(path());
  std::vector<double> points;
  points.reserve(problem.tests.size());
  for (const auto& test : problem.tests) points.push_back(problem.groups.at(test.group).points);
  EXPECT_THAT(points, ElementsAre(0, 30, 70, 70));
  EXPECT_EQ(problem.groups.size(), 3);
}

TEST_F(LooseFolder, DmojWithoutAListLeavesTheTestsToBeFound) {
  add("sum.1.in sum.1.out");
  write("init.yml", "archive: sum.zip\nchecker: standard\n");
  EXPECT_THAT(tests(), ElementsAre("sum.1: sum.1.in sum.1.out"));
}

TEST_F(LooseFolder, AMistakeInDmojsListIsGivenByLine) {
  add("1.in 1.out");
  for (const char* entry : {"{in: 2.in, out: 1.out}", "{in: 1.in, out: /bin/sh}", "{in: 1.in}",
                            "{batched: [], points: 5}"}) {
    write("init.yml", std::string("test_cases:\n- {in: 1.in, out: 1.out}\n- ") + entry);
    EXPECT_THAT(refusal(), HasSubstr("init.yml:3: ")) << entry;
  }
}

}  // namespace
}  // namespace grader::problem
