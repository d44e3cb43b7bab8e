#include <gtest/gtest.h>

#include "judge/check/check.hpp"

namespace grader::judge {
namespace {

TEST(DefaultValidator, IgnoresAsciiCaseAndEveryKindOfSpace) {
  const problem::CheckRule rule{.kind = problem::CheckKind::Tokens, .ignores_case = true};
  EXPECT_FALSE(check_output("\v yES\f\r\nNo", "Yes no\n", rule));
  for (const auto* output : {"É [ 1", "é { 1", "é [ 1.0", "é [", "é [ 1 1"}) {
    EXPECT_TRUE(check_output(output, "é [ 1\n", rule)) << output;
  }
}

TEST(DefaultValidator, ExactSpacingHoldsAtBothEndsAndBetweenNumbers) {
  const problem::CheckRule rule{problem::CheckKind::Float, "0.1", {}, true, true};
  EXPECT_FALSE(check_output("1.05 A  2\n", "1 a  2.0\n", rule));
  for (const auto* output :
       {" 1 a  2\n", "1 a 2\n", "1\ta  2\n", "1 a  2", "1 a  2\n\n", "1 a  2\r\n", "1.0  a  2\n"}) {
    EXPECT_TRUE(check_output(output, "1 a  2.0\n", rule)) << output;
  }
}

TEST(DefaultValidator, NumbersMeetEitherToleranceAndInfinityIsText) {
  const problem::CheckRule rule{problem::CheckKind::Float, "0.5", "0.01", true};
  EXPECT_FALSE(check_output("1. .5 +1.01E3 INF", "1.5 0 1000 inf", rule));
  EXPECT_TRUE(check_output("1010.01", "1000", rule));
  EXPECT_TRUE(check_output("infinity", "inf", rule));
  EXPECT_TRUE(check_output("0x10", "16", rule));
}

}  // namespace
}  // namespace grader::judge
