#include "base/pattern.hpp"

#include "base/testing.hpp"

namespace grader {
namespace {

TEST(Pattern, AnchorsMatchAtEveryLineEvenPastANul) {
  const Pattern pattern("^(a+)(x)?b$");
  EXPECT_THAT(pattern.find(std::string("\0\naab\n", 6)).value(), ElementsAre("aab", "aa", ""));
  EXPECT_FALSE(pattern.find("caab"));
}

TEST(Pattern, ABrokenExpressionIsQuotedInItsRefusal) {
  EXPECT_THAT(refusal_of([] { Pattern("(a").find(""); }), StartsWith("\"(a\" is not a regular"));
}

}  // namespace
}  // namespace grader
