#include "validate.hpp"

#include "base/testing.hpp"

namespace grader::problem {
namespace {

// A validator's life, to be run in a child process.
void validate_input(const std::string& input) {
  ::dup2(sealed_file(input).get(), STDIN_FILENO);
  validate::Reader in;
  const auto n = in.integer("N", 1, 3);
  in.space();
  in.word("S", 2, 3, "ab");
  in.newline();
  const auto values = in.line("a value", n, INT64_MIN, INT64_MAX);
  in.end();
  std::fprintf(stderr, "last %lld", static_cast<long long>(values.back()));
  std::_Exit(0);
}

TEST(Validate, AStrictInputIsReadToTheEndsOfTheRange) {
  EXPECT_EXIT(validate_input("3 ab\n0 9223372036854775807 -9223372036854775808\n"),
              testing::ExitedWithCode(0), "^last -9223372036854775808$");
}

TEST(Validate, TheFirstStrayByteIsGivenByLineAndColumn) {
  const std::vector<std::pair<std::string, std::string>> inputs = {
      {"", "line 1, column 1: expected N, found the end of the input"},
      {"\ufeff1 ab\n", "line 1, column 1: expected N, found the byte 0xef"},
      {"4 ab\n", "line 1, column 1: N is 4, outside 1..3"},
      {"1 a\n", "line 1, column 3: S is shorter"},
      {"1 abab\n", "line 1, column 3: S is longer"},
      {"1 ab\r\n", "line 1, column 5: expected the end of the line, found a carriage return"},
      {"2 ab\n1  2\n", "line 2, column 3: expected a value, found a space"},
      {"1 ab\n01\n", "line 2, column 1: a value has a leading zero"},
      {"1 ab\n-0\n", "line 2, column 1: a value is written as -0"},
      {"1 ab\n+1\n", "line 2, column 1: expected a value, found '+'"},
      {"1 ab\n9223372036854775808\n", "line 2, column 1: a value is far outside"},
      {"1 ab\n1", "line 2, column 2: expected the end of the line"},
      {"1 ab\n1\n\n", "line 3, column 1: expected the end of the input"}};
  for (const auto& input : inputs) {
    EXPECT_EXIT(validate_input(input.first), testing::ExitedWithCode(1), StartsWith(input.second));
  }
}

}  // namespace
}  // namespace grader::problem
