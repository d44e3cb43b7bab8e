#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <boost/multiprecision/cpp_int.hpp>
#include <stdexcept>

#include "judge/check/check.hpp"

namespace grader::judge {
namespace {

problem::CheckRule absolute(const std::string& bound) {
  return {problem::CheckKind::Float, bound, std::nullopt};
}
problem::CheckRule relative(const std::string& bound) {
  return {problem::CheckKind::Float, std::nullopt, bound};
}

// Asks twice, since numbers near the end of a text are read another way than the rest.
bool near(const std::string& output, const std::string& answer, const problem::CheckRule& rule) {
  const std::string room(100, ' ');
  const bool passes = !check_output(output, answer, rule);
  EXPECT_EQ(!check_output(output + room, answer + room, rule), passes)
      << output << " for " << answer;
  return passes;
}

TEST(Tolerance, EveryDecimalSpellingIsANumber) {
  for (const auto* output :
       {"500", "500.", "+500", "0500.00", ".5e3", "5.0E2", "5e+02", "5000e-1"}) {
    EXPECT_TRUE(near(output, "500.0", absolute("0"))) << output;
  }
  EXPECT_TRUE(near("-0.0", "0e999999999", absolute("0")));
}

TEST(Tolerance, NothingElseIsANumber) {
  for (const auto* output : {"nan", "inf", "-inf", "0x1p3", "1,5", ".", "-", "e1", "1e", "1e+",
                             "1.2.3", "+-1", "1f", "1_0", "1e1.0", "1:", "1/", "1\xb1"}) {
    EXPECT_FALSE(near(output, "1", absolute("1e99"))) << output;
  }
}

TEST(Tolerance, AnAnswerThatIsNoNumberIsComparedAsText) {
  EXPECT_TRUE(near("inf  nan x 1.05", "inf nan x 1", absolute("0.1")));
  EXPECT_FALSE(near("1e999", "inf", relative("1")));
  EXPECT_FALSE(near("NaN", "nan", relative("1")));
}

TEST(Tolerance, BoundsAreIncludedAtAnyMagnitude) {
  EXPECT_TRUE(near("1.1", "1", absolute("0.1")));
  EXPECT_TRUE(near("-0.00005", "0.00005", absolute("1e-4")));
  EXPECT_FALSE(near("1.1000000000000000000000001", "1", absolute("0.1")));
  EXPECT_TRUE(near("100000000000000000000.0001", "1e20", absolute("1e-4")));
  EXPECT_FALSE(near("100000000000000000000.00011", "1e20", absolute("1e-4")));
}

TEST(Tolerance, RelativeScalesWithTheAnswerAlone) {
  EXPECT_TRUE(near("-90", "-100", relative("0.1")));
  EXPECT_FALSE(near("-100", "-90", relative("0.1")));
  EXPECT_FALSE(near("1e-400", "0", relative("0.1")));
}

TEST(Tolerance, TheDefaultIsAMillionthEitherWay) {
  const problem::CheckRule rule{.kind = problem::CheckKind::Float};
  EXPECT_TRUE(near("0.000001 1000001", "0 1000000", rule));
  EXPECT_FALSE(near("0.0000011", "0", rule));
  EXPECT_FALSE(near("1000001.1", "1000000", rule));
}

TEST(Tolerance, HugeExponentsAreExact) {
  EXPECT_FALSE(near("1e999999999", "1", absolute("1e-4")));
  EXPECT_TRUE(near("1e-999999999", "0", absolute("1e-4")));
  EXPECT_TRUE(near("1e-999999999", "0.0001", absolute("1e-4")));
  EXPECT_FALSE(near("-1e-999999999", "0.0001", absolute("1e-4")));
  EXPECT_TRUE(near("1.1e999999999", "1e999999999", relative("0.1")));
  EXPECT_FALSE(near("1.11e999999999", "1e999999999", relative("0.1")));
}

TEST(Tolerance, ExponentsBeyond64BitsAreExact) {
  const std::string nines(40, '9');
  const auto next = "1" + std::string(40, '0');
  EXPECT_TRUE(near("10e" + nines, "1e" + next, absolute("0")));
  EXPECT_TRUE(near("0.11e-" + nines, "1e-" + next, relative("0.1")));
  EXPECT_FALSE(near("1e" + nines, "1e" + next, relative("0.1")));
  EXPECT_TRUE(near("1e-" + nines, "1e-" + next, absolute("1e-9")));
}

TEST(Tolerance, TheLastOfAMillionDigitsDecides) {
  const std::string zeros(1'000'000, '0');
  EXPECT_TRUE(near("1.1" + zeros, "1", absolute("0.1")));
  EXPECT_FALSE(near("1.1" + zeros + "1", "1", absolute("0.1")));
  EXPECT_FALSE(near("11" + zeros + "1", "10" + zeros + "0", relative("0.1")));
}

TEST(Tolerance, ABadToleranceIsAnErrorAndNotAVerdict) {
  for (const auto* bound : {"-1", "", "nan", "1e-6x"}) {
    EXPECT_THROW(near("1", "1", absolute(bound)), std::invalid_argument) << bound;
  }
}

// The model counts in whole units of 10^-kScale.
using Units = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                            boost::multiprecision::et_off>;
constexpr int kScale = 60;

int pick(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }
Units power_of_ten(int exponent) { return pow(Units(10), exponent); }
Units pick_units(int low, int high) { return pick(0, 1200) * power_of_ten(pick(low, high)); }

std::string spell(const Units& units) {
  auto digits = abs(units).str();
  int exponent = -kScale;
  for (; digits.size() > 1 && digits.back() == '0'; ++exponent) digits.pop_back();
  // Where it can, half the time without an exponent: such numbers are read another way.
  if (exponent < 0 && pick(0, 1) == 0) {
    digits.insert(0, -exponent, '0');
    digits.insert(digits.size() + exponent, ".");
    return (units < 0 ? "-" : "") + digits;
  }
  const int decimals = pick(0, static_cast<int>(digits.size()));
  digits.insert(digits.size() - decimals, ".");
  return (units < 0 ? "-" : "") + digits + "e" + std::to_string(exponent + decimals);
}

TEST(Tolerance, AgreesWithIntegerArithmeticOnAndAroundTheBound) {
  EXPECT_TRUE(rc::check([] {
    for (int round = 0; round < 20; ++round) {
      const Units answer = (pick_units(40, 80) + pick_units(40, 80)) * pick(-1, 1);
      const Units fixed = pick_units(40, 62);
      const Units ratio = pick_units(40, 60);
      const Units scaled = abs(answer) * ratio / power_of_ten(kScale);
      const Units output = answer + (pick(0, 1) == 0 ? fixed : scaled) * pick(-1, 1) +
                           power_of_ten(pick(0, 70)) * pick(-1, 1);
      const Units distance = abs(output - answer);
      const auto got = spell(output);
      const auto expected = spell(answer);
      RC_ASSERT(near(got, expected, absolute(spell(fixed))) == (distance <= fixed));
      RC_ASSERT(near(got, expected, relative(spell(ratio))) == (distance <= scaled));
      RC_ASSERT(near(got, expected, {problem::CheckKind::Float, spell(fixed), spell(ratio)}) ==
                (distance <= fixed || distance <= scaled));
    }
  }));
}

// Short enough for doubles to be tried, and within a few of their last bits of the bound.
TEST(Tolerance, DoublesNeverDecideWhatTheyCannotSee) {
  EXPECT_TRUE(rc::check([] {
    for (int round = 0; round < 20; ++round) {
      const int size = pick(45, 70);
      const Units answer = (pick_units(size, size) + pick_units(size - 14, size)) * pick(-1, 1);
      const Units fixed = pick_units(size - 16, size);
      const Units ratio = pick_units(52, 58);
      const Units scaled = abs(answer) * ratio / power_of_ten(kScale);
      const Units output = answer + (pick(0, 1) == 0 ? fixed : scaled) * pick(-1, 1) +
                           power_of_ten(pick(size - 19, size - 9)) * pick(-1, 1);
      const Units distance = abs(output - answer);
      RC_ASSERT(near(spell(output), spell(answer), absolute(spell(fixed))) == (distance <= fixed));
      RC_ASSERT(near(spell(output), spell(answer), relative(spell(ratio))) == (distance <= scaled));
    }
  }));
}

}  // namespace
}  // namespace grader::judge
