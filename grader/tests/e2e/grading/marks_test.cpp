#include "tests/e2e/grading/grading.hpp"

namespace grader::e2e {
namespace {

TEST_F(Grading, TheScoreIsTheShareOfTestsPassedAndNobodyIsLost) {
  write("class/kim.c", adder());
  write("class/lee.c", wrong_when_large());
  write("class/park.c", "int main() { return missing; }");
  write("class/choi/essay.txt", "No program.");
  write("class/han/one.c", adder());
  write("class/han/two.c", wrong_when_large());
  const auto outcome = grade();
  ASSERT_EQ(outcome.status, 0) << outcome;
  EXPECT_EQ(scores_in(outcome),
            (Scores{{"kim", 100}, {"lee", 50}, {"park", 0}, {"choi", nullptr}, {"han", nullptr}}));
  EXPECT_EQ(submission_of(outcome, "lee")["tests"].size(), 4);
  EXPECT_EQ(submission_of(outcome, "lee")["file"], "lee.c");
  EXPECT_EQ(outcome.json()["skipped"].size(), 3);
  EXPECT_THAT(read("marks/gradebook.csv"), HasSubstr("\r\nchoi,"));
  EXPECT_EQ(scores_in(grade({"--all-or-nothing"}))["lee"], 0);
}

TEST_F(Grading, OnRequestAProgramThatTimesOutEverywhereIsGivenUpWhateverTheJobs) {
  for (int i = 0; i < 30; ++i)
    add_test("u" + std::to_string(i), std::to_string(i) + " 0\n", std::to_string(i) + "\n");
  write("class/loop.c", adder("for (;;);"));
  write("class/slow.c", adder("while (a == 1 || a > 999);"));
  for (const char* jobs : {"1", "3"}) {
    const auto outcome =
        grade({"--time-limit", "40ms", "--give-up-after", "6", "--jobs", jobs, "--out", jobs});
    EXPECT_EQ(submission_of(outcome, "loop")["tests"].size(), 6) << outcome;
    EXPECT_EQ(submission_of(outcome, "loop")["verdict"], "TLE");
    EXPECT_EQ(submission_of(outcome, "slow")["tests"].size(), 34);
    EXPECT_EQ(scores_in(outcome), (Scores{{"loop", 0}, {"slow", 88.23}}));
  }
}

TEST_F(Grading, AdjustmentsApplyOnEveryRunAndAreNeverOverwritten) {
  write("class/lee.c", wrong_when_large());
  grade();
  const std::string mine = "student;problem;score;reason\r\nlee;tests;72,5;nearly\r\n";
  write("marks/adjustments.csv", mine);
  const auto outcome = grade();
  EXPECT_EQ(submission_of(outcome, "lee")["score"], 72.5) << outcome;
  EXPECT_EQ(submission_of(outcome, "lee")["judged_score"], 50);
  EXPECT_EQ(scores_in(grade())["lee"], 72.5);
  EXPECT_EQ(read("marks/adjustments.csv"), mine);
  write("marks/adjustments.csv", "student,problem,score,reason\nleee,tests,70,x\n");
  EXPECT_THAT(grade(), is_refused_with({"adjustments.csv:2", "leee"}));
}

TEST_F(Grading, AJudgeErrorIsNoZeroAndIsTriedAgain) {
  write("class/kim.c", adder());
  const auto broken = grade({}, {.environment = {"PATH=" + path().string()}});
  EXPECT_EQ(broken.status, 3) << broken;
  EXPECT_EQ(submission_of(broken, "kim")["verdict"], "JE");
  EXPECT_TRUE(submission_of(broken, "kim").at("score").is_null());
  const auto fixed = grade();
  EXPECT_EQ(fixed.status, 0);
  EXPECT_EQ(fixed.json()["changes"][0]["after"], 100);
}

TEST_F(Grading, NothingOfTheTeachersIsWrittenOver) {
  write("class/kim.c", adder());
  write("marks/gradebook.csv", "mine");
  EXPECT_THAT(grade(), is_refused_with({"already holds gradebook.csv"}));
  EXPECT_THAT(grade({"--out", "class"}), is_refused_with({"would write over class"}));
  write("other/results.sqlite", std::string(200, 'x'));
  EXPECT_THAT(grade({"--out", "other"}), is_refused_with({"results.sqlite", "move it away"}));
  EXPECT_EQ(read("marks/gradebook.csv"), "mine");
}

TEST_F(Grading, AListOfProblemsMayBeLongerThanAFileName) {
  const Strings names{std::string(130, 'a'), std::string(130, 'b')};
  for (const auto& name : names) fs::copy(path() / "tests", path() / name);
  write("class/kim/notes.txt", "");
  const auto outcome = grader({"grade", join(names, ","), "class", "--out", "marks", "--json"});
  ASSERT_EQ(outcome.status, 0) << outcome;
  EXPECT_EQ(outcome.json().at("problems").size(), 2);
}

TEST_F(Grading, SourcesAreExportedAFolderAStudent) {
  write("class/kim.c", adder());
  write("class/lee/src/sum.c", "#include \"sum.h\"\n");
  write("class/lee/src/sum.h", adder());
  ASSERT_EQ(grade({"--export-sources"}).status, 0);
  EXPECT_EQ(read("marks/sources/tests/kim/kim.c"), adder());
  EXPECT_EQ(read("marks/sources/tests/lee/sum.h"), adder());
}

}  // namespace
}  // namespace grader::e2e
