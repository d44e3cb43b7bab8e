// Assignments: points, deadlines, reviews and adjustments.
#include "tests/e2e/coursework/coursework.hpp"

namespace grader::e2e {
namespace {

class Homework : public Coursework {
 protected:
  Homework() {
    fs::copy(example("hw3"), path(), fs::copy_options::recursive);
    write("marks/reviews/assistant.csv", read("reviews/assistant.csv"));
  }

  Outcome grade_it(const Strings& flags = {"--out", "marks"}) const {
    Strings words{"grade", "hw3.yaml", "submissions", "--json"};
    words.insert(words.end(), flags.begin(), flags.end());
    return grader(words);
  }

  static Scores worked_out() {
    return {{"ada", 100}, {"ben", 76}, {"cal", 83}, {"dee", 66}, {"Eli Placeholder", 67}};
  }
};

TEST_F(Homework, TheExampleGetsItsMarksAndAnAdjustmentIsNotReduced) {
  EXPECT_EQ(scores_in(grade_it()), worked_out());
  EXPECT_THAT(feedback_of("ben"),
              testing::AllOf(HasSubstr("76 of 100 points"), HasSubstr("method next time"),
                             HasSubstr("2 days late")));
  EXPECT_THAT(all_text_in("marks/feedback"), Not(HasSubstr("deadline twice")));
  write("marks/reviews/second.csv", "Student;Part;Points\r\n\r\nCAL;gcd;-4,5\r\n");
  write("marks/adjustments.csv", "student,problem,score,reason\nben,gcd,100,ill\ndee,,50,\n");
  const auto scores = scores_in(grade_it());
  EXPECT_EQ(scores.at("ben"), 88);
  EXPECT_EQ(scores.at("cal"), 78.5);
  EXPECT_EQ(scores.at("dee"), 50);
}

TEST_F(Homework, ShardsGiveTheSameMarks) {
  for (const std::string shard : {"1", "2"})
    ASSERT_EQ(grade_it({"--shard", shard + "/2", "--out", shard}).status, 0);
  EXPECT_EQ(scores_in(grader({"merge", "1", "2", "--out", "marks", "--json"})), worked_out());
}

TEST_F(Homework, BadInputStopsBeforeAnyMarkIsWritten) {
  const auto good = read("hw3.yaml");
  for (const auto& [from, to, place] :
       std::vector<std::array<std::string, 3>>{{"03-02", "02-30", "hw3.yaml:5"},
                                               {"Seoul", "Soul", "hw3.yaml:6"},
                                               {"10%", "0.1", "hw3.yaml:7"},
                                               {"cal:", "zed:", "hw3.yaml:8"},
                                               {"style: 10", "style: 9", "assistant.csv:2"}}) {
    write("hw3.yaml", replace_all(good, from, to));
    const auto outcome = grade_it();
    EXPECT_EQ(outcome.status, 2) << to;
    EXPECT_THAT(outcome.out, HasSubstr(place));
    EXPECT_FALSE(is_file(path() / "marks/gradebook.csv"));
  }
}

TEST_F(Coursework, MoodlesWorksheetGivesTheTimesAndTakesTheComments) {
  write("hw.yaml",
        "problems: {tests: 20}\ndue: 2027-02-01\nlate: {per_day: 25%}\nchosen: {Ana Park: b.c}\n");
  write("class/Ana Park_7_assignsubmission_file/a.c", wrong_when_large());
  write("class/Ana Park_7_assignsubmission_file/b.c", adder());
  write("marks/reviews/a.csv", "student,part,points,comment,private_note\n7,,,use <b>,hush\n");
  write("sheet.csv",
        "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified "
        "(submission),"
        "Last modified (grade),Feedback comments\n"
        "Participant 7,Ana Park,Submitted,,20.00,Yes,\"mardi 2 février 2027, 00:01\",-,\n");
  Strings words{"grade", "hw.yaml", "class", "--out", "marks", "--json"};
  const auto untimed = grader(words);
  EXPECT_EQ(untimed.json()["students"][0]["points"], 20);
  EXPECT_THAT(untimed.out, HasSubstr("nothing is deducted"));
  words.insert(words.end(), {"--gradebook", "sheet.csv"});
  EXPECT_EQ(grader(words).json()["students"][0]["points"], 15);
  EXPECT_THAT(
      read("marks/upload/sheet.csv"),
      testing::AllOf(HasSubstr(",15.00,"), HasSubstr("use &lt;b>"), Not(HasSubstr("hush"))));
}

TEST_F(Homework, WhatIsPublishedJudgesAtHomeAndHoldsNothingHidden) {
  ASSERT_EQ(grader({"publish", "hw3.yaml", "--out", "home"}).status, 0);
  for (const char* secret : {"913", "coprime", "#include", "Eli", "formula.cpp"})
    EXPECT_THAT(all_text_in("home"), Not(HasSubstr(secret)));
  const Launch at_home{.folder = path() / "home"};
  const auto taxicab = "../submissions/HW3_ada_attempt_2027-03-02-23-59-40_taxicab.py";
  EXPECT_THAT(verdicts_in(grader({"judge", "taxicab", taxicab, "--json"}, at_home)),
              testing::ElementsAre("AC", "AC", "AC"));
  EXPECT_EQ(grader({"judge", "gcd", taxicab, "--json"}, at_home).verdict(), "RE");
  EXPECT_EQ(grader({"publish", "hw3.yaml", "--out", "home"}).status, 2);
}

TEST_F(Coursework, SimilarFindsADisguisedCopyAlsoFromAnEarlierYear) {
  const auto solutions = source_folder() / "reference/castle";
  for (const char* name : {"flood_fill.cpp", "remove_each_wall.cpp", "union_find.cpp"})
    write(std::string("class/") + name, read(solutions / name));
  const auto original = read(solutions / "grid_queue.c");
  write("earlier/old.c", original);
  write("class/kim.c",
        "// mine\n" + replace_all(replace_all(original, "room", "hall"), ";\n", "; // ok\n\n"));
  const auto best =
      grader({"similar", "class", "--earlier", "earlier", "--json"}).json()["pairs"][0];
  EXPECT_EQ(best["a"], "kim");
  EXPECT_EQ(best["b"], "old");
  EXPECT_GT(best["similarity"], 0.95);
  EXPECT_THAT(grader({"similar", "class", "--earlier", "earlier", "--starter", "earlier"}).out,
              Not(HasSubstr("kim")));
}

}  // namespace
}  // namespace grader::e2e
