#include "judge/checker_protocols.hpp"

#include <gtest/gtest.h>

#include "judge/staff_note.hpp"

namespace grader::judge {
namespace {

Decision validated(int status, const ValidatorFeedback& feedback, bool scored = true) {
  return kattis_decision("v", status, "", feedback,
                         scored ? problem::ScoreFiles::Current : problem::ScoreFiles::Forbidden);
}

TEST(Ruling, AValidatorSpeaksOnlyWith42And43) {
  EXPECT_EQ(validated(42, {}).verdict, Verdict::Accepted);
  EXPECT_EQ(validated(43, {}).verdict, Verdict::WrongAnswer);
  EXPECT_EQ(validated(0, {}).verdict, Verdict::JudgeError);
  EXPECT_EQ(validated(43, {.next_input = "1\n"}).verdict, Verdict::JudgeError);
}

TEST(Ruling, TheJudgeMessageIsForStaffAlone) {
  for (const int status : {42, 43, 1}) {
    const auto message =
        validated(status, {.judge_message = "secret", .team_message = "hi"}).message;
    EXPECT_TRUE(contains(message, "secret"));
    EXPECT_FALSE(contains(without_staff_note(message), "secret"));
  }
}

TEST(Ruling, AScoreMustBeValidAndInItsPlace) {
  EXPECT_EQ(validated(42, {.score = "2.5\n"}).points, 2.5);
  EXPECT_EQ(validated(42, {.multiplier = ".25"}).share, 0.25);
  for (const auto& decision :
       {validated(42, {.score = "nan"}), validated(42, {.score = "-1"}),
        validated(42, {.score = "1 2"}), validated(42, {.multiplier = "1.5"}),
        validated(43, {.score = "0"}), validated(42, {.score = "1", .multiplier = "1"}),
        validated(42, {.score = "1"}, false)}) {
    EXPECT_EQ(decision.verdict, Verdict::JudgeError) << decision.message;
  }
}

TEST(Ruling, QuotedOutputEarnsNoPoints) {
  EXPECT_FALSE(
      testlib_decision("c", 1, "wrong answer got\npartially correct (1)", 1).earns_something());
}

}  // namespace
}  // namespace grader::judge
