#include <gmock/gmock.h>

#include "judge/check/check.hpp"

namespace grader::judge {
namespace {

using testing::HasSubstr;

std::string hint(std::string_view output, std::string_view answer,
                 problem::CheckKind kind = problem::CheckKind::Exact) {
  return check_output(output, answer, {kind, "1e-6", std::nullopt}).value().hint;
}

TEST(Hint, RecognisesARoundedAnswer) {
  EXPECT_THAT(hint("1385.44", "1385.442360", problem::CheckKind::Float),
              HasSubstr("too few digits"));
  EXPECT_THAT(hint("314159", "314159.265359", problem::CheckKind::Float),
              HasSubstr("too few digits"));
  EXPECT_THAT(hint("3.14159e+08", "314159265.358979", problem::CheckKind::Float),
              HasSubstr("too few"));
  EXPECT_THAT(hint("1e+06", "1000000.4", problem::CheckKind::Float), HasSubstr("too few digits"));
  EXPECT_THAT(hint("0.333333", "0.33"), HasSubstr("too many digits"));
}

TEST(Hint, RecognisesTheRightValueInTheWrongFormat) {
  EXPECT_THAT(hint("16.0", "16"), HasSubstr("an integer was printed as"));
  EXPECT_THAT(hint("1.23457e+06", "1234567"), HasSubstr("an integer was printed as"));
  EXPECT_THAT(hint("16", "16.00"), HasSubstr("printed as an integer; print 2 digits"));
  EXPECT_THAT(hint("0.5", "0.500"), HasSubstr("%.3f"));
  EXPECT_THAT(hint("-0.00", "0.00"), HasSubstr("minus zero"));
  EXPECT_THAT(hint("3,1415927", "3.141593", problem::CheckKind::Float), HasSubstr("decimal comma"));
}

TEST(Hint, RecognisesNanAndInfinity) {
  EXPECT_THAT(hint("-nan", "1.5", problem::CheckKind::Float), HasSubstr("undefined operation"));
  EXPECT_THAT(hint("Infinity", "1.5", problem::CheckKind::Float), HasSubstr("division by zero"));
}

TEST(Hint, RecognisesA32BitOverflow) {
  EXPECT_THAT(hint("1410065408", "10000000000"), HasSubstr("32 bits"));
  EXPECT_THAT(hint("-1294967296", "3000000000"), HasSubstr("32 bits"));
}

TEST(Hint, RecognisesNoOutputAndAByteOrderMark) {
  EXPECT_THAT(hint("", "1\n"), HasSubstr("nothing was printed"));
  EXPECT_THAT(hint("\xef\xbb\xbfok\n", "ok\n"), HasSubstr("byte order mark"));
}

TEST(Hint, RecognisesPromptsLabelsAndDebugLines) {
  EXPECT_THAT(hint("Enter n: 16\n", "16\n"), HasSubstr("\"Enter n:\""));
  EXPECT_THAT(hint("Enter n: Sum is 16\n", "16\n"), HasSubstr("Enter n: Sum is"));
  EXPECT_THAT(hint("Enter two numbers\nThe sum is 16\n", "16\n"), HasSubstr("Enter two"));
  EXPECT_THAT(hint("i=0\n3\ni=1\n9\ndebug\n", "3\n9\n"), HasSubstr("\"i=0\""));
  EXPECT_THAT(hint("n = 2\nCase #1: 5\n", "Case #1: 5\n"), HasSubstr("\"n = 2\""));
  EXPECT_THAT(hint("입력: 1.5000001\n", "1.5\n", problem::CheckKind::Float), HasSubstr("입력:"));
}

TEST(Hint, IsWithheldWhenTheEvidenceIsWeak) {
  const std::pair<const char*, const char*> cases[] = {
      {"18", "16"},          {"3", "3.2"},
      {"0.00", "0.004"},     {"1234570", "1234567"},
      {"3.15", "3.141593"},  {"3.141592", "3.141593"},
      {"0", "4294967296"},   {"1,000", "1000"},
      {"2,5", "1.5"},        {"nan", "ann"},
      {"1\n2\n3", "3"},      {"NO\nYES", "YES"},
      {"Enter n: 18", "16"}, {"x = 1\nresult: 2", "1"},
      {"No solution", ""},   {"Case 1: 5\nCase 2: 0", "Case 1: 5"},
      {"1 2\n3 nan", "1 2"}, {"1.5  2", "1.5 2"}};
  for (const auto& [output, answer] : cases) EXPECT_EQ(hint(output, answer), "") << output;
}

}  // namespace
}  // namespace grader::judge
