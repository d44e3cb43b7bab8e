#include "tests/e2e/grading/grading.hpp"

namespace grader::e2e {
namespace {

TEST_F(Grading, FeedbackQuotesHiddenTestsOnlyOnRequest) {
  write("class/lee.c", wrong_when_large());
  write("class/spy.c",
        adder("if (a > 999) { fprintf(stderr, \"%ld\", a); *(volatile int*)a = 0; }"));
  ASSERT_EQ(grade().status, 0);
  for (const char* secret : {"70123", "70132", "71132", "111eb"}) {
    EXPECT_THAT(feedback_of("lee") + feedback_of("spy"), Not(HasSubstr(secret)));
  }
  EXPECT_THAT(feedback_of("spy"), HasSubstr("spy.c:6"));
  EXPECT_THAT(read("marks/report.html"), HasSubstr("71132"));
  grade({"--show-hidden"});
  EXPECT_THAT(feedback_of("lee"), HasSubstr("70123"));
}

TEST_F(Grading, IdenticalSourcesKeepTheirOwnNames) {
  for (const char* name : {"class/kimberly.c", "class/leopold.c"})
    write(name, "int main() { oops }");
  grade();
  EXPECT_THAT(feedback_of("kimberly"), HasSubstr("kimberly.c:1"));
  EXPECT_THAT(feedback_of("leopold"), HasSubstr("leopold.c:1"));
  EXPECT_THAT(feedback_of("leopold"), Not(HasSubstr("kimberly")));
}

TEST_F(Grading, AChallengeFindsLuckAndChangesNoMark) {
  write("right.c", adder());
  write("class/kim.c", adder());
  write("class/lee.c", wrong_when_large());
  write("class/lucky.c", adder("if (a >= 1234 && a < 70000) a = 0;"));
  EXPECT_THAT(grade({"--challenge", "1"}), is_refused_with({"--reference"}));
  const auto outcome = grade(
      {"--challenge", "0.5", "--reference", "right.c", "--input-format", "a:0..60000 b:0..9"});
  EXPECT_EQ(scores_in(outcome), (Scores{{"kim", 100}, {"lee", 50}, {"lucky", 100}})) << outcome;
  const auto challenges = outcome.json()["challenges"];
  ASSERT_EQ(challenges.size(), 1);
  EXPECT_EQ(challenges[0]["lucky"].size(), 1);
  EXPECT_EQ(challenges[0]["lucky"][0]["student"], "lucky");
  EXPECT_EQ(challenges[0]["failing"], 2);
  EXPECT_THAT(feedback_of("lee"), HasSubstr("1000 0"));

  const auto found = "marks/" + challenges[0]["input_file"].get<std::string>();
  EXPECT_EQ(read(found), "1234 0\n");
  grader({"add", "tests", "--input", found, "--answer",
          "marks/" + challenges[0]["answer_file"].get<std::string>()});
  EXPECT_EQ(scores_in(grade()), (Scores{{"kim", 100}, {"lee", 40}, {"lucky", 80}}));
}

TEST_F(Grading, GroupsWeighAndASavedTestCountsAsAnAverageOne) {
  write("config/problems/sum.yaml",
        "time_limit: 1\nmemory_limit: 64\ngroups: [{name: small, points: 3}, {name: large, points: "
        "7}]\n"
        "tests: [{name: small, group: small}, {name: big-1, group: large}, {name: big-2, group: "
        "large}]\n");
  for (const auto& [name, a] : {std::pair("small", 1), {"big-1", 500}, {"big-2", 5000}}) {
    write(std::string("testdata/sum/") + name + ".in", std::to_string(a) + " 0\n");
    write(std::string("testdata/sum/") + name + ".ans", std::to_string(a) + "\n");
  }
  write("class/lee.c", wrong_when_large());
  write("class/lucky.c", adder("if (a == 7) a = 0;"));
  const Strings command{"grade", "sum", "class", "--out", "marks", "--json"};
  EXPECT_EQ(scores_in(grader(command)), (Scores{{"lee", 30}, {"lucky", 100}}));
  grader({"add", "sum", "--input", write("i", "7 1\n"), "--answer", write("a", "8\n")});
  EXPECT_EQ(scores_in(grader(command)), (Scores{{"lee", 47.5}, {"lucky", 75}}));
}

}  // namespace
}  // namespace grader::e2e
